"""Everything that the table keeps on disk about its games."""
