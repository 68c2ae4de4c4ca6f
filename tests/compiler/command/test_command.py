"""What each option of the command does."""

import json
import os
import re
from pathlib import Path

import pytest
from support.command import FIRST, TOYC, execute, toyc

from toyc.compiler.command.definition import command
from toyc.compiler.command.main import run_command
from toyc.ir.passes.pipeline import PASSES


@pytest.fixture
def call(folder, capfd):
    """The command, in this process."""

    def call(*words):
        status = run_command(words)
        return status, *capfd.readouterr()

    return call


def test_a_build_is_silent_and_writes_only_the_executable(call, folder):
    assert call("first.toy") == (0, "", "")
    assert sorted(os.listdir(folder)) == ["first", "first.toy"]
    assert execute("./first") == (0, "2\n", "")


@pytest.mark.parametrize("dash", [[], ["-"]])
def test_standard_input_builds_a_out(dash, folder):
    assert toyc(*dash, stdin="print(4 + 4 - 2);") == (0, "", "")
    assert execute("./a.out").stdout == "6\n"


@pytest.mark.parametrize(
    ("option", "name", "sign"),
    [
        ("-c", "first.o", b"\x7fELF"),
        ("-S", "first.s", b".text"),
        ("--emit-llvm", "first.ll", b"define"),
    ],
)
def test_stopping_early_writes_that_file(option, name, sign, call):
    assert call(option, "first.toy")[0] == call(option, "first.toy", "-o", "named")[0] == 0
    assert sign in Path(name).read_bytes()
    assert Path(name).read_bytes() == Path("named").read_bytes()
    assert not os.access(name, os.X_OK)


def test_the_optimiser_leaves_only_the_print(call):
    _, lowered, _ = call("--dump-ir", "first.toy")
    _, optimised, _ = call("--stage=tac-opt", "first.toy")
    assert call("--dump-ir", "--stage=tac", "first.toy")[1] == lowered
    for word in (" mul ", " branch "):
        assert word in lowered
        assert word not in optimised
    assert re.search(r"print\w* 2\b", optimised)
    assert " mul " in call("-O0", "--stage=tac-opt", "first.toy")[1]


def test_several_dumps_come_in_order_under_headings(call, folder):
    def headings(*words):
        return re.findall("^==== (.*) ====$", call(*words, "first.toy")[1], re.MULTILINE)

    assert " ".join(headings("--stage=all")) == "tokens ast typed tac ssa tac-opt llvm llvm-opt asm"
    assert headings("--stage=ssa", "--stage=ast") == ["ast", "ssa"]
    assert headings("--stage=asm") == []
    two = ["--target=wasm32-wasi", "--target=s390x-linux-musl"]
    assert headings("--stage=asm", *two) == ["asm wasm32-wasi", "asm s390x-linux-musl"]
    assert os.listdir(folder) == ["first.toy"]
    assert headings("--passes=fold,dce,fold", "--dump-after=fold") == ["after fold"] * 2
    assert headings("-O0", "--passes=fold,dce", "--dump-after=all") == ["after fold", "after dce"]


@pytest.mark.parametrize("stage", ["tac", "ssa", "tac-opt"])
def test_a_dump_with_the_library_is_a_whole_program(stage, call):
    Path("sorts.toy").write_text('let a := ["é", "a"]; a.sort(); print(a);')
    whole = call("--stage", stage, "--with-std", "sorts.toy")[1]
    assert len(whole) > len(call("--stage", stage, "sorts.toy")[1])
    Path("sorts.tac").write_text(whole, encoding="utf-8")
    assert call("--run", "sorts.tac") == toyc("--interpret", "sorts.tac") == (0, '["a", "é"]\n', "")


def test_modules_are_found_through_include_folders(call, folder):
    (folder / "lib").mkdir()
    (folder / "lib/answer.toy").write_text("pub let value := 42;")
    Path("asks.toy").write_text("use answer; print(answer.value);")
    assert call("--check", "asks.toy")[0] == 1
    assert call("-I", "lib", "--run", "asks.toy") == (0, "42\n", "")


def test_json_locates_diagnostics(call):
    Path("bad.toy").write_text("let count := 1;\nprint(count, cuont);")
    status, output, _ = call("--json", "--target=wasm32-wasip1", "bad.toy")
    report = json.loads(output)
    assert status == 1
    assert report["builds"] == [
        dict.fromkeys(["output", "bytes", "sha256", "codegen"])
        | {"target": "wasm32-wasi", "ok": False}
    ]
    [error] = report["diagnostics"]
    assert "cuont" in error.pop("message")
    assert "count" in error.pop("help")
    place = {"file": "bad.toy", "line": 2, "column": 14, "end_line": 2, "end_column": 19}
    assert error == {"severity": "error", **place}


def test_a_warning_is_shown_once_and_stops_nothing(call):
    Path("idle.toy").write_text("4 + 2;\nprint(1);")
    status, output, said = call("--run", "idle.toy")
    assert (status, output, said.count("idle.toy:1:1: warning:")) == (0, "1\n", 1)


def test_timings_and_remarks_go_to_standard_error(call):
    _, output, said = call("--timings", "--remarks", "--passes=fold", "first.toy")
    assert output == ""
    assert re.findall(r" ms  (.*)", said) == [
        *["tokens", "ast", "typed", "tac", "ssa", "pass fold", "tac-opt"],
        *["llvm", "llvm-opt", "object", "executable"],
    ]
    assert re.search(r"^first\.toy:2:\d+: remark", said, re.MULTILINE)


def test_verbose_commands_can_be_pasted_into_a_shell(call):
    _, _, said = call("-v", "--link", "it's $odd.c", "first.toy")
    assert "cannot link" in said
    Path("it's $odd.c").write_text("#error seen by the compiler")
    line = next(
        x for x in call("-v", "--link=it's $odd.c", "first.toy")[2].split("\n") if "odd" in x
    )
    scratch = Path(re.search(r"-o (\S+)\)$", line)[1]).parent.parent
    pasted = execute("sh", "-c", line.replace(str(scratch), str(Path.cwd())))
    assert "seen by the compiler" in pasted.stderr


def test_lists_and_versions(call):
    assert [line.split()[0] for line in call("--list-passes")[1].splitlines()] == list(PASSES)
    names = [line.split()[0] for line in call("--version")[1].splitlines()]
    assert names == ["toyc", "LLVM", "llc", "linker"]


def test_help_has_examples_and_every_option(call):
    status, text, _ = call("--help")
    assert (status, "Examples:" in text) == (0, True)
    assert all(name in text for option in command.params[1:] for name in option.opts)


@pytest.mark.parametrize("mode", ["--check", "--interpret", "--stage=tac-opt"])
def test_what_needs_no_llvm_loads_none(mode, folder):
    imported = toyc(mode, stdin=FIRST, env={"PYTHONPROFILEIMPORTTIME": 1}).stderr
    assert "toyc.compiler.driver" in imported
    assert "llvm" not in imported


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--target=all -o x first.toy", "-o cannot go with several targets"),
        ("--target=all --run first.toy", "--run cannot go with several targets"),
        ("--json --stage=ast first.toy", "--json cannot go with --stage"),
        ("--json --dump-after=all first.toy", "--json cannot go with --dump-after"),
        ("--run --interpret first.toy", "--run cannot go with --interpret"),
        ("-c -S first.toy", "-c cannot go with -S"),
        ("--check -o x first.toy", "-o cannot go with --check"),
        ("-o x --out-dir y first.toy", "-o cannot go with --out-dir"),
        ("--interpret --target=wasm32-wasi first.toy", "--target cannot go with --interpret"),
        ("--llc=llc --codegen=embedded first.toy", "--llc cannot go with --codegen=embedded"),
        ("first.toy -- a", "arguments after -- cannot go with a build"),
        ("--target=x86_64-linux-gun first.toy", "did you mean `x86_64-linux-gnu`"),
        ("--passes=flod first.toy", "unknown pass `flod`"),
        ("--dump-after=flod first.toy", "unknown pass `flod`"),
        ("--stage=ast first.tac", "no stage `ast`"),
        ("--stage=lexer first.toy", "lexer"),
        ("-O4 first.toy", "no -O4"),
        ("-j0 first.toy", "-j must be at least 1"),
        ("-o - first.toy", "`-o -` cannot go with a build"),
        ("first.c", "cannot tell the language"),
        ("first.toy second.toy", "second.toy"),
        ("--frobnicate", "frobnicate"),
    ],
)
def test_a_wrong_command_line_is_refused_by_name(words, message, call, folder):
    status, output, said = call(*words.split())
    assert (status, output) == (2, "")
    assert message in said
    assert os.listdir(folder) == ["first.toy"]


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        ("first.toy", "print(1", "first.toy:1:"),
        ("first.toy", "print(1 + true);", "first.toy:1:"),
        ("first.tac", "\nfunk", "first.tac:2:"),
        ("first.tac", "\n", "first.tac:1:1: error"),
        ("absent.toy", None, "toyc: error: cannot read absent.toy"),
    ],
)
def test_an_error_leaves_the_earlier_output(name, text, start, call):
    if text:
        Path(name).write_text(text)
    Path("out").write_text("earlier")
    status, _, said = call(name, "-o", "out")
    assert (status, said.startswith(start), said.count("error:")) == (1, True, 1), said
    assert Path("out").read_text() == "earlier"


@pytest.mark.parametrize("output", ["main.toy", "./first.toy", "soft", "hard", "x.c", "libx.a"])
def test_no_output_may_be_a_file_that_the_build_reads(output, call, folder):
    Path("main.toy").write_text("use first;")
    Path("x.c").touch()
    Path("libx.a").write_text("!<arch>\n")
    Path("soft").symlink_to("main.toy")
    Path("hard").hardlink_to("main.toy")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, _, said = call("main.toy", "--link=x.c", "-L.", "-lx", "-o", output)
    assert (status, "a file that this build reads" in said) == (1, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_nor_may_a_default_output_or_standard_input(call):
    Path("first.o").write_text("mine")
    assert call("-c", "--link=first.o", "first.toy")[0] == 1
    assert execute("sh", "-c", '"$@" -o first.toy < first.toy', "sh", *TOYC).status == 1
    assert (Path("first.o").read_text(), Path("first.toy").read_text()) == ("mine", FIRST)


def test_a_folder_in_the_way_is_an_error(call):
    Path("first").mkdir()
    status, _, said = call("first.toy")
    assert (status, "cannot write first: it is a folder" in said) == (1, True)


def test_a_fault_names_its_stage_and_only_verbose_shows_a_traceback(call, monkeypatch):
    monkeypatch.setattr("toyc.ir.passes.ssa.construct_ssa", lambda module: 1 // 0)
    status, _, said = call("first.toy")
    assert (status, "`ssa`" in said, "Traceback" in said) == (70, True, False)
    assert "Traceback" in call("-v", "first.toy")[2]


@pytest.mark.parametrize("options", [[], ["-O0"], ["--interpret"]])
def test_run_gives_the_program_all_that_follows_its_name(options, folder):
    Path("script").write_text("#!/usr/bin/env -S toyc run\nuse os; print(os.args()); exit(3);")
    run = toyc("run", *options, "script", "-O9", "--", "--help", "")
    assert run == (3, '["-O9", "--", "--help", ""]\n', "")
    assert sorted(os.listdir()) == ["first.toy", "script"]


def test_run_takes_the_options_of_a_run(folder):
    assert toyc("run", "first.toy") == (0, "2\n", "")
    assert toyc("run", "--help").stdout.startswith("Usage: toyc run [OPTIONS] FILE [ARGS]")
    assert toyc("run", "-o", "x", "first.toy") == (2, "", "toyc: error: -o cannot go with --run\n")
    assert "cannot tell the language" in toyc("run", "notes.txt").stderr
