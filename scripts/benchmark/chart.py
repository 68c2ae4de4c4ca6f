"""The bar chart of run times, as plain SVG."""

import math
from collections.abc import Iterator, Mapping
from statistics import geometric_mean
from xml.sax.saxutils import escape

from benchmark.run_time import Ratios

# Middle tones on no background, which read on light and dark pages alike.
COLOURS = {"TOY": "#e8702a", "Go": "#3d9bc9", "OCaml": "#9a86c9"}
INK = "#7a828c"

WIDTH, TOP, LEFT, RIGHT = 760, 76, 148, 56
BAR, GAP = 11, 12
WIDEST_RATIO = 6
"""A longer bar is cut short and marked, so that it does not flatten the others."""


def draw(ratios: Ratios) -> str:
    """A group of bars for the geometric mean, then one for each program."""
    means = {language: geometric_mean(column.values()) for language, column in ratios.items()}
    groups = {
        program: {language: column[program] for language, column in ratios.items()}
        for program in next(iter(ratios.values()), ())
    }
    longest = max((max(group.values()) for group in groups.values()), default=1)
    end = min(math.ceil(longest), WIDEST_RATIO)
    pitch = BAR * len(ratios) + GAP
    bottom = TOP + pitch * (len(groups) + 1) + GAP
    title = "CPU time as a multiple of C's"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}"'
        f' viewBox="0 0 {WIDTH} {bottom + 12}" role="img" fill="{INK}"'
        ' font-family="system-ui, sans-serif" font-size="13">',
        f"<title>{title}</title>",
        _text(16, 20, title, 'font-size="16" font-weight="600"'),
        _text(16, 40, "Shorter is faster. The dashed line is C.", 'font-size="12"'),
        *_legend(ratios),
        *_grid(end, bottom),
        *_group("geometric mean", means, TOP, end, weight=700),
    ]
    for row, (program, group) in enumerate(groups.items(), 1):
        lines += _group(program, group, TOP + GAP + row * pitch, end, weight=400)
    return "\n".join([*lines, "</svg>\n"])


def _legend(ratios: Ratios) -> Iterator[str]:
    for place, language in enumerate(ratios, -len(ratios)):
        x = WIDTH - 16 + 72 * place
        yield f'<rect x="{x}" y="14" width="12" height="12" rx="2" fill="{COLOURS[language]}"/>'
        yield _text(x + 18, 20, language)


def _grid(end: int, bottom: int) -> Iterator[str]:
    for ratio in range(end + 1):
        x = _position(ratio, end)
        style = 'stroke-dasharray="4 3"' if ratio == 1 else 'opacity="0.25"'
        yield f'<path d="M{x:.1f} {TOP - 6}V{bottom}" stroke="{INK}" {style}/>'
        label = f"{ratio}\N{MULTIPLICATION SIGN}"
        yield _text(x, TOP - 15, label, 'text-anchor="middle" font-size="11"')


def _group(name: str, bars: Mapping[str, float], top: int, end: int, weight: int) -> Iterator[str]:
    middle = top + BAR * len(bars) / 2
    yield _text(LEFT - 10, middle, name, f'text-anchor="end" font-weight="{weight}"')
    for row, (language, ratio) in enumerate(bars.items()):
        x, y = _position(min(ratio, end), end), top + row * BAR
        yield (
            f'<rect x="{LEFT}" y="{y}" width="{x - LEFT:.1f}" height="{BAR - 2}" rx="2"'
            f' fill="{COLOURS[language]}"/>'
        )
        label = f"\N{RIGHTWARDS ARROW} {ratio:.2f}" if ratio > end else f"{ratio:.2f}"
        yield _text(x + 5, y + BAR / 2 - 1, label, f'font-size="10" font-weight="{weight}"')


def _position(ratio: float, end: int) -> float:
    return LEFT + (WIDTH - LEFT - RIGHT) * ratio / end


def _text(x: float, middle: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{middle:.1f}" dy="0.35em" {attributes}>{escape(text)}</text>'
