"""Outside code may call an exported function, so no pass may take its own callers for all."""

import pytest
from support.optimising import optimised
from support.programs import dump_text

from toyc.ir.analysis.calls import recursive_functions
from toyc.ir.analysis.frequency import Frequency
from toyc.ir.passes.pipeline import FULL_ORDER
from toyc.ir.text.parser import parse_verified
from toyc.ir.text.printer import print_module

pytestmark = pytest.mark.parametrize("export", ["", "export "])

UNCALLED = """
{export}func @f() {{
entry:
    return
}}
func @start() {{
entry:
    return
}}
"""

GIVEN_ONLY_SMALL_NUMBERS = """
{export}func @f(x: int) -> int {{
entry:
    y = mul x, x
    return y
}}
func @start() {{
entry:
    y = call @f, 3
    print y
    return
}}
"""

CALLED_ONLY_AFTER_INITIALISATION = """
global @g: int
{export}func @f() {{
entry:
    check_init @g
    return
}}
func @start() {{
entry:
    init_global @g, 1
    call @f
    return
}}
"""

CALLED_BACK = """
global @g: int
extern @c()
{export}func @f() {{
entry:
    store_global @g, 2
    call_c @c
    return
}}
func @start() {{
entry:
    init_global @g, 1
    before = load_global @g
    call_c @c
    after = load_global @g
    print before, after
    return
}}
"""


def after(text, export, passes):
    return print_module(optimised(text.format(export=export), passes), positions=False)


def test_it_is_a_root_and_its_text_says_so(export):
    assert ("export func @f" in after(UNCALLED, export, FULL_ORDER)) == bool(export)


def test_its_arguments_may_be_anything(export):
    assert ("mul_unchecked" in after(GIVEN_ONLY_SMALL_NUMBERS, export, ["ranges"])) != bool(export)


def test_it_may_run_before_a_global_is_set(export):
    text = after(CALLED_ONLY_AFTER_INITIALISATION, export, ["globals"])
    assert ("check_init" in text) == bool(export)


def test_c_may_call_it_and_so_change_a_global(export):
    assert ("after = load_global" in after(CALLED_BACK, export, ["reuse"])) == bool(export)


def test_it_may_run_often_and_recur_through_c(export):
    module = parse_verified(CALLED_BACK.format(export=export), "test.tac")
    function = module.functions[0]
    assert (function in recursive_functions(module)) == bool(export)
    assert bool(Frequency(module).repeated_blocks(function)) == bool(export)


def test_c_is_given_a_way_in(export):
    text = dump_text(GIVEN_ONLY_SMALL_NUMBERS.format(export=export), "llvm", "t.tac", passes=[])
    assert ("define i64 @f(" in text) == bool(export)
