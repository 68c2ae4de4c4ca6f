"""The language server: a thin layer of protocol over `ide`.

`documents` turns the editor's URIs and positions into paths and offsets, `server` keeps the texts
and their diagnostics up to date, and `navigating`, `writing` and `actions` answer requests.
"""

from toyc.compiler.lsp import actions, navigating, writing
from toyc.compiler.lsp.server import Server

__all__ = ["serve"]


def serve() -> int:
    """Serve an editor on this process's standard streams. Gives 0 if it took its leave properly."""
    server = Server()
    for features in (navigating, writing, actions):
        features.register(server)
    server.start_io()
    return 0 if server.is_shut_down else 1
