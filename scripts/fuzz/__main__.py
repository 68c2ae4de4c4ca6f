"""Run as `python scripts/fuzz COMMAND`. `--help` lists the commands."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python put this folder first on the path, but the package is found from the one above.
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from fuzz.command import fuzz

    fuzz(prog_name="python scripts/fuzz")
