"""Fixtures that every folder of tests shares."""

import os
import shlex
import shutil
import sys

import pytest
from hypothesis import settings

from toyc.system.cache import cache_folder

pytest.register_assert_rewrite("support")

from support.command import FIRST, ROOT, TOYC, execute, lacking  # noqa: E402 (after the above)

# A result that is only remembered would test nothing. Tests of the cache turn it on, with `cache`.
os.environ["TOYC_CACHE_MIB"] = "0"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-snapshots", action="store_true", help="rewrite expected files with what is seen"
    )
    parser.addoption(
        "--matrix", action="append", metavar="TARGET", help="run every case on this target"
    )


@pytest.fixture
def snapshot(request):
    """Compare text with a file, which --update-snapshots rewrites."""

    def compare(path, text):
        if request.config.getoption("--update-snapshots"):
            path.write_text(text, encoding="utf-8", newline="\n")
        assert text == path.read_text(encoding="utf-8")

    return compare


@pytest.fixture(scope="session")
def need():
    """The path of a tool. Without the tool, a user's run skips the test and CI fails it."""

    def find(tool):
        return shutil.which(tool) or lacking(f"{tool} is not installed")

    return find


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, which holds only first.toy."""
    folder = tmp_path / "work"
    folder.mkdir()
    (folder / "first.toy").write_text(FIRST)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The folder of a cache that has no builds yet, but shares the C libraries and the tables."""
    (own := tmp_path / "cache").mkdir()
    for name in ("runtime", "tools", "zig"):
        (cache_folder() / name).mkdir(exist_ok=True)
    for shared in ("runtime", "tools", "grammar*"):
        for path in cache_folder().glob(shared):
            (own / path.name).symlink_to(path)
    monkeypatch.setenv(
        "ZIG_GLOBAL_CACHE_DIR",
        os.environ.get("ZIG_GLOBAL_CACHE_DIR") or str(cache_folder() / "zig"),
    )
    monkeypatch.setenv("TOYC_CACHE_DIR", str(own))
    monkeypatch.delenv("TOYC_CACHE_MIB")
    return own


@pytest.fixture
def shell(folder, tmp_path):
    """Runs a script with this `toyc` and `python` on PATH."""
    (tools := tmp_path / "bin").mkdir()
    for name, words in {"toyc": TOYC, "python": [sys.executable]}.items():
        (tools / name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        (tools / name).chmod(0o755)
    for name in ("scripts", "examples"):
        (folder / name).symlink_to(ROOT / name)
    return lambda script: execute(
        "sh", "-ec", script, env={"PATH": f"{tools}:{os.environ['PATH']}"}
    )


@pytest.fixture(scope="module")
def browser(need):
    from support.browser import chromium

    with chromium(need("chromium")) as browser:
        yield browser
