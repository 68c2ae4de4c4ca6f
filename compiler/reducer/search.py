"""A greedy search for something smaller, which knows nothing of programs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Thing = TypeVar("_Thing")
_Change = TypeVar("_Change")


def shrink(
    thing: _Thing,
    changes: Callable[[_Thing], Iterable[_Change]],
    attempt: Callable[[_Change], _Thing | None],
) -> _Thing:
    """Make changes until none is accepted. `attempt` gives the smaller thing, if it will do."""
    while True:
        before, tried = thing, 0
        remaining = iter(changes(thing))
        while (change := next(remaining, None)) is not None:
            if (smaller := attempt(change)) is None:
                tried += 1
            else:  # Go on from the same point: what came before it has just failed.
                thing = smaller
                remaining = islice(changes(thing), tried, None)
        if thing is before:
            return thing


def runs(count: int) -> Iterator[slice]:
    """Stretches of a list to try without: all of it, then halves, and so on down to single items.

    Later ones come first, since they tend to use the earlier.
    """
    size = count
    while size:
        for end in range(count, 0, -size):
            yield slice(max(0, end - size), end)
        size = (size + 1) // 2 if size > 1 else 0
