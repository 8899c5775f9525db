"""One die: its solid, print and plastic, and the renderer that draws it."""
