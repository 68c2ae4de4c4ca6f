"""The bar chart of run times."""

import math
from collections.abc import Iterator, Mapping
from statistics import geometric_mean

from benchmark.run_time import Ratios
from benchmark.svg import COLOURS, INK, WIDTH, figure, text

TOP, LEFT, RIGHT = 76, 148, 56
BAR, GAP = 11, 12
WIDEST_RATIO = 6
"""A longer bar is cut short and marked, so that it does not flatten the others."""


def draw(ratios: Ratios) -> str:
    """A group of bars for the geometric mean, then one for each program that all languages have."""
    groups = {
        program: {language: column[program] for language, column in ratios.items()}
        for program in min(ratios.values(), key=len)
    }
    means = {each: geometric_mean(group[each] for group in groups.values()) for each in ratios}
    longest = max((max(group.values()) for group in groups.values()), default=1)
    end = min(math.ceil(longest), WIDEST_RATIO)
    pitch = BAR * len(ratios) + GAP
    bottom = TOP + pitch * (len(groups) + 1) + GAP
    lines = [
        *_grid(end, bottom),
        *_group("geometric mean", means, TOP, end, weight=700),
    ]
    for row, (program, group) in enumerate(groups.items(), 1):
        lines += _group(program, group, TOP + GAP + row * pitch, end, weight=400)
    title, note = "CPU time as a multiple of C's", "Shorter is faster. The dashed line is C."
    return figure(title, note, [*ratios], bottom + 12, lines)


def _grid(end: int, bottom: int) -> Iterator[str]:
    for ratio in range(end + 1):
        x = _position(ratio, end)
        style = 'stroke-dasharray="4 3"' if ratio == 1 else 'opacity="0.25"'
        yield f'<path d="M{x:.1f} {TOP - 6}V{bottom}" stroke="{INK}" {style}/>'
        label = f"{ratio}\N{MULTIPLICATION SIGN}"
        yield text(x, TOP - 15, label, 'text-anchor="middle" font-size="11"')


def _group(name: str, bars: Mapping[str, float], top: int, end: int, weight: int) -> Iterator[str]:
    middle = top + BAR * len(bars) / 2
    yield text(LEFT - 10, middle, name, f'text-anchor="end" font-weight="{weight}"')
    for row, (language, ratio) in enumerate(bars.items()):
        x, y = _position(min(ratio, end), end), top + row * BAR
        yield (
            f'<rect x="{LEFT}" y="{y}" width="{x - LEFT:.1f}" height="{BAR - 2}" rx="2"'
            f' fill="{COLOURS[language]}"/>'
        )
        label = f"\N{RIGHTWARDS ARROW} {ratio:.2f}" if ratio > end else f"{ratio:.2f}"
        yield text(x + 5, y + BAR / 2 - 1, label, f'font-size="10" font-weight="{weight}"')


def _position(ratio: float, end: int) -> float:
    return LEFT + (WIDTH - LEFT - RIGHT) * ratio / end
