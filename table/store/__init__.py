"""The data folder: games, pictures, settings, owners' rule data, and backups of it all."""
