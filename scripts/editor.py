"""The editor's side of the language server protocol, for tests, hunts and benchmarks."""

from __future__ import annotations

import json
import subprocess
import sys
from itertools import count
from pathlib import Path
from typing import Any, Self

Message = dict[str, Any]


class RequestFailed(Exception):
    pass


class Editor:
    """A context manager, with a `toyc lsp` of its own. Positions are lines and UTF-16 units."""

    def __init__(self, folder: Path, capabilities: Message | None = None, **settings: Any) -> None:
        pipe = subprocess.PIPE
        words = [sys.executable, "-P", "-m", "toyc", "lsp"]
        self.server = subprocess.Popen(words, stdin=pipe, stdout=pipe, cwd=folder)
        self.told: list[Message] = []
        """The server's notifications and requests that nothing has waited for."""
        self._numbers = count(1)
        self.capabilities = self.request(
            "initialize",
            processId=None,
            rootUri=folder.as_uri(),
            capabilities=capabilities or {},
            initializationOptions=settings,
        )["capabilities"]
        self.notify("initialized")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.server:
            self.server.kill()

    def send(self, body: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def notify(self, method: str, **params: Any) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method: str, **params: Any) -> int:
        message = {"jsonrpc": "2.0", "id": (number := next(self._numbers)), "method": method}
        self.send(json.dumps(message | ({"params": params} if params else {})).encode())
        return number

    def request(self, method: str, **params: Any) -> Any:
        return self.answer(self.ask(method, **params))

    def answer(self, number: int) -> Any:
        while "method" in (message := self._receive()) or message["id"] != number:
            self.told += [message] if "method" in message else []
        if "error" in message:
            raise RequestFailed(message["error"]["message"])
        return message.get("result")

    def _receive(self) -> Message:
        assert self.server.stdout
        size = 0
        while line := self.server.stdout.readline().strip():
            name, _, value = line.partition(b":")
            size = int(value) if name == b"Content-Length" else size
        if not size:
            raise EOFError("the server has ended")
        message: Message = json.loads(self.server.stdout.read(size))
        return message

    # ---- Documents

    def open(self, path: Path, text: str | None = None) -> None:
        text = path.read_bytes().decode() if text is None else text
        document = {"uri": path.as_uri(), "languageId": "toy", "version": 0, "text": text}
        self.told.clear()
        self.notify("textDocument/didOpen", textDocument=document)

    def change(self, path: Path, text: str, *corners: tuple[int, int]) -> None:
        """Replace all of the text, or what lies between two corners."""
        change: Message = {"text": text} | ({"range": between(*corners)} if corners else {})
        document = {"uri": path.as_uri(), "version": next(self._numbers)}
        self.told.clear()
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[change])

    def about(self, path: Path, method: str, at: tuple[int, int] | None = None, **more: Any) -> Any:
        more |= {"position": position(at)} if at else {}
        return self.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, **more)

    def diagnostics(self, path: Path) -> list[Message]:
        """The next that are published for a file."""
        while True:
            message = self.told.pop(0) if self.told else self._receive()
            params = message.get("params", {})
            if "diagnostics" in params and params["uri"] == path.as_uri():
                return list(params["diagnostics"])


def position(at: tuple[int, int]) -> Message:
    return {"line": at[0], "character": at[1]}


def between(start: tuple[int, int], end: tuple[int, int]) -> Message:
    return {"start": position(start), "end": position(end)}
