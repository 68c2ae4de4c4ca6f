#!/usr/bin/env python3
"""Run every case under tests/cases on the targets named, or on all that are not macOS.

    python3 scripts/dev.py python scripts/matrix.py [TARGET...]

A missing runner is a failure here, never a skip.
"""

import os
import subprocess
import sys
from pathlib import Path

import toyc

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    runnable = [target.name for target in toyc.TARGETS if target.system != "macos"]
    try:
        targets = toyc.Options(targets=sys.argv[1:] or runnable).chosen_targets()
    except toyc.OptionError as error:
        sys.exit(f"{toyc.render(error.diagnostic)}\n\n{__doc__}")
    pytest = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "-m", "slow"]
    chosen = [f"--matrix={target.name}" for target in targets]
    return subprocess.call(
        [*pytest, "tests/test_cases.py::test_on_target", *chosen],
        cwd=ROOT,
        env={**os.environ, "CI": "true"},
    )


if __name__ == "__main__":
    sys.exit(main())
