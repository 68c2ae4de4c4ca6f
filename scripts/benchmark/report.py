"""What a part of the benchmark found, and its layout as Markdown tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Table = Sequence[Sequence[str]]
"""Rows of cells. The first row holds the headings."""


@dataclass(frozen=True)
class Target:
    """A figure that must stay under a limit."""

    measure: str
    value: float
    limit: float
    unit: str = "x"

    @property
    def met(self) -> bool:
        return self.value <= self.limit


@dataclass(frozen=True)
class Report:
    figures: Mapping[str, object]
    """The measurements behind the tables, for JSON."""
    tables: Sequence[Table]
    targets: Sequence[Target] = ()

    def text(self) -> str:
        verdicts = [
            [
                target.measure,
                f"{target.value:.2f}{target.unit}",
                f"{target.limit:g}{target.unit}",
                "met" if target.met else "MISSED",
            ]
            for target in self.targets
        ]
        tables = [*self.tables, [["target", "measured", "limit", "verdict"], *verdicts]]
        return "\n\n".join(_lay_out(table) for table in tables if len(table) > 1)


def _lay_out(table: Table) -> str:
    """Align the first column to the left and the others to the right."""
    widths = [max(3, *map(len, column)) for column in zip(*table, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "\n".join(
        "| " + " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) + " |"
        for first, *rest in [table[0], rule, *table[1:]]
    )
