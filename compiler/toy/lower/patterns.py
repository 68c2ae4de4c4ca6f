"""Lowers `match`, `if let` and binders to tests and branches.

The method is a backtracking automaton. Neighbouring arms that all test one value against variants
or constants form a run; in a run each distinct test is made once, and the arms that share it are
then matched together. If none fits, the next run is tried. No arm is ever copied, so the code is
as long as the patterns are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from toyc.compiler.source import Span
from toyc.compiler.toy.lower import conditionals, expressions, places, statements
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.unhandled import unhandled
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Block
from toyc.ir.values import TRUE, Const, Value, Var

Subject: TypeAlias = "Value | list[Subject]"
"""What is matched. A tuple that is written out is kept as its elements, and not built."""

Failure: TypeAlias = Block | None
"""Where to go if nothing fits. None if something must fit, so that the last test is needless."""


class _Row:
    """An arm, as what is still to be tested and what is then to be bound."""

    def __init__(
        self, scope: Span, finish: Callable[[Failure], None], is_option: bool = False
    ) -> None:
        self.scope = scope
        self.is_option = is_option
        """A side of `|`. The sides share their variables, so none may write one before it fits."""
        self.finish = finish
        """Lowers what follows a match: the guard, which may yet fail, and the body."""
        self.tests: list[tuple[Subject, tree.Pattern]] = []
        self.bindings: list[tuple[source.Variable, Subject]] = []

    def case_of(self, subject: Subject) -> int | None:
        """Which of `tests` compares the subject with one variant or constant."""
        for index, (tested, pattern) in enumerate(self.tests):
            if tested is subject and isinstance(pattern, tree.VariantPattern | tree.Equals):
                return index
        return None


def match_(fb: FunctionBuilder, node: tree.Match, deliver: statements.Deliver) -> None:
    guards_assign = any(arm.guard and fb.unit.effects.may_assign(arm.guard) for arm in node.arms)
    subject = _evaluate(fb, node.subject, guards_assign)
    done = fb.block("done")

    def finish(arm: tree.Arm, failure: Failure) -> None:
        # A guard with nowhere to fail to is in an arm that is never reached.
        if arm.guard and failure:
            conditionals.require(fb, arm.guard, arm.body, "then", failure)
        deliver(fb, arm.body)
        fb.builder.jump(done)

    rows = [_Row(arm.body.span, partial(finish, arm)) for arm in node.arms]
    fb.at(node.span)
    _spread(fb, subject, rows, [arm.pattern for arm in node.arms])
    _choose(fb, rows, None)
    fb.builder.enter(done)
    fb.at(node.span)


def require_match(
    fb: FunctionBuilder,
    subject: tree.Expression,
    pattern: tree.Pattern,
    scope: Span,
    otherwise: Block,
) -> None:
    """Go on where the subject fits the pattern."""
    _match_one(fb, pattern, _evaluate(fb, subject, False), scope, otherwise)


def bind(fb: FunctionBuilder, binder: tree.Pattern, value: Value, scope: Span) -> None:
    _match_one(fb, binder, value, scope, None)


def home(fb: FunctionBuilder, pattern: tree.Pattern, scope: Span) -> Var | None:
    """If the pattern is just a name, the variable into which its subject may be computed."""
    if isinstance(pattern, tree.Bind):
        return places.plain_home(fb, pattern.variable, scope)
    return None


# ---- Subjects


def _evaluate(fb: FunctionBuilder, node: tree.Expression, must_keep: bool) -> Subject:
    if isinstance(node, tree.MakeTuple) and node.elements:
        parts = expressions.values(fb, node.elements)
        return [fb.snapshot(part) if must_keep else part for part in parts]
    whole = expressions.value(fb, node)
    return fb.snapshot(whole) if must_keep else whole


def element(fb: FunctionBuilder, whole: Subject, index: int, into: Var | None = None) -> Subject:
    if isinstance(whole, list):
        return whole[index]
    return fb.builder.emit(op.GET, whole, path=(index,), into=into)


def built(fb: FunctionBuilder, subject: Subject) -> Value:
    if isinstance(subject, list):
        return fb.builder.emit(op.TUPLE, *(built(fb, part) for part in subject))
    return subject


# ---- Adding patterns to rows


def _spread(
    fb: FunctionBuilder, subject: Subject, rows: Sequence[_Row], column: Sequence[tree.Pattern]
) -> None:
    """Give each row its pattern for one subject. Tuples are taken apart once for all rows."""
    tuple_rows, tuples = [], []
    for row, pattern in zip(rows, column, strict=True):
        match pattern:
            case tree.Wildcard():
                pass
            case tree.Bind(variable):
                row.bindings.append((variable, subject))
            case tree.TuplePattern(elements):
                tuple_rows.append(row)
                tuples.append(elements)
            case _:
                row.tests.append((subject, pattern))
    _spread_parts(fb, partial(element, fb, subject), tuple_rows, tuples)


def _spread_parts(
    fb: FunctionBuilder,
    extract: Callable[[int, Var | None], Subject],
    rows: Sequence[_Row],
    parts: Sequence[Sequence[tree.Pattern]],
) -> None:
    owns_variables = len(rows) == 1 and not rows[0].is_option
    for index, column in enumerate(zip(*parts, strict=True)):
        if not all(isinstance(pattern, tree.Wildcard) for pattern in column):
            into = home(fb, column[0], rows[0].scope) if owns_variables else None
            _spread(fb, extract(index, into), rows, column)


# ---- Testing


def _match_one(
    fb: FunctionBuilder, pattern: tree.Pattern, subject: Subject, scope: Span, failure: Failure
) -> None:
    row = _Row(scope, lambda _: None)
    _spread(fb, subject, [row], [pattern])
    _try_row(fb, row, failure)


def _choose(fb: FunctionBuilder, rows: Sequence[_Row], failure: Failure) -> None:
    """Finish the first row that fits."""
    builder = fb.builder
    for run in _runs(rows):
        is_last = run[-1] is rows[-1]
        otherwise = failure if is_last else fb.block("otherwise")
        if len(run) == 1:
            _try_row(fb, run[0], otherwise)
        else:
            _switch(fb, run, otherwise)
        if otherwise and not is_last:
            builder.enter(otherwise)
        if not builder.reachable:
            return


def _runs(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    start = 0
    while start < len(rows):
        first, end = rows[start], start + 1
        if first.tests and first.case_of(subject := first.tests[0][0]) == 0:
            while end < len(rows) and rows[end].case_of(subject) is not None:
                end += 1
        yield rows[start:end]
        start = end


def _switch(fb: FunctionBuilder, run: Sequence[_Row], failure: Failure) -> None:
    """Rows with different cases exclude each other, so they may be regrouped by case."""
    subject = run[0].tests[0][0]
    groups: dict[object, tuple[list[_Row], list[tree.Pattern]]] = {}
    for row in run:
        _, pattern = row.tests.pop(row.case_of(subject) or 0)
        assert isinstance(pattern, tree.VariantPattern | tree.Equals)
        case = pattern.value if isinstance(pattern, tree.Equals) else pattern.variant
        rows, column = groups.setdefault(case, ([], []))
        rows.append(row)
        column.append(pattern)
    value = built(fb, subject)
    *earlier, (last_rows, last_column) = groups.values()
    for rows, column in earlier:
        otherwise = fb.block("otherwise")
        _enter_case(fb, value, rows, column, otherwise)
        _choose(fb, rows, failure)
        fb.builder.enter(otherwise)
    covers_all = len(groups) == _number_of_cases(value.type)
    _enter_case(fb, value, last_rows, last_column, None if covers_all else failure)
    _choose(fb, last_rows, failure)


def _number_of_cases(type: tac.Type) -> int | None:
    if isinstance(type, tac.EnumType):
        return len(type.variants)
    return 2 if type == tac.BOOL else None


def _try_row(fb: FunctionBuilder, row: _Row, failure: Failure) -> None:
    # Entering a variant adds the tests of its payload to the list as it is walked.
    for subject, pattern in row.tests:
        match pattern:
            case tree.Alternatives(options):
                _try_options(fb, subject, options, row.scope, failure)
            case tree.InRange():
                _test_range(fb, built(fb, subject), pattern, failure)
            case tree.VariantPattern() | tree.Equals():
                _enter_case(fb, built(fb, subject), [row], [pattern], failure)
            case _:
                raise unhandled(pattern)
    for variable, subject in row.bindings:
        places.define(fb, variable, built(fb, subject), row.scope)
    row.finish(failure)


def _enter_case(
    fb: FunctionBuilder,
    value: Value,
    rows: Sequence[_Row],
    column: Sequence[tree.Pattern],
    otherwise: Failure,
) -> None:
    """Go on where the value is the variant or constant that each pattern of the column names."""
    first = column[0]
    builder = fb.at(first.span)
    if isinstance(first, tree.Equals):
        if otherwise:
            wanted = Const(value.type, first.value)
            fits = value if wanted == TRUE else builder.emit(op.EQ, value, wanted)
            builder.go_on_if(fits, "case", otherwise)
        return
    assert isinstance(first, tree.VariantPattern) and isinstance(value.type, tac.EnumType)
    variant = value.type.variants[first.variant.index]
    if otherwise:
        builder.go_on_if(builder.emit(op.IS, value, subject=variant), variant.name, otherwise)

    def payload(index: int, into: Var | None) -> Value:
        return builder.emit(op.PAYLOAD, value, subject=variant, path=(index,), into=into)

    payloads = [each.payload for each in column if isinstance(each, tree.VariantPattern)]
    _spread_parts(fb, payload, rows, payloads)


def _test_range(fb: FunctionBuilder, value: Value, pattern: tree.InRange, failure: Failure) -> None:
    if failure:
        builder = fb.at(pattern.span)
        for opcode, end, label in ((op.GE, pattern.low, "and"), (op.LE, pattern.high, "case")):
            builder.go_on_if(builder.emit(opcode, value, Const(value.type, end)), label, failure)


def _try_options(
    fb: FunctionBuilder,
    subject: Subject,
    options: Sequence[tree.Pattern],
    scope: Span,
    failure: Failure,
) -> None:
    """The sides of `|` are a match of their own, so a failed guard does not come back to them."""
    matched = fb.block("matched")
    rows = [_Row(scope, lambda _: fb.builder.jump(matched), is_option=True) for _ in options]
    _spread(fb, subject, rows, options)
    _choose(fb, rows, failure)
    fb.builder.enter(matched)
