"""Lowering TOY text to verified TAC, in this process."""

from support.checking import check_text
from toyc.compiler.driver.threads import map_on_deep_stacks
from toyc.compiler.toy.lower import lower
from toyc.ir.verifier import verify


def lowered(text, path="main.toy"):
    checked = check_text(text, path)
    assert checked.errors == []
    [module] = map_on_deep_stacks(lower, [checked.program])
    verify(module)
    return module
