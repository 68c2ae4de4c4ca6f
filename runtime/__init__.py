"""What a program runs on: the C runtime, and the standard library in TOY."""

from pathlib import Path

C_FOLDER = Path(__file__).parent / "c"
STD_FOLDER = Path(__file__).parent / "std"

# It includes every other C file, so that one command compiles the runtime to one object.
C_MAIN_FILE = C_FOLDER / "runtime.c"
