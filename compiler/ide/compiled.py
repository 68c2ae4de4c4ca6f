"""What the optimiser makes of a file that has no errors."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from toyc.compiler.driver.inspection import ShownStage, run_stages, show_functions
from toyc.compiler.driver.options import Options
from toyc.compiler.ide.outline import Symbol
from toyc.compiler.ide.project import Checked
from toyc.compiler.toy.lower import lower
from toyc.compiler.toy.typed.declarations import Function, Program
from toyc.compiler.toy.typed.index import Index
from toyc.ir.remarks import Remark, explain

LONGEST_AT_ONCE = 2000
"""In lines."""

_known: WeakKeyDictionary[Index, list[Remark]] = WeakKeyDictionary()


def kept_checks(program: Program) -> list[Remark]:
    """Those of the main file at -O2. A function that nothing calls is judged for any arguments."""
    if program.names not in _known:
        main = program.modules[-1]
        plain = [each for each in main.all_functions if each.make_body and not each.type_parameters]
        module = lower(program._replace(catalogue=None), also=plain)
        run_stages(module, "tac-opt", Options())
        checks = explain(module, ())
        _known[program.names] = [each for each in checks if each.position.file == main.source.name]
    return _known[program.names]


def checks_at(checked: Checked, line: int) -> list[str]:
    """Their names. A long program gets none, since optimising it would keep the editor waiting."""
    program = checked.program
    if not program or checked.has_errors:
        return []
    if sum(len(module.source.lines) for module in program.modules) > LONGEST_AT_ONCE:
        return []
    found = (each.message for each in kept_checks(program) if each.position.line == line)
    return [
        *dict.fromkeys(each.removeprefix("the ").removesuffix(" check remains") for each in found)
    ]


def function_at(program: Program, outline: list[Symbol], line: int) -> Function | None:
    """The `def` or test that has a line."""

    def has_line(symbol: Symbol) -> bool:
        source, start, end = symbol.span
        return source.locate(start)[0] <= line <= source.locate(end)[0]

    starts = {s.name_span.start for item in outline for s in (item, *item.members) if has_line(s)}
    own = (f for f in program.modules[-1].all_functions if f.has_body and not f.is_expression)
    return next((each for each in own if each.span.start in starts), None)


def show(program: Program, function: Function, stage: ShownStage, options: Options) -> str:
    """A generic function is shown once for each set of types that the program uses it with."""
    also = [] if function.type_parameters else [function]
    module, position = lower(program._replace(catalogue=None), also=also), function.span.position
    instances = [f for f in module.functions[1:] if f.position == position and not f.c_type]
    if not instances:
        return f"; `{function.name}` is generic, and nothing calls it\n"
    return show_functions(module, instances, stage, options)
