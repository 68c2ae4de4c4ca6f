"""The chart of how long the steps of each loop take."""

from collections.abc import Iterator
from math import log10

from benchmark.pause_time import Results, Run
from benchmark.svg import COLOURS, INK, WIDTH, figure, text

TOP, LEFT, GAP, HEIGHT = 84, 58, 26, 130
ROWS, ROW_PITCH = 2, 186
MILLISECONDS = (0.1, 1, 10, 100)
SHORTEST = 0.03
PERCENTILES = {1: "90%", 2: "99%", 3: "99.9%"}
"""By their count of nines."""


def draw(results: Results) -> str:
    """A panel for each loop, and a column for each program."""
    width = (WIDTH - LEFT) / -(-len(results) // ROWS) - GAP
    lines: list[str] = []
    for number, (loop, runs) in enumerate(results.items()):
        column, row = divmod(number, ROWS)
        place = f"{LEFT + column * (width + GAP):.1f} {TOP + row * ROW_PITCH}"
        lines += (
            f'<g transform="translate({place})">',
            *_panel(loop, runs, width, not column),
            "</g>",
        )
    note = "Steps from the median to the longest. Lower is better, and both scales are logarithmic."
    languages = [*next(iter(results.values()))]
    return figure("How long a step takes", note, languages, TOP + ROWS * ROW_PITCH - 24, lines)


def _panel(loop: str, runs: dict[str, Run], width: float, has_scale: bool) -> Iterator[str]:
    count = len(next(iter(runs.values())).milliseconds)

    def x(longer: float) -> float:
        """Of the step that is this far from the end."""
        return width * (1 - log10(longer) / log10(count / 2))

    def y(milliseconds: float) -> float:
        height = log10(max(milliseconds, SHORTEST) / SHORTEST)
        return HEIGHT * (1 - height / log10(MILLISECONDS[-1] / SHORTEST))

    yield text(0, -14, loop, 'font-weight="600"')
    for time in MILLISECONDS:
        yield f'<path d="M0 {y(time):.1f}H{width:.1f}" stroke="{INK}" opacity="0.25"/>'
        if has_scale:
            yield text(-6, y(time), f"{time} ms", 'text-anchor="end" font-size="11"')
    ticks = {count / 10**nines: name for nines, name in PERCENTILES.items() if count > 10**nines}
    for longer, label in (*ticks.items(), (1, "max")):
        yield text(x(longer), HEIGHT + 12, label, 'text-anchor="middle" font-size="11"')
    ranks = sorted({round((count / 2) ** (point / 60)) for point in range(61)})
    for language, run in runs.items():
        points = " ".join(f"{x(rank):.1f},{y(run.milliseconds[-rank]):.1f}" for rank in ranks)
        style = f'fill="none" stroke="{COLOURS[language]}" stroke-width="2"'
        yield f'<polyline points="{points}" {style}/>'
