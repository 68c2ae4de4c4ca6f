"""Where the cache is, and that builds which race or die leave it sound."""

import os
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import TOYC, execute, toyc

from toyc.system.cache import cache_folder
from toyc.system.errors import BuildError


@pytest.fixture
def homeless(tmp_path, monkeypatch):
    """A file is a home in which not even root can make a folder."""
    (home := tmp_path / "home").touch()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.delenv("TOYC_CACHE_DIR", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return home


def test_without_a_home_the_cache_is_private_and_temporary(homeless, tmp_path):
    assert cache_folder().parent == tmp_path
    assert cache_folder().stat().st_mode & 0o077 == 0


def test_another_users_folder_is_not_trusted(homeless, monkeypatch):
    stranger = os.getuid() + 1
    monkeypatch.setattr(os, "getuid", lambda: stranger)
    with pytest.raises(BuildError, match="belongs to another user"):
        cache_folder()


def test_a_chosen_folder_that_cannot_be_made_is_an_error(homeless, monkeypatch):
    monkeypatch.setenv("TOYC_CACHE_DIR", str(homeless / "cache"))
    with pytest.raises(BuildError, match="cannot use"):
        cache_folder()


@pytest.mark.slow
def test_twenty_builds_at_once_on_a_cold_cache_with_an_empty_path(folder, tmp_path):
    cold = {"TOYC_CACHE_DIR": tmp_path / "cache", "ZIG_GLOBAL_CACHE_DIR": None, "PATH": ""}
    with ThreadPoolExecutor(20) as pool:
        runs = list(pool.map(lambda n: toyc("first.toy", "-o", f"out{n}", env=cold), range(20)))
    assert runs == [(0, "", "")] * 20
    assert len({path.read_bytes() for path in folder.glob("out*")}) == 1
    assert execute("./out0").stdout == "2\n"


@pytest.mark.slow
def test_builds_killed_in_each_outside_command_leave_nothing_broken(folder, tmp_path):
    cache = str(tmp_path / "cache")
    cold = {"TOYC_CACHE_DIR": cache, "ZIG_GLOBAL_CACHE_DIR": cache, "TMPDIR": str(tmp_path)}
    for sign in (b"runtime.c", b"program.o "):
        with subprocess.Popen(
            [*TOYC, "-v", "first.toy"],
            env={**os.environ, **cold},
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as build:
            next(line for line in build.stderr if sign in line)
            with pytest.raises(subprocess.TimeoutExpired):
                build.wait(0.2)  # Long enough to have begun writing.
            os.killpg(build.pid, signal.SIGKILL)
        assert os.listdir(folder) == ["first.toy"]
    assert toyc("--run", "first.toy", env=cold) == (0, "2\n", "")


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("grammar*", b""),
        ("grammar*.tables", b"null"),
        ("runtime/*.o", b"null"),
        pytest.param("zig/o/*/*", b"", marks=pytest.mark.slow),
        pytest.param("**/*", b"null", marks=pytest.mark.slow),
    ],
)
def test_a_damaged_entry_is_made_again(pattern, damage, folder, tmp_path):
    shared_zig = None if "*/*" in pattern else cache_folder() / "zig"
    cache = {"TOYC_CACHE_DIR": tmp_path / "cache", "ZIG_GLOBAL_CACHE_DIR": shared_zig}
    assert toyc("first.toy", env=cache) == (0, "", "")
    entries = [path for path in (tmp_path / "cache").glob(pattern) if path.is_file()]
    assert entries
    for path in entries:
        path.write_bytes(damage)
    assert toyc("--run", "first.toy", env=cache) == (0, "2\n", "")
