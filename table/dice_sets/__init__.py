"""The dice sets at a table: which one reads, what play teaches it, and what an owner does."""
