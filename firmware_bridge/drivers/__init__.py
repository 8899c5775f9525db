"""The conversation with each kind of board. Pure: bytes and the time are handed in."""
