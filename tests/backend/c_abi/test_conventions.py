"""Generated signatures cross in both directions, to and from C that clang has compiled."""

import re
import sys
from pathlib import Path

import pytest
from support.c_signatures import generate
from support.command import RUNNABLE_TARGETS, execute, execute_for, toyc

from toyc.backend.targets import find_target


def write(seed, count):
    generated = generate(seed, count)
    Path("p.toy").write_text(generated.toy)
    Path("p.c").write_text(generated.c)
    return generated


@pytest.mark.parametrize("how", ["--run", "--interpret"])
def test_on_the_host(how, folder):
    expected = write(seed=0, count=25).output
    assert toyc(how, "--verify-each", "p.toy", "--link", "p.c") == (0, expected, "")


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "level"), [(1, "-O0"), (2, "-O2")])
@pytest.mark.parametrize("target", RUNNABLE_TARGETS)
def test_on_each_target(target, seed, level, folder):
    expected = write(seed, count=50).output
    assert toyc("--target", target, level, "p.toy", "--link", "p.c", "-o", "p.exe") == (0, "", "")
    assert execute_for(target, "./p.exe") == (0, expected, "")


@pytest.mark.slow
@pytest.mark.parametrize("target", ["aarch64-macos", "x86_64-macos"])
def test_macos_is_told_what_clang_tells_it(target, folder):
    write(seed=3, count=150)
    zig = [sys.executable, "-m", "ziglang", "cc", "-target", find_target(target).zig_triple]
    assert execute(*zig, "-O1", "-g0", "-S", "-emit-llvm", "p.c", "-o", "p.ll").status == 0
    clang = Path("p.ll").read_text()
    ours = toyc("--target", target, "-O0", "--stage", "llvm", "p.toy").stdout
    structs = dict(re.findall(r"^(%struct\.\w+) = type (.*)", clang, re.M))
    expected = places_in(clang, "define", structs, target)
    assert len(expected) == 150
    assert places_in(ours, "call", {}, target) == expected


def places_in(text, keyword, structs, target):
    """For each function, all that decides where LLVM puts its result and its arguments."""
    for _ in structs:
        if "%struct" not in (
            text := re.sub(r"%struct\.\w+", lambda m: structs.get(m[0], ""), text)
        ):
            break
    text = re.sub(r"(initializes|captures|range)\((?:[^()]|\([^()]*\))*\)", "", text)
    found = {}
    for result, name, listed in re.findall(rf"{keyword} (.*?) @(plain\d+)\((.*)\)", text):
        arguments = re.split(r", (?![^{]*})", re.sub(r"(byval|sret)\(.*?\)", r"\1", listed))
        places = [place(each, target) for each in arguments]
        if target.startswith("x86_64"):
            # With no register left, clang calls a small struct an integer. Both are stacked.
            first_on_stack = [n for n, p in enumerate(places) if re.match("int|sret", p)][5:6]
            for index in range(
                first_on_stack[0] + 1 if first_on_stack else len(places), len(places)
            ):
                places[index] = places[index].replace("byval", "int")
        found[name] = (registers(result), places)
    return found


def place(argument, target):
    if memory := re.search("byval|sret", argument):
        return memory[0]
    argument = re.sub(" %.*", "", argument)
    widened = re.match(r"i(?:1|8|16) .*?(signext|zeroext)", argument)
    # Apple's arm64 packs scalars on the stack, so there the widths count.
    width = re.match(r"i(8|16|32)\b", argument) if target.startswith("aarch64") else None
    return " ".join(
        [*registers(argument), *filter(None, (widened and widened[1], width and width[0]))]
    )


def registers(type):
    type = type.replace("<2 x float>", "double")
    while (flat := re.sub(r"\[(\d+) x ([^][]*)]", lambda m: f"{m[2]} " * int(m[1]), type)) != type:
        type = flat
    kinds = re.findall(r"\b(?:i\d+|ptr|float|double)\b", type)
    return [each if each in ("float", "double") else "int" for each in kinds]
