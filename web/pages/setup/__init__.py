"""The host's pages for devices and files."""
