"""`python -m toyc`."""

import sys

from toyc.compiler.command.main import main

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # The current folder: what lies there is not an installed plug-in.
    main()
