"""The dice that heroes draw, wear, trade and win."""
