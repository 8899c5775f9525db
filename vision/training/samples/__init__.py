"""Training pictures for each network, drawn afresh for every batch."""
