"""Random TAC, with graphs that no front end writes. Each program is a function of its seed.

`loops` aims at the optimiser's reasoning about numbers and memory, and `tangles` at the collector's
roots. Both end, since every cycle burns fuel, and both leave no instruction unguarded.
"""
