"""The code generator as a whole."""

import pytest
from support.programs import dump_text

import toyc
from toyc.backend.codegen import program
from toyc.backend.codegen.function import EMITTERS
from toyc.ir import opcodes as op


def test_every_opcode_has_an_emitter():
    assert set(op.BY_NAME.values()) - set(EMITTERS) == {op.PHI, op.JUMP, op.BRANCH, op.RETURN}


def test_a_value_too_large_is_an_error_at_its_line():
    doublings = "".join(f"let t{n + 1} := (t{n}, t{n});\n" for n in range(11))
    with pytest.raises(toyc.CompileError, match="too large") as caught:
        dump_text(f"let t0 := 1;\n{doublings}let _ := t11;", "llvm", opt_level=0)
    assert caught.value.diagnostics[-1].span.position.line <= 12


def test_the_runtime_is_out_of_an_externs_reach():
    with pytest.raises(toyc.CompileError, match="own runtime"):
        dump_text("extern def toy_allocate();", "llvm")


@pytest.mark.parametrize(("lines", "is_spared"), [(10, False), (100, True)])
def test_llvm_is_spared_an_enormous_function(lines, is_spared, monkeypatch):
    monkeypatch.setattr(program, "_LARGEST_TO_OPTIMISE", 50)
    assert ("optnone" in dump_text("print(1);" * lines, "llvm", opt_level=0)) == is_spared
