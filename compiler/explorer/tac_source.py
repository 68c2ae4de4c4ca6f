"""Ties what is made of a `.tac` program to that file's own lines.

The comments of a dump give positions in another program, which the page does not have.
"""

from __future__ import annotations

from toyc.compiler.source import Source
from toyc.ir.position import LIBRARY_FOLDER
from toyc.ir.text import spelling
from toyc.ir.text.line import POSITION


def library_alias(source: Source) -> str:
    return LIBRARY_FOLDER + source.name


def with_own_positions(source: Source) -> str:
    """The text, with each position turned into that of the line that it is on.

    One in the library stays in the library, so that the passes do exactly what they did.
    """
    lines = [*source.lines]
    is_library_function = False
    for row, line in enumerate(lines):
        found = POSITION.search(spelling.QUOTED_STRING.sub(lambda s: " " * len(s[0]), line))
        file = found[1].strip("`") if found and found[1] else None
        opens_function = line.partition("@")[0].split()[-1:] == ["func"]
        is_library = file.startswith(LIBRARY_FOLDER) if file else is_library_function
        if opens_function:
            is_library_function = is_library = is_library and file is not None
        elif line.lstrip().startswith("}"):
            is_library_function = False
        if found:
            name = spelling.file(library_alias(source) if is_library else source.name)
            own = f"; {name}:{row + 1}:{len(line) - len(line.lstrip()) + 1}"
            lines[row] = line[: found.start()] + own + line[found.end(3) :]
    return "\n".join(lines)
