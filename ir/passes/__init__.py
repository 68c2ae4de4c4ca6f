"""The TAC optimiser: one pass in each file, and their table in `pipeline`."""
