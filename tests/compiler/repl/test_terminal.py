"""The prompt, on a real terminal: tmux shows what a person would see."""

import shlex
import stat
import time

import pytest
from support.command import TOYC, execute

_HANG_SECONDS = 120


class Screen:
    def __init__(self, tmux, folder):
        self._tmux = [tmux, "-u", "-S", folder / "tmux", "-f", "/dev/null"]
        self.history = folder / "toyc" / "history.toy"
        self._start = f"XDG_STATE_HOME={folder} {shlex.join(TOYC)}; echo status $?; sleep 600"

    def start(self):
        execute(*self._tmux, "kill-server")
        while execute(*self._tmux, "new-session", "-d", "-x", 90, "-y", 60, self._start).status:
            time.sleep(0.05)  # The old server is still leaving.
        self.wait_for_prompt()

    def stop(self):
        execute(*self._tmux, "kill-server")

    def press(self, *keys):
        execute(*self._tmux, "send-keys", *keys)

    def type(self, text):
        self.press(
            "-l", "--", text + " " * text.endswith(";")
        )  # tmux takes a last `;` for its own.

    def enter(self, text, answer):
        self.type(text)
        self.press("Enter")
        self.wait_for(f"\n{answer}\ntoy>" if answer else f"{text}\ntoy>")

    def wait_for(self, text, *flags):
        """At the end of what is shown, or with flags anywhere."""
        deadline = time.monotonic() + _HANG_SECONDS
        while True:
            shown = execute(*self._tmux, "capture-pane", "-p", *flags).stdout.rstrip()
            if text in shown if flags else shown.endswith(text):
                return shown
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)

    def wait_for_prompt(self):
        self.wait_for("toy>")


@pytest.fixture
def screen(need, tmp_path_factory):
    screen = Screen(need("tmux"), tmp_path_factory.mktemp("t"))
    screen.start()
    yield screen
    screen.stop()


def test_lines_colours_completion_and_history(screen):
    screen.type("def double(n: int) -> int {\rreturn n * 2;\r}\r")
    screen.wait_for("toy> def double(n: int) -> int {\n...      return n * 2;\n...  }\ntoy>")
    screen.wait_for("35mreturn", "-e")
    screen.type("doub\t")
    screen.wait_for("toy> double")
    screen.enter("(21)", "42")
    screen.press("C-d")
    screen.wait_for("status 0")
    assert stat.S_IMODE(screen.history.stat().st_mode) == 0o600
    screen.start()
    screen.press("Up")
    screen.wait_for("toy> double(21)")


def test_ctrl_c_loses_nothing(screen):
    screen.enter("use time; let m: [int: int] := [:]; var n := 0; n", "0")
    for work in ("m[n] := n; m.remove(n - 50); n += 1;", "time.sleep(1000.0);"):
        screen.type(f'print("go"); while true {{ {work} }}\r')
        screen.wait_for("\ngo")
        screen.press("C-c")
        screen.wait_for("interrupted\ntoy>")
    screen.type("half typed")
    screen.wait_for("half typed")
    screen.press("C-c")
    screen.wait_for_prompt()
    screen.enter("m.keys().all(fn(k) => m[k] == k) && m.len() <= 51", "true")
