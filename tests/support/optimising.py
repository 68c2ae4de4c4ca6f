"""Running TAC passes in the tests' own process."""

from support.tac import verified
from toyc.ir.analysis.cfg import reverse_postorder
from toyc.ir.passes.pipeline import PASSES, run_passes
from toyc.ir.passes.ssa import construct_ssa
from toyc.ir.verifier import verify


def optimised(text, names, remarks=None):
    """The module after some passes, each of which must leave it as the next expects it."""
    module = verified(text)

    def check(*_):
        verify(module, ssa=True)
        for function in module.functions:
            assert len(reverse_postorder(function)) == len(function.blocks)

    construct_ssa(module)
    check()
    run_passes(module, [PASSES[name] for name in names], check, remarks)
    return module
