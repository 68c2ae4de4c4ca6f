"""Choosing among llc and the embedded code generator, and what each does when it fails."""

import json
from contextlib import closing

import pytest
from support.command import execute, quiet_tools, toyc

from toyc.backend.errors import LlvmFault
from toyc.backend.llvm.embedded import EmbeddedLlvm
from toyc.backend.llvm.target_machine import TargetMachine
from toyc.backend.targets import find_target


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def path_with(tool, name, tmp_path):
    (tools := tmp_path / "tools").mkdir()
    (tools / name).symlink_to(tool)
    return {"PATH": tools}


def build(*options, **how):
    """Build and run first.toy. Give the code generator's name and what toyc said."""
    run = toyc("--json", "-v", *options, "first.toy", **how)
    assert run.status == 0, run.stderr
    assert execute("./first").stdout == "2\n"
    return json.loads(run.stdout)["builds"][0]["codegen"], run.stderr


@pytest.mark.parametrize("name", ["llc", "llc-22"])
def test_auto_takes_a_new_llc(name, folder, tmp_path, need):
    codegen, said = build(env=path_with(need("llc-22"), name, tmp_path))
    assert codegen == "llc"
    assert f"{name} -O2 -filetype=obj" in said


@pytest.mark.parametrize("name", ["llc", "llc-14"])
def test_auto_passes_over_an_old_llc(name, folder, tmp_path, need):
    assert build(env=path_with(need("llc-14"), name, tmp_path))[0] == "embedded"


def test_embedded_runs_no_llc(folder, need):
    need("llc-22")
    codegen, said = build("--codegen=embedded")
    assert codegen == "embedded"
    assert "-filetype" not in said


def test_an_old_llc_works_when_insisted_on_and_a_note_says_how(folder, tmp_path, need):
    only_old = path_with(need("llc-14"), "llc", tmp_path)
    for codegen, said in (build("--llc", "llc-14"), build("--codegen=llc", env=only_old)):
        assert codegen == "llc"
        assert said.count("so it is given the unoptimised IR") == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("echo out of cheese; exit 3", "failed with status 3:\nout of cheese"),
        ("kill -9 $$", "failed with signal 9"),
        ("exit 0", "wrote no output"),
    ],
)
def test_a_failing_llc_is_an_error_that_keeps_the_earlier_output(body, message, folder, tmp_path):
    llc = script(tmp_path / "llc", f'[ "$1" = --version ] && exec echo LLVM version 99\n{body}')
    (folder / "first").write_text("earlier")
    run = toyc("--llc", llc, "first.toy", "-o", "first")
    assert run.status == 1
    assert message in run.stderr
    assert (folder / "first").read_text() == "earlier"


def test_a_missing_llc_is_an_error_when_insisted_on(folder):
    for option, message in (("--codegen=llc", "no llc"), ("--llc=absent", "cannot find")):
        run = toyc(option, "first.toy", env={"PATH": ""})
        assert (run.status, message in run.stderr) == (1, True)


def test_llvm_can_die_and_be_asked_again():
    machine = TargetMachine.baseline(find_target("x86_64-linux-gnu"), 2)
    good = "define void @f() { ret void }"
    with closing(EmbeddedLlvm(quiet_tools())) as llvm:
        with pytest.raises(LlvmFault, match="parsing error"):
            llvm.optimise("nonsense", machine)
        with pytest.raises(LlvmFault, match="64-bit code requested"):
            llvm.emit(good, machine._replace(cpu="i386"), "obj")
        assert llvm.emit(good, machine, "obj").startswith(b"\x7fELF")


@pytest.mark.parametrize(
    ("target", "layout"), [("s390x-linux-musl", '"E-'), ("armv7-linux-musleabihf", "-p:32:32")]
)
def test_the_optimiser_knows_the_targets_byte_order_and_pointer_size(target, layout, folder):
    optimised = toyc("--target", target, "--stage=llvm-opt", "first.toy").stdout
    [stated] = [line for line in optimised.splitlines() if line.startswith("target datalayout")]
    assert layout in stated


def test_the_cpu_is_the_baseline_unless_named(folder):
    (folder / "f.toy").write_text("use time;\nprint(time.now() * 3.0);")
    assembly = ("--target=x86_64-linux-gnu", "--stage=asm", "f.toy")
    assert "\tmulsd" in toyc(*assembly).stdout
    assert "\tvmulsd" in toyc("--cpu=haswell", *assembly).stdout
    assert toyc("--cpu=native", "--run", "first.toy") == (0, "2\n", "")


@pytest.mark.parametrize("target", ["x86_64-linux-gnu", "aarch64-linux-gnu"])
def test_an_unknown_cpu_is_an_error(target, folder):
    run = toyc("--cpu=abacus", "--target", target, "first.toy")
    assert run.status == 1
    assert run.stderr.startswith(f"toyc: error: `abacus` is not a CPU of {target}")
