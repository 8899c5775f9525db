"""From the deal to the winner: whose move it is, and which rule takes each move."""
