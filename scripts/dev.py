#!/usr/bin/env python3
"""Run a tool from the project's own environment, .venv, setting that up first if need be.

python3 scripts/dev.py toyc --run examples/mandelbrot.toy
python3 scripts/dev.py pytest -n auto
python3 scripts/dev.py ruff check
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {"toyc": "wasm", "ruff": "test,lint", "mypy": "test,lint", "lint-imports": "test,lint"}
"""What each tool needs installed. Any other gets `test`."""


def set_up(extras: str) -> None:
    """Install the checkout, unless that was done since its dependencies last changed."""
    wanted = (ROOT / "setup.cfg").read_bytes()
    installed = VENV / f"installed-{extras}"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print(f"Setting up {VENV} (only once)", file=sys.stderr)
    if Path(sys.prefix) != VENV:  # It could not replace the Python that is running.
        venv.create(VENV, with_pip=True)
    pip = [str(TOOLS / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(
        [*pip, "install", "--editable", f".[{extras}]"], cwd=ROOT, stdout=sys.stderr
    ):
        sys.exit("The set-up failed.")
    installed.write_bytes(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells an older Python so)
        sys.exit("toyc needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    tool, *arguments = sys.argv[1:]
    set_up(EXTRAS.get(tool, "test"))
    try:
        return subprocess.call([str(TOOLS / tool), *arguments])
    except FileNotFoundError:
        sys.exit(f"There is no {tool} in {TOOLS}.")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
