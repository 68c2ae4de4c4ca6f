"""`python -m toyc`."""

from toyc.compiler.command.main import main

if __name__ == "__main__":
    main()
