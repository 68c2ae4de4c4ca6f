"""A Windows program at a console, under wine."""

from pathlib import Path

import pytest
from support.command import runner_for
from support.programs import build_text
from support.terminal import converse

pytestmark = pytest.mark.slow
WINDOWS = "x86_64-windows-gnu"


def built(text, name):
    return build_text(text, Path.cwd(), targets=[WINDOWS]).rename(name)


def test_what_is_typed_arrives_as_utf_8(folder):
    built(
        'use io; print("ready"); io.write_file("got", io.read_line().unwrap()).unwrap();', "p.exe"
    )
    wine = runner_for(WINDOWS)
    status, _ = converse([*wine.words, "p.exe"], wine.environment, b"ready", "aé ж\r".encode())
    assert (status, Path("got").read_text(encoding="utf-8")) == (0, "aé ж")


@pytest.mark.parametrize(
    "ending", ["", 'panic("stop");', "def f() -> int { return f() + 1; } print(f());"]
)
def test_the_code_page_is_put_back(ending, folder):
    page = "extern def GetConsoleOutputCP() -> u32; use io;"
    built(
        f'{page} io.write_file("inner", str(GetConsoleOutputCP())).unwrap(); {ending}', "inner.exe"
    )
    outer = """extern def SetConsoleOutputCP(page: u32) -> i32;
        extern def system(command: string) -> i32;
        SetConsoleOutputCP(850);
        system("inner.exe");
        io.write_file("outer", str(GetConsoleOutputCP())).unwrap();"""
    built(page + outer, "outer.exe")
    wine = runner_for(WINDOWS)
    assert converse([*wine.words, "outer.exe"], wine.environment)[0] == 0
    assert (Path("inner").read_text(), Path("outer").read_text()) == ("65001", "850")
