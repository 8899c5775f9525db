"""The protocol of each kind of board. No driver does I/O: bytes and the time are handed in."""
