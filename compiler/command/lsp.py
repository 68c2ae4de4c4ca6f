"""`toyc lsp`."""

from __future__ import annotations

import gc
import logging

import click

from toyc.compiler.lsp import serve


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, help="Some editors add this by themselves.")
def command(stdio: bool) -> int:
    """Serve an editor, by the language server protocol on standard input and output."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    gc.freeze()
    gc.set_threshold(500_000, 3, 3)  # Each check leaves its trees as garbage.
    return serve()
