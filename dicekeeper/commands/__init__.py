"""Beside `common`, each module here exposes a `command`, and is imported only when that runs."""
