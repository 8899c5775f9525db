"""Every module here exposes a `blueprint`, perhaps a `MENU`, and is found by itself."""
