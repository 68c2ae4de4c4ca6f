"""What a program runs on: the C runtime, and the standard library in TOY."""

import re
from pathlib import Path

C_FOLDER = Path(__file__).parent / "c"
STD_FOLDER = Path(__file__).parent / "std"
GDB_SCRIPT = Path(__file__).parent / "gdb_printers.py"

# It includes every other C file, so that one command compiles the runtime to one object.
C_MAIN_FILE = C_FOLDER / "runtime.c"


def contract_names() -> list[str]:
    """The symbols that the runtime and generated code share."""
    header = (C_FOLDER / "toy.h").read_text(encoding="utf-8")
    return re.findall(r"\b(toy_\w+)[(;]", header)
