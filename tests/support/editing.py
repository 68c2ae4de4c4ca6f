"""Texts with a cursor in them, and an editor's edits."""

import re
from pathlib import Path

from toyc.compiler.ide.project import Project

CURSOR = "‸"


def project_with(text, name="main.toy", **others):
    """In the current folder, with the other modules on disk. Gives the path and the cursor too."""
    for module, content in others.items():
        Path(f"{module}.toy").write_text(content, encoding="utf-8")
    project, path = Project([Path.cwd()]), Path.cwd() / name
    project.set_text(path, text.replace(CURSOR, ""))
    return project, path, text.find(CURSOR)


def position_of(text, part):
    """Where a part first stands, in lines and UTF-16 units."""
    *above, line = re.split(r"\r\n|\n", text[: text.index(part)])
    return len(above), len(line.encode("utf-16-le")) // 2


def edited(text, edits):
    """With the protocol's `TextEdit`s made."""
    lines = [line.encode("utf-16-le") for line in re.findall(r".*\n|.+", text)]

    def offset(position):
        return sum(map(len, lines[: position["line"]])) + 2 * position["character"]

    data = b"".join(lines)
    for edit in sorted(edits, key=lambda edit: offset(edit["range"]["start"]))[::-1]:
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        data = data[:start] + edit["newText"].encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")
