"""The formatter's part of the Python API."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from toyc.compiler.driver.compilation import Compilation, Program, Text
from toyc.compiler.driver.errors import OptionError, blamed_on
from toyc.compiler.driver.options import Options, StrPath
from toyc.compiler.formatter.layout import lay_out
from toyc.system.files import rewrite

_FIRST_LINE_ENDS_IN_CRLF = re.compile(rb"[^\r\n]*\r\n")


def reformat(program: Program) -> str:
    """A TOY file's text in the one style, with LF. A syntax error raises `CompileError`."""
    compilation = Compilation(program, Options(default_ending=".toy"), None)
    if not compilation.is_toy:
        raise OptionError(f"{compilation.name} is not TOY", "only TOY is formatted")
    with blamed_on("the formatter"):
        return lay_out(compilation.read_into(compilation.workspace), compilation.workspace.report)


def reformat_saved(content: bytes, name: str) -> bytes:
    """The same for a file's bytes, which keep their byte order mark and their kind of line end."""
    text = reformat(Text(content, name))
    text = text.replace("\n", "\r\n") if _FIRST_LINE_ENDS_IN_CRLF.match(content) else text
    return text.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")


def reformat_file(path: StrPath, *, check: bool = False) -> bool:
    """Say whether formatting changes a file, and unless this is only a check, replace it."""
    with blamed_on("the formatter"):
        content = Path(path).read_bytes()
        formatted = reformat_saved(content, str(path))
        if formatted != content and not check:
            rewrite(Path(path), formatted)
    return formatted != content
