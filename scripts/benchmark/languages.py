"""The four languages, and how a program in each is built."""

import hashlib
import shutil
import sysconfig
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmark.measure import Command, find_tool, measure

CACHE = Path(__file__).resolve().parents[2] / "build/benchmark"


@dataclass(frozen=True)
class Language:
    name: str
    suffix: str
    compiler: str
    version_option: str
    options: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()

    def command(self, source: Path, executable: Path, *extra: str) -> Command:
        compiler = find_tool(self.compiler)
        return [compiler, *self.options, *extra, "-o", executable, source, *self.libraries]


TOY = Language("TOY", ".toy", str(Path(sysconfig.get_path("scripts"), "toyc")), "--version")
C = Language("C", ".c", "clang-22", "--version", ("-O2",), ("-lm",))
GO = Language("Go", ".go", "go", "version", ("build",))
OCAML = Language("OCaml", ".ml", "ocamlopt", "-version")

LANGUAGES = {language.name.lower(): language for language in (TOY, C, GO, OCAML)}


@cache
def version(language: Language) -> str:
    return measure([find_tool(language.compiler), language.version_option]).output.splitlines()[0]


def build(language: Language, source: Path, executable: Path, *extra: str) -> Path:
    """Build a copy of the source, because ocamlopt leaves files beside what it compiles."""
    executable.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=executable.parent) as scratch:
        folder = Path(scratch)
        shutil.copy(source, folder)
        measure(language.command(Path(source.name), Path(source.stem), *extra), folder)
        return (folder / source.stem).replace(executable)


def build_or_reuse(language: Language, source: Path) -> Path:
    """Build with the default options. toyc is what changes, so its builds are never reused."""
    if language is TOY:
        return build(TOY, source, CACHE / f"{source.stem}-toy")
    recipe = f"{language}\n{version(language)}\n".encode() + source.read_bytes()
    digest = hashlib.sha256(recipe).hexdigest()[:16]
    executable = CACHE / f"{source.stem}-{language.name.lower()}-{digest}"
    return executable if executable.exists() else build(language, source, executable)
