"""Lowering TOY text to verified TAC, in this process."""

from support.checking import check_text
from toyc.compiler.driver.threads import on_deep_stack
from toyc.compiler.toy.lower import lower
from toyc.ir.verifier import verify


def lowered(text, path="main.toy"):
    checked = check_text(text, path)
    assert checked.errors == []
    module = on_deep_stack(lambda: lower(checked.program))
    verify(module)
    return module
