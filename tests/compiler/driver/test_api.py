"""The Python API."""

import pytest
from support.command import execute

import toyc
from toyc.ir.passes.context import Pass, each_function
from toyc.ir.passes.pipeline import PASSES


class Recorder(toyc.Observer):
    def __init__(self):
        self.heard = []

    def diagnostic(self, diagnostic):
        self.heard.append(diagnostic)


def test_every_public_name_exists():
    assert all(getattr(toyc, name) for name in toyc.__all__)
    assert not hasattr(toyc, "absent")


def test_build_says_what_it_wrote(folder):
    [built] = toyc.build("first.toy")
    assert (built.ok, built.bytes) == (True, (folder / "first").stat().st_size)
    assert execute(built.output.absolute()).stdout == "2\n"


@pytest.mark.parametrize("how", [toyc.run, toyc.interpret])
def test_running_gives_the_status(how, capfd):
    assert how(toyc.Text("use os; print(os.args()); exit(3);"), ["a"]) == 3
    assert capfd.readouterr() == ('["a"]\n', "")


def test_check_gives_warnings():
    assert [found.severity for found in toyc.check(toyc.Text("4 + 2;"))] == ["warning"]


def test_errors_are_raised_and_heard_once_and_never_printed(folder, capfd):
    recorder = Recorder()
    with pytest.raises(toyc.CompileError) as caught:
        toyc.build(toyc.Text("4 + 2;\nprint(a);\nprint(b);"), observer=recorder)
    assert recorder.heard == caught.value.diagnostics
    assert [d.span.position.line for d in recorder.heard if d.severity == "error"] == [2, 3]
    assert capfd.readouterr() == ("", "")


def test_a_users_own_pass_runs(folder):
    seen = []
    mine = Pass(
        "mine", "notes names", each_function(lambda function, _: seen.append(function.name))
    )
    toyc.dump("first.toy", "tac-opt", toyc.Options(passes=["fold", mine], dump_after=["mine"]))
    assert "start" in seen


def test_verify_each_names_the_built_in_pass_that_broke_the_tac(folder, monkeypatch):
    broken = Pass("vandal", "", lambda module, _: module.entry.blocks[0].instrs.pop())
    monkeypatch.setitem(PASSES, "vandal", broken)
    with pytest.raises(toyc.InternalError, match="vandal"):
        toyc.dump("first.toy", "tac-opt", toyc.Options(passes=[broken], verify_each=True))


@pytest.mark.parametrize("wrong", [{"targets": "all"}, {"emit": "exe"}, {"codegen": "gcc"}])
def test_wrong_options_are_refused_when_made(wrong):
    with pytest.raises(toyc.OptionError):
        toyc.Options(**wrong)
