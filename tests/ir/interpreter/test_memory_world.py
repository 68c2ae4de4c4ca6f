"""The file system that lives in memory behaves as the real ones do."""

from support.command import ROOT
from support.lowering import lowered

from toyc.ir.interpreter import MemoryWorld, run


def test_it_passes_the_case_of_every_target():
    case, world = ROOT / "tests/cases/targets/file_system.toy", MemoryWorld()
    assert run(lowered(case.read_text(encoding="utf-8")), world) == 0
    assert world.output == case.with_suffix(".out").read_bytes()


def test_it_starts_with_the_files_given_and_shows_those_left():
    world = MemoryWorld(files={b"a/b/c": b"1"})
    text = """use fs; use process;
    fs.append("a/b/c")?.write("2")?;
    fs.rename("a/b", "d")?;
    print(fs.walk("."), process.run(["ls"], ""));"""
    assert run(lowered(text), world) == 0
    assert world.output == b'Ok(["./a", "./d", "./d/c"]) Err("ls: Not supported on this system")\n'
    assert world.files == {b"d/c": b"12"}
