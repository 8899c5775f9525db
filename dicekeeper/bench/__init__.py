"""The benchmark: each module here with a `measure` function is one part of it."""
