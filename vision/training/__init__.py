"""The renderer, training and export. Needs the `train` extra."""
