"""The hunt in the language server: the examples are typed key by key, with questions on the way."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final

from editor import Editor, RequestFailed, between
from fuzz.verdict import Failure, Verdict

_EXAMPLES: Final = Path(__file__).resolve().parents[2] / "examples"
_KEYS_IN_A_SEED: Final = 100


@cache
def stretches() -> list[tuple[Path, int]]:
    """Each seed's file, and the offset of its first key."""
    return [
        (path, start)
        for path in sorted(_EXAMPLES.rglob("*.toy"))
        for start in range(0, len(path.read_text(encoding="utf-8")), _KEYS_IN_A_SEED)
    ]


def hunt(seeds: range) -> Iterator[Verdict]:
    """On its first round through the examples, a seed types at the end of the file so far.

    On the next, the lines after those that it types are already there.
    """
    with Editor(_EXAMPLES) as editor:
        for seed in seeds:
            round_, number = divmod(seed, len(stretches()))
            path, start = stretches()[number]
            text = path.read_text(encoding="utf-8")
            end = min(start + _KEYS_IN_A_SEED, len(text))
            rest = text[text.find("\n", end) :] if round_ % 2 else ""
            editor.open(path, text[:start] + rest)
            for offset in range(start, end):
                try:
                    _type_key(editor, path, text, offset)
                except (RequestFailed, EOFError) as error:
                    files = {path.name: (text[: offset + 1] + rest).encode()}
                    yield Verdict(seed, "failed", Failure("lsp", str(error), str(error)), files)
                    break
            else:
                yield Verdict(seed, f"typed in {path.name}", None, {})
            editor.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
            editor.request("workspace/symbol", query="\0")  # So that all it has to tell is told.


def _type_key(editor: Editor, path: Path, text: str, offset: int) -> None:
    before, cursor = _position(text, offset), _position(text, offset + 1)
    editor.change(path, text[offset], before, before)
    for diagnostic in editor.diagnostics(path):
        if diagnostic["message"].startswith("internal fault"):
            raise RequestFailed(diagnostic["message"])
    editor.about(path, "completion", cursor)
    editor.about(path, "hover", before)
    if text[offset] in "(,":
        editor.about(path, "signatureHelp", cursor)
    elif text[offset] == "\n":
        lines = between((0, 0), cursor)
        editor.about(path, "inlayHint", range=lines)
        editor.about(path, "codeAction", range=lines, context={"diagnostics": []})
        editor.about(path, "documentSymbol")


def _position(text: str, offset: int) -> tuple[int, int]:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return text.count("\n", 0, offset), len(line.encode("utf-16-le")) // 2
