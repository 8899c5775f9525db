"""The checks of `dicekeeper doctor`. Each looks at one part, and yields findings."""
