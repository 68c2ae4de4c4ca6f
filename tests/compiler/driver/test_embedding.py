"""What a tool or a browser needs of the API: extensions of its own, and no threads or processes."""

import sys

import pytest
from support.command import execute

import toyc
from toyc.compiler.driver import steps
from toyc.compiler.driver.pipeline import FRONT_ENDS, FrontEnd, Stage
from toyc.ir import opcodes as op
from toyc.ir.builder import Builder
from toyc.ir.module import ENTRY_NAME, Module
from toyc.ir.passes.context import Pass
from toyc.ir.position import Position
from toyc.ir.types import UNIT
from toyc.ir.values import string


def test_a_registered_pass_has_a_name_and_a_place_but_only_in_its_own_options():
    registry, heard = toyc.Registry(), []

    class Listener(toyc.Observer):
        def timing(self, step, seconds):
            heard.append(step)

    registry.add_pass(Pass("mine", "", lambda module, context: None), after="unroll")
    toyc.dump(toyc.Text(""), "tac-opt", toyc.Options(registry=registry), Listener())
    assert heard[heard.index("pass unroll") + 1] == "pass mine"
    assert toyc.Options(registry=registry, passes=["mine"]).chosen_passes()[0].name == "mine"
    with pytest.raises(toyc.OptionError, match="unknown pass `mine`"):
        toyc.Options(passes=["mine"])


@pytest.mark.parametrize(("name", "after"), [("fold", None), ("mine", "absent")])
def test_a_name_that_is_taken_or_unknown_is_refused(name, after):
    with pytest.raises(toyc.OptionError):
        toyc.Registry().add_pass(Pass(name, "", lambda module, context: None), after)


@pytest.mark.parametrize("in_table", [False, True])
def test_an_added_front_end_is_never_served_from_the_cache(in_table, cache, capfd, monkeypatch):
    for word in ("one", "two"):

        def lower(source, context, word=word):
            module = Module()
            builder = Builder(module.add_function(ENTRY_NAME, UNIT, Position(source.name, 1, 1)))
            builder.emit(op.PRINT, string(word))
            builder.emit(op.RETURN)
            return module

        registry, front_end = (
            toyc.Registry(),
            FrontEnd([Stage("tac", lower, steps.show_tac)], "tac"),
        )
        if in_table:
            monkeypatch.setitem(FRONT_ENDS, ".say", front_end)
        else:
            registry.add_front_end(".say", front_end)
        toyc.run(toyc.Text("", "a.say"), options=toyc.Options(registry=registry))
    assert capfd.readouterr().out == "one\ntwo\n"


def test_checking_optimising_and_interpreting_need_no_thread_or_process():
    script = """if True:
        import sys, toyc
        def refuse(event, _):
            assert not event.startswith(("_thread.start", "subprocess.", "os.fork"))
        sys.addaudithook(refuse)
        program = toyc.Text("print(" + "(1 + " * 400 + "1" + ")" * 401 + ";")
        assert toyc.check(program) == []
        assert "401" in toyc.dump(program, "tac-opt")["tac-opt"]
        toyc.interpret(program)
        assert "llvmlite" not in sys.modules
    """
    assert execute(sys.executable, "-P", "-c", script) == (0, "401\n", "")
