"""The rules, one package for each game. Pure: no I/O, no clock, no chance."""
