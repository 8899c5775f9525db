"""Past games: finding them, going through them, counting them up and deleting them."""

from table.history.archive import Archive, Entry, Standing

__all__ = ["Archive", "Entry", "Standing"]
