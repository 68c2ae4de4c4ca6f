"""Puts the viewer's files and a recording together as one page."""

from __future__ import annotations

import base64
import html
import json
import re
from hashlib import sha256
from pathlib import Path
from string import Template

from toyc.compiler.parsing.tokens import printable

_PAGE = Path(__file__).with_name("page")
_STYLES = ("theme", "layout", "code", "passes", "graph")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def bundle(title: str, data: object) -> str:
    library, viewer = graph_library(), _join_modules("main.js", set())
    # Without a `<`, nothing in the program can end the element that holds it.
    recording = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    scripts = (
        f'<script id="recording" type="application/json">{recording}</script>\n'
        f'<script>{library}</script>\n<script type="module">{viewer}</script>'
    )
    return page(
        title, scripts, f"script-src 'sha256-{_digest(library)}' 'sha256-{_digest(viewer)}'"
    )


def page(title: str, scripts: str, allowed: str, more_styles: str = "") -> str:
    """`scripts` is markup, and `allowed` is the part of the page's policy that lets them work."""
    styles = "\n".join([*(_read(f"styles/{name}.css") for name in _STYLES), more_styles])
    return Template(_read("index.html")).substitute(
        title=html.escape(printable(title)), styles=styles, scripts=scripts, allowed=allowed
    )


def graph_library() -> str:
    return f"/*\n{_read('vendor/dagre.LICENSE')}*/\n{_read('vendor/dagre.min.js')}"


def _join_modules(name: str, seen: set[str]) -> str:
    """A JavaScript module after those that it imports. Their top-level names must differ."""
    if name in seen:
        return ""
    seen.add(name)
    text = _read(f"scripts/{name}")
    imported = "".join(_join_modules(each, seen) for each in _IMPORT.findall(text))
    return f"{imported}\n{_EXPORT.sub('', _IMPORT.sub('', text))}"


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _digest(script: str) -> str:
    return base64.b64encode(sha256(script.encode()).digest()).decode()
