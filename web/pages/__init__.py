"""Every page. A module here with a `blueprint`, and perhaps a `MENU`, is found by itself."""
