"""The table of system functions: all that a program can ask of its surroundings but to print.

`system open_file, path, 0` calls a row. The runtime has each as `toy_system_NAME`, the interpreter
as a method of `System`, and the library declares it in `system.toy`. `docs/tac.md` has its meaning.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Final

from toyc.ir.types import BOOL, FLOAT, INT, PTR, STRING, UNIT, Type


class SystemFunction:
    def __init__(self, name: str, *parameters: Type, gives: Type = UNIT) -> None:
        self.name: Final = name
        self.parameters: Final = parameters
        self.result: Final = gives


class OpenMode(IntEnum):
    READ = 0
    CREATE = 1
    APPEND = 2


class PathKind(IntEnum):
    NOTHING = 0
    FILE = 1
    FOLDER = 2
    LINK = 3
    OTHER = 4


HEAP_FIGURES: Final = 4

_ROWS = (
    # ---- The standard streams
    SystemFunction("flush"),
    SystemFunction("read_line", gives=STRING),
    SystemFunction("read_all", gives=STRING),
    # ---- The process and the clock
    SystemFunction("argument_count", gives=INT),
    SystemFunction("argument", INT, gives=STRING),
    SystemFunction("has_env", STRING, gives=BOOL),
    SystemFunction("env", STRING, gives=STRING),
    SystemFunction("now", gives=FLOAT),
    SystemFunction("unix_time", gives=FLOAT),
    SystemFunction("sleep", FLOAT),
    SystemFunction("is_windows", gives=BOOL),
    SystemFunction("temporary_root", gives=STRING),
    SystemFunction("under_test", STRING),
    # ---- The collector
    SystemFunction("collect"),
    SystemFunction("collect_for", FLOAT, gives=BOOL),
    SystemFunction("heap_figure", INT, gives=INT),
    # ---- C
    SystemFunction("c_errno", gives=INT),
    SystemFunction("c_text", PTR, gives=STRING),
    SystemFunction("c_bytes", PTR, INT, gives=STRING),
    # ---- What more there is to know of the last function that may fail
    SystemFunction("failed", gives=BOOL),
    SystemFunction("file_error", gives=STRING),
    SystemFunction("was_at_end", gives=BOOL),
    SystemFunction("found_size", gives=INT),
    SystemFunction("found_time", gives=FLOAT),
    SystemFunction("child_output", gives=STRING),
    SystemFunction("child_errors", gives=STRING),
    # ---- Those that may fail
    SystemFunction("read_file", STRING, gives=STRING),
    SystemFunction("write_file", STRING, STRING),
    SystemFunction("open_file", STRING, INT, gives=INT),
    SystemFunction("file_line", INT, gives=STRING),
    SystemFunction("file_read", INT, INT, gives=STRING),
    SystemFunction("file_seek", INT, INT),
    SystemFunction("file_write", INT, STRING),
    SystemFunction("file_flush", INT),
    SystemFunction("file_close", INT),
    SystemFunction("path_kind", STRING, gives=INT),
    SystemFunction("list_folder", STRING, gives=STRING),
    SystemFunction("make_folder", STRING, BOOL),
    SystemFunction("rename", STRING, STRING),
    SystemFunction("remove", STRING),
    SystemFunction("run_child", STRING, STRING, gives=INT),
)
SYSTEM_FUNCTIONS: Final = {row.name: row for row in _ROWS}
