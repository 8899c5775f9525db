"""From a zone at rest to a move or a question. Nothing here has a thread or a clock."""
