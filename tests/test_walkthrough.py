"""The dumps in the walk-through are today's. `--update-snapshots` rewrites them."""

import re

from support.command import ROOT

PAGE = ROOT / "docs" / "walkthrough.md"


def test_the_dumps_are_current(shell, folder, snapshot):
    text = PAGE.read_text(encoding="utf-8")
    (folder / "clamp.toy").write_text(re.search(r"```toy\n(.*?)```", text, re.S)[1])

    def refreshed(block):
        run = shell(block[1])
        assert (run.status, run.stderr) == (0, "")
        assert run.stdout
        return f"```console\n$ {block[1]}\n{run.stdout}```"

    snapshot(PAGE, re.sub(r"```console\n\$ ([^\n]*)\n.*?```", refreshed, text, flags=re.S))
