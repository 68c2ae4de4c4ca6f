"""The compiler's side of the playground, which runs under Pyodide in a browser's worker.

The page, in the top-level folder `playground`, sends a `Request` as JSON and gets JSON back.
"""

from __future__ import annotations

import json
from collections.abc import Callable

from toyc.compiler.playground.compiling import compile_for_page
from toyc.compiler.playground.request import Request
from toyc.compiler.playground.running import run_for_page


def answer(action: str, request: str, write: Callable[[str, bool], None]) -> str:
    """`write` is given a running program's output, and whether that is standard error."""
    asked = Request(**json.loads(request))
    return json.dumps(run_for_page(asked, write) if action == "run" else compile_for_page(asked))
