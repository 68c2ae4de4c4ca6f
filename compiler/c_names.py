"""What toyc knows of C's names. Every front end refuses the wrong ones before lowering."""

from __future__ import annotations

import re
from typing import Final

from toyc.runtime import contract_names, names

_FORMAT, _STREAM, _PATH = "format: string", "stream: ptr", "path: string"
_FILE, _BUFFER = "descriptor: i32", "buffer: [u8]"

VARIADIC: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(("printf", "scanf"), (_FORMAT,)),
    **dict.fromkeys(("fprintf", "fscanf"), (_STREAM, _FORMAT)),
    **dict.fromkeys(("wprintf", "wscanf"), ("format: ptr",)),
    **dict.fromkeys(("fwprintf", "fwscanf"), (_STREAM, "format: ptr")),
    **dict.fromkeys(("execl", "execle", "execlp"), (_PATH, "first: string")),
    **dict.fromkeys(("snprintf", "_snprintf"), (_BUFFER, "size: c_size", _FORMAT)),
    **dict.fromkeys(("open", "open64", "_open", "sem_open", "mq_open"), (_PATH, "flags: i32")),
    **dict.fromkeys(("openat", "openat64"), (_FILE, _PATH, "flags: i32")),
    "sprintf": (_BUFFER, _FORMAT),
    "asprintf": ("result: [ptr]", _FORMAT),
    "dprintf": (_FILE, _FORMAT),
    "sscanf": ("text: string", _FORMAT),
    "swprintf": ("buffer: ptr", "size: c_size", "format: ptr"),
    "swscanf": ("text: ptr", "format: ptr"),
    "syslog": ("priority: i32", _FORMAT),
    "fcntl": (_FILE, "command: i32"),
    "ioctl": (_FILE, "request: c_ulong"),
    "prctl": ("option: i32",),
    "syscall": ("number: c_long",),
}
"""libc's variadic functions, each with the parameters before its `...`."""


def is_symbol(text: str) -> bool:
    return re.fullmatch(r"[\w.$?@]+", text) is not None


def why_reserved(symbol: str) -> str | None:
    if symbol.startswith("llvm."):
        return f"`{symbol}` is one of LLVM's own names"
    if symbol.startswith("toy_") and symbol in contract_names():
        return f"`{symbol}` is part of TOY's own runtime"
    return None


def why_not_exported(name: str) -> str | None:
    if not name.isascii() or re.match("_[_A-Z]|_$", name) or name in names.C_KEYWORDS:
        return f"C and C++ cannot call a function `{name}`"
    if name in names.USED_BY_THE_RUNTIME:
        return f"an exported `{name}` would take the place of C's own, which TOY's runtime needs"
    return why_reserved(name)
