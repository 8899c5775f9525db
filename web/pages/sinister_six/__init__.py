"""Sinister 6 in the browser: what its board needs, and the pages and routes for sheets."""

from web.pages.sinister_six.routes import blueprint

__all__ = ["blueprint"]
