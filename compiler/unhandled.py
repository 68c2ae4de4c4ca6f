"""What a stage does with a kind of node that someone has added only in part."""

from __future__ import annotations

import sys


def unhandled(node: object) -> NotImplementedError:
    """The error that names the node, and the function that lacks a case for it."""
    caller = sys._getframe(1)
    kind = f"{type(node).__module__.rpartition('.')[2]}.{type(node).__name__}"
    where = f"`{caller.f_code.co_name}` in {caller.f_globals['__name__']}"
    return NotImplementedError(f"{where} has no case for `{kind}`")
