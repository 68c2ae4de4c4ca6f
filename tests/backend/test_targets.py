"""The table of targets, and their spellings."""

import pytest

from toyc.backend.targets import TARGETS, find_target
from toyc.system.errors import BuildError


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)
def test_a_target_answers_to_its_own_name_and_to_llvms(target):
    assert find_target(target.name) is find_target(target.triple) is target


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("x86_64-pc-linux-gnu", "x86_64-linux-gnu"),
        ("x86_64-linux", "x86_64-linux-gnu"),
        ("AMD64-Windows", "x86_64-windows-gnu"),
        ("x86_64-w64-mingw32", "x86_64-windows-gnu"),
        ("x86_64-pc-windows-gnu", "x86_64-windows-gnu"),
        ("arm64-apple-darwin", "aarch64-macos"),
        ("x86_64-apple-darwin23.1.0", "x86_64-macos"),
        ("wasm32-wasip1", "wasm32-wasi"),
        ("riscv64gc-unknown-linux-musl", "riscv64-linux-musl"),
        ("arm-linux-musleabihf", "armv7-linux-musleabihf"),
        ("x86-linux-musl", "i686-linux-musl"),
    ],
)
def test_usual_spellings(spelling, name):
    assert find_target(spelling).name == name


@pytest.mark.parametrize(
    ("spelling", "nearest"),
    [
        ("aarch64-linux-msul", "aarch64-linux-musl"),
        ("x86_64-pc-windows-msvc", "x86_64-windows-gnu"),
        ("riscv64-linux-gnu", "riscv64-linux-musl"),
        ("wasm", "wasm32-wasi"),
    ],
)
def test_any_other_is_refused_with_the_nearest(spelling, nearest):
    with pytest.raises(BuildError) as caught:
        find_target(spelling)
    assert f"`{nearest}`" in caught.value.help
