"""The table of programs. Each takes its size as an argument, so that nothing folds away."""

from dataclasses import dataclass
from pathlib import Path

from benchmark.languages import Language


@dataclass(frozen=True)
class Program:
    name: str
    size: int
    """Takes C about 0.3 seconds."""
    quick_size: int
    allocates: bool = False
    """Whether the target for peak memory applies."""

    def source(self, language: Language) -> Path:
        return Path(__file__).parent / "programs" / self.name / (self.name + language.suffix)

    def argument(self, quick: bool) -> str:
        return str(self.quick_size if quick else self.size)


PROGRAMS = {
    program.name: program
    for program in (
        Program("nbody", 3_000_000, 1_000),
        Program("spectral", 2_000, 50),
        Program("fannkuch", 10, 7),
        Program("mandelbrot", 1_000, 50),
        Program("queens", 13, 8),
        Program("sieve", 100, 1, allocates=True),
        Program("matrix", 900, 40, allocates=True),
        Program("distance", 600, 3, allocates=True),
        Program("sorting", 500_000, 2_000, allocates=True),
        Program("words", 1_200_000, 10_000, allocates=True),
        Program("trees", 16, 8, allocates=True),
        Program("interpreter", 25_000, 300),
        Program("strings", 80, 1, allocates=True),
        Program("paths", 45_000, 500, allocates=True),
        # Shapes at which a safe language is apt to be slow. They have only a twin in C.
        Program("slices", 4_000_000, 20_000),
        Program("sums", 1_000_000, 100),
        Program("life", 3_000, 5),
        Program("product", 130, 1),
        Program("collatz", 1_500_000, 3_000),
        Program("bytecode", 20_000_000, 1_000),
        Program("rows", 1_500_000, 1_000),
        Program("worklist", 4_000_000, 1_000),
        Program("ledger", 70_000_000, 1_000),
        Program("orders", 700_000, 1_000),
        Program("varints", 150_000, 100),
        Program("keywords", 2_500, 5),
    )
}
