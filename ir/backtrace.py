"""What a panic says of its callers. `runtime/c/backtrace.c` writes the same for compiled code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from toyc.ir.module import TOP_LEVEL, Function
from toyc.ir.position import Position

MOST_PLACES: Final = 100


class Frame(NamedTuple):
    function: str
    position: Position

    def __str__(self) -> str:
        return f"  in {self.function}, at {self.position}"


def frames_at(position: Position, function: Function) -> list[Frame]:
    """Those that one instruction of a function stands for, innermost first, but the library's."""
    names = [*(call.function for call in position.inlined), function.shown_name]
    places = [position.plain, *(call.at for call in position.inlined)]
    return [frame for frame in map(Frame, names, places) if not frame.position.in_library]


def folded(frames: Sequence[Frame]) -> Iterator[str]:
    """A line for each place, and one for each run of calls from places that have had theirs.

    So a recursion takes a few lines, whatever its pattern.
    """
    if [frame.function for frame in frames] == [TOP_LEVEL]:
        return
    seen: set[Frame] = set()
    repeats = 0
    for index, frame in enumerate(frames):
        if frame in seen:
            repeats += 1
            continue
        yield from _repeats(repeats, frames[index - 1])
        repeats = 0
        if len(seen) == MOST_PLACES:
            yield f"  ... and {len(frames) - index} more"
            return
        seen.add(frame)
        yield str(frame)
    if frames:
        yield from _repeats(repeats, frames[-1])


def _repeats(count: int, last: Frame) -> Iterator[str]:
    if count:
        yield str(last) if count == 1 else f"  ... {count} more calls from those places"
