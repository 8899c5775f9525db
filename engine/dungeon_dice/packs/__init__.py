"""The rule data: its format, and the two packs that we ship."""
