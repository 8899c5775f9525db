"""One game as the table keeps it: a tree of steps, with undo and corrections."""
