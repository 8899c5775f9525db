"""One gettext catalogue for each language but English, and the tools that keep them whole."""
