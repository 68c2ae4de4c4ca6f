"""`io.write_file` replaces a file whole or not at all, and leaves it the same file to others."""

import os
import resource
import stat
import subprocess
from pathlib import Path

import pytest
from support.command import execute, execute_for
from support.programs import WAYS, build_text, command_for

WRITER = """use io; use os;
print(io.write_file(os.args()[0], "x".repeat(os.args()[1].to_int().unwrap())));
"""


@pytest.fixture(scope="module", params=WAYS)
def writer(request, tmp_path_factory):
    words = command_for(request.param, WRITER, tmp_path_factory.mktemp("writer"))
    return [*words, "--"] if request.param == "interpreted" else words


@pytest.fixture
def write(writer, folder):
    """Has a program write so many bytes, in an empty folder, and gives what it prints."""
    (folder / "first.toy").unlink()

    def run(name, size, largest=resource.RLIM_INFINITY):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest, largest))

        done = execute(*writer, name, size, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": 1})
        assert (done.status, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


@pytest.mark.parametrize("old", [b"precious", b"long" * 300_000], ids=["short", "long"])
@pytest.mark.parametrize("names", [["data"], ["data", "twin"]], ids=["alone", "hard link"])
def test_a_failed_write_keeps_the_old_contents(old, names, write):
    Path("data").write_bytes(old)
    for name in names[1:]:
        os.link("data", name)
    assert write("data", 1_000_000, largest=500_000).startswith('Err("data: ')
    assert (sorted(os.listdir()), Path("data").read_bytes() == old) == (names, True)


def test_a_failed_write_makes_no_file(write):
    assert write("data", 1_000_000, largest=500_000).startswith('Err("data: ')
    assert write("absent/../data", 1) == 'Err("absent/../data: No such file or directory")'
    assert os.listdir() == []


@pytest.mark.parametrize("size", [0, 3, 20])
def test_links_and_the_mode_are_kept(size, write):
    Path("sub").mkdir()
    for name, mode in (("sub/plain", 0o640), ("sub/linked", 0o751)):
        Path(name).write_text("precious")
        Path(name).chmod(mode)
    os.link("sub/linked", "hard")
    links = {"sub/near": "plain", "far": "sub/near", "dangling": "sub/new"}
    for name, target in links.items():
        Path(name).symlink_to(target)
    assert [write(name, size) for name in ("far", "hard", "dangling")] == ["Ok(())"] * 3
    assert all(Path(name).is_symlink() for name in links)
    assert {Path("sub", name).read_text() for name in ("plain", "linked", "new")} == {"x" * size}
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in ("far", "hard")] == [0o640, 0o751]


@pytest.mark.parametrize("way", ["native", "interpreted"])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_write_to_standard_output_keeps_its_turn(way, name, tmp_path):
    text = f'use io; print(1); io.write_file("{name}", "2\\n").unwrap(); print(3);'
    (log := tmp_path / "log").write_text("0\n")
    with log.open("a") as appended:
        subprocess.run(command_for(way, text, tmp_path), stdout=appended, check=True)
    assert log.read_text() == "0\n1\n2\n3\n"


@pytest.mark.slow
def test_on_windows(folder):
    text = """use io;
        print(io.write_file("data", "one"), io.write_file("data", "2"), io.read_file("data"));
        print(io.write_file("hard", "both"), io.write_file("bad\\xff", ""));
    """
    program = build_text(text, folder.parent, targets=["x86_64-windows-gnu"])
    os.link("first.toy", "hard")
    run = execute_for("x86_64-windows-gnu", program.rename(program.with_suffix(".exe")))
    assert run.stdout.splitlines()[0] == 'Ok(()) Ok(()) Ok("2")'
    assert run.stdout.splitlines()[1].endswith(': Invalid argument")')
    assert sorted(os.listdir()) == ["data", "first.toy", "hard"]
    assert Path("first.toy").read_text() == "both"
