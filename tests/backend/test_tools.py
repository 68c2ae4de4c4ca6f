"""Outside commands are never left behind."""

import os
import signal
import subprocess
import sys
import time

import pytest
from support.command import quiet_tools

from toyc.backend.tools import Command


def test_a_signal_just_as_a_command_starts_does_not_lose_it(monkeypatch):
    children, start = [], subprocess.Popen

    def start_and_interrupt(*words, **how):
        children.append(start(*words, **how))
        os.kill(os.getpid(), signal.SIGUSR1)
        time.sleep(0.1)
        return children[0]

    monkeypatch.setattr(subprocess, "Popen", start_and_interrupt)
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    tools = quiet_tools()
    with pytest.raises(KeyboardInterrupt):
        tools.start(Command([sys.executable, "-c", "import time; time.sleep(30)"]))
    signal.signal(signal.SIGUSR1, usual)
    tools.close()
    assert children[0].returncode == -signal.SIGKILL
