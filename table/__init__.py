"""One live table: turns settled dice into moves, saves them and tells every display."""
