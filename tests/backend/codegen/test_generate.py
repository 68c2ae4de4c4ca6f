"""The code generator as a whole."""

import re
import sys

import pytest
from support.command import execute
from support.programs import dump_text

import toyc
from toyc.backend.codegen import c_calls
from toyc.backend.codegen.function import EMITTERS
from toyc.backend.plan import effort
from toyc.ir import opcodes as op


def test_every_opcode_has_an_emitter():
    without = set(op.BY_NAME.values()) - {*EMITTERS, *c_calls.EMITTERS}
    assert without == {op.PHI, op.JUMP, op.BRANCH, op.RETURN}


@pytest.mark.parametrize(("lines", "is_spared"), [(10, False), (100, True)])
def test_llvm_is_spared_an_enormous_function_and_the_user_is_told(lines, is_spared, monkeypatch):
    class Listener(toyc.Observer):
        def diagnostic(self, diagnostic):
            heard.append((diagnostic.span.position.line, diagnostic.message))

    heard = []
    monkeypatch.setattr(effort, "LARGEST_TO_OPTIMISE", 50)
    program = toyc.Text(f"f();\ndef f() {{ {'print(1);' * lines} }}")
    assert ("optnone" in toyc.dump(program, "llvm", observer=Listener())["llvm"]) == is_spared
    assert heard == [(2, "`f` is too large to optimise fully, so it may run slowly")] * is_spared


def test_llvm_may_inline_only_short_stretches_of_a_chain():
    links = "".join(f"def f{n}(x: int) -> int {{ return f{n + 1}(x) + 1; }}" for n in range(36))
    text = dump_text(
        f"{links} def f36(x: int) -> int {{ return x; }} print(f0(1));", "llvm", passes=[]
    )
    assert len(re.findall(r"^define .* noinline", text, re.M)) == 4


def test_a_frame_probes_the_stack_and_can_be_walked_where_the_system_does_so():
    def attributes(target):
        text = dump_text(
            "let n := 1; let f := fn() => n; print(f());", "llvm", targets=[target], opt_level=0
        )
        heads = re.findall(r"^define .*", text, re.M)
        return {
            word
            for word in ("probe-stack", "uwtable", "frame-pointer")
            if all(word in head for head in heads)
        }

    assert attributes("x86_64-linux-gnu") == {"probe-stack"}
    assert attributes("x86_64-windows-gnu") == {"uwtable"}
    assert attributes("aarch64-macos") == {"probe-stack", "uwtable", "frame-pointer"}


def test_llvmlites_table_of_escapes_is_whole_before_any_thread_can_read_it():
    script = "import toyc.backend.codegen, llvmlite.ir.values as values;"
    script += "print(len(*values._escape_string.__defaults__))"
    assert execute(sys.executable, "-P", "-c", script) == (0, "256\n", "")
