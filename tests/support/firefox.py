"""Driving the system's Firefox by Marionette, its own protocol, which Playwright does not speak."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

_HANG_SECONDS = 120
_PREFERENCES = {
    "marionette.port": 0,  # It picks one, and writes that in the profile.
    "network.dns.disabled": True,  # So it reaches only 127.0.0.1.
    "devtools.console.stdout.content": True,
}


def eventually(ask):
    deadline = time.monotonic() + _HANG_SECONDS
    while not (answer := ask()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return answer


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.ask("NewSession")
        self.ask("SetWindowRect", width=1600, height=1000)

    def ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error["message"]
        return result

    def open(self, address):
        self.ask("Navigate", url=address)
        self.wait_for("body.ready")

    def wait_for(self, selector, text=""):
        """The first such element that has the text."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((each) => each.textContent.includes(arguments[1]))"""
        found = eventually(
            lambda: self.ask("ExecuteScript", script=script, args=[selector, text])["value"]
        )
        return next(iter(found.values()))

    def click(self, selector, text=""):
        self.ask("ElementClick", id=self.wait_for(selector, text))

    def type(self, keys):
        actions = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.ask("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(path, profile, homes):
    """No page under one of `homes` may have an error."""
    profile.mkdir()
    lines = (f"user_pref({json.dumps([*each])[1:-1]});\n" for each in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    words = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    log, port = profile / "log", profile / "MarionetteActivePort"
    with log.open("w") as output, subprocess.Popen(words, stdout=output, stderr=output) as process:
        try:
            address = "127.0.0.1", int(eventually(lambda: port.exists() and port.read_text()))
            with (
                socket.create_connection(address, _HANG_SECONDS) as line,
                line.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.kill()
    said = log.read_text().splitlines()
    assert [
        line for line in said if "error" in line.lower() and any(h in line for h in homes)
    ] == []
