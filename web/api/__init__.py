"""Every route under /api. A module here with a `blueprint` is found by itself."""
