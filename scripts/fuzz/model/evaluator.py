"""Runs a tree. It gives up after a number of steps, which is why generated programs end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Final

from fuzz.model import numbers, tree
from fuzz.model.library import ROUTINES, Site, succeeded, unwrap
from fuzz.model.places import Place, element_of, field_of
from fuzz.model.showing import fill_hole
from fuzz.model.types import ACTOR, NUM, STRING, UNIT, Declaration, Type
from fuzz.model.values import ORDERS, Map, Object, Panic, Record, Unfit, equal, in_order, sliced

Cells = dict[str, list[Any]]
"""The variables in sight, each a list of one value. A scope or closure copies only the `dict`."""

_MOST_STEPS: Final = 8_000
_MOST_CALLS: Final = 25
_LONGEST: Final = 2000
"""Of a string or an array."""


class _Jump(Exception):
    def __init__(self, keyword: str, value: Any) -> None:
        self.keyword, self.value = keyword, value


class Evaluator:
    def __init__(self, functions: Iterable[tree.Function] = ()) -> None:
        self.output = bytearray()
        self.globals: Cells = {}
        self.functions: dict[tuple[Declaration | None, str], tree.Function] = {}
        self._steps = 0
        self._calls = 0
        self.define(functions)

    def define(self, functions: Iterable[tree.Function]) -> None:
        self.functions.update({(each.owner, each.name): each for each in functions})

    def run(self, statements: Iterable[tree.Stmt]) -> None:
        """Run top-level statements. Raises `Panic`, `Exit` or `Unfit`."""
        for statement in statements:
            self._execute(statement, self.globals)

    def call(self, function: tree.Function, *arguments: Any, number: Type = NUM) -> Any:
        """`number` is what the type parameter `NUM` stands for, as arithmetic must know that."""
        return self._enter(function, {NUM.name: [number]}, *arguments)

    def _enter(self, function: tree.Function | tree.Lambda, seen: Cells, *arguments: Any) -> Any:
        if self._calls == _MOST_CALLS:
            raise Unfit("calls nest too deep")
        self._calls += 1
        try:
            self._block(function.body, seen | _cells(function.parameters, arguments))
        except _Jump as jump:
            return jump.value
        finally:
            self._calls -= 1
        return ()

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unfit("too many steps")

    def own_text(self, value: Any) -> bytes | None:
        self._step()
        method = self.functions.get((getattr(value, "declaration", None), "to_string"))
        return self.call(method, value) if method else None

    # ---- Statements

    def _block(self, body: tree.Body, outer: Cells, last: tree.Expr | None = None) -> Any:
        cells = dict(outer)
        deferred = []
        try:
            for statement in body:
                if isinstance(statement, tree.Defer):
                    deferred.append(partial(self._block, statement.body, dict(cells)))
                else:
                    self._execute(statement, cells)
            value = self.evaluate(last, cells) if last else ()
        except _Jump as jump:
            value = jump
        for run in reversed(deferred):
            run()
        if isinstance(value, _Jump):
            raise value
        return value

    def _execute(self, statement: tree.Stmt, cells: Cells) -> None:
        self._step()
        try:
            match statement:
                case tree.Do(value):
                    self.evaluate(value, cells)
                case tree.Declare(binder, _, value):
                    _bind(binder, value and self.evaluate(value, cells), cells)
                case tree.Assign(tree.Aggregate() | tree.Name(_, "_") as target, _, value):
                    self._assign_parts(target, self.evaluate(value, cells), cells)
                case tree.Assign(target, "", value):
                    self._place(target, cells).write(self.evaluate(value, cells))
                case tree.Assign(target, operator, value):
                    place = self._place(target, cells)
                    old, operand = place.read(), self.evaluate(value, cells)
                    place.write(_operate(operator, _settled(target.type, cells), old, operand))
                case tree.Block(body):
                    self._block(body, cells)
                case tree.LetElse(pattern, value, otherwise):
                    inner = dict(cells)
                    if not _bind(pattern, self.evaluate(value, cells), inner):
                        self._block(otherwise, cells)
                    cells |= inner
                case tree.LocalFunction(name, value):
                    cells[name] = [None]
                    cells[name][0] = self.evaluate(value, cells)
                case tree.If(_, body, otherwise):
                    passed = self._passes(statement, inner := dict(cells))
                    self._block(*((body, inner) if passed else (otherwise, cells)))
                case tree.Jump(keyword, value):
                    raise _Jump(keyword, self.evaluate(value, cells) if value else ())
                case tree.While() | tree.ForRange() | tree.ForEach():
                    self._loop(statement, cells)
        except Panic as panic:
            panic.culprit = panic.culprit or statement
            raise

    def _assign_parts(self, target: tree.Expr, value: Any, cells: Cells) -> None:
        match target:
            case tree.Aggregate(_, targets):
                for each, part in zip(targets, value, strict=True):
                    self._assign_parts(each, part, cells)
            case tree.Name(_, "_"):
                pass
            case _:
                self._place(target, cells).write(value)

    def _passes(self, head: tree.If | tree.While, cells: Cells) -> bool:
        for test in (tree.Test(head.test, head.pattern), *head.joined):
            value = self.evaluate(test.value, cells)
            if not (_bind(test.pattern, value, cells) if test.pattern else value):
                return False
        return True

    def _loop(self, loop: tree.While | tree.ForRange | tree.ForEach, cells: Cells) -> None:
        for inner in self._turns(loop, cells):
            self._step()
            try:
                self._block(loop.body, inner)
            except _Jump as jump:
                if jump.keyword == "return":
                    raise
                if jump.keyword == "break":
                    return

    def _turns(self, loop: tree.Stmt, cells: Cells) -> Iterator[Cells]:
        match loop:
            case tree.While():
                while self._passes(loop, inner := dict(cells)):
                    yield inner
            case tree.ForRange(name, start, end, inclusive, step):
                first, last = self.evaluate(start, cells), self.evaluate(end, cells)
                stride = self.evaluate(step, cells) if step else 1
                if stride == 0:
                    raise Panic("zero step")
                for value in range(first, last + inclusive * (1 if stride > 0 else -1), stride):
                    yield cells | {name: [value]}
            case tree.ForEach(names, container):
                for pair in _pairs(walked := self.evaluate(container, cells)):
                    wanted = pair[: len(names)] if isinstance(walked, Map) else pair[-len(names) :]
                    yield cells | _cells(names, wanted)

    def _place(self, target: tree.Expr, cells: Cells) -> Place:
        match target:
            case tree.Index(_, of, index):
                return Place(self.evaluate(of, cells), self.evaluate(index, cells), target)
            case tree.Field(_, of, index) if of.type.kind == "class":
                return Place(self.evaluate(of, cells).fields, index, target)
            case tree.Field(_, of, index):
                outer = self._place(of, cells)
                return outer._replace(path=(*outer.path, index))
            case tree.Name():
                return Place(self._cell(target, cells), 0, target)
        raise Unfit("not a place")

    def _cell(self, variable: tree.Name, cells: Cells) -> list[Any]:
        if cell := cells.get(variable.name) or self.globals.get(variable.name):
            return cell
        if function := self.functions.get((None, variable.name)):
            return [partial(self.call, function)]
        if routine := ROUTINES.get(variable.name):
            first, result = routine.parameters[0], routine.result
            return [partial(routine.run, Site(result, first, self.own_text, self.output))]
        raise Panic(f"{variable.name} used before it is initialised", variable)

    # ---- Expressions

    def evaluate(self, expr: tree.Expr, cells: Cells) -> Any:
        self._step()
        try:
            value = self._value(expr, cells)
        except Panic as panic:
            panic.culprit = panic.culprit or expr
            raise
        if isinstance(value, bytes | list) and len(value) > _LONGEST:
            raise Unfit("too long a value")
        return value

    def _value(self, expr: tree.Expr, cells: Cells) -> Any:
        of = partial(self.evaluate, cells=cells)
        match expr:
            case tree.Name():
                return self._cell(expr, cells)[0]
            case tree.Literal(type, value):
                return numbers.converted(_settled(type, cells), value) if type == NUM else value
            case tree.Binary(_, "&&", left, right):
                return of(left) and of(right)
            case tree.Binary(_, "||", left, right):
                return of(left) or of(right)
            case tree.Binary(type, operator, left, right):
                return _operate(operator, _settled(type, cells), of(left), of(right))
            case tree.Index(_, container, index):
                return element_of(of(container), of(index))
            case tree.Field(_, whole, index):
                return field_of(of(whole), index)
            case tree.Unary(type, "-", operand):
                return numbers.negated(type, of(operand))
            case tree.Unary(type, operator, operand):
                return not of(operand) if operator == "!" else numbers.wrapped(type, ~of(operand))
            case tree.Convert(type, operand):
                return of(operand) if type == ACTOR else numbers.converted(type, of(operand))
            case tree.Choice(_, condition, yes, no):
                return of(yes if of(condition) else no)
            case tree.Aggregate(type, items):
                values = [of(item) for item in items]
                if type.kind == "map":
                    return Map(dict(zip(values[::2], values[1::2], strict=True)))
                return values if type.kind == "array" else tuple(values)
            case tree.Fill(_, item, count):
                if (length := of(count)) < 0:
                    raise Panic("negative length")
                return [of(item) for _ in range(length)]
            case tree.Slice(_, container, start, end):
                whole, first = of(container), of(start) if start else 0
                return sliced(whole, first, of(end) if end else len(whole))
            case tree.Format(_, holes):
                return b"".join(hole.before + self._fill(hole, cells) for hole in holes)
            case tree.Construct(_, _, arguments):
                return self._construct(expr, [of(each) for each in arguments])
            case tree.Call(_, callee, arguments, type_argument):
                generic = {"number": _settled(type_argument, cells)} if type_argument else {}
                return of(callee)(*[of(each) for each in arguments], **generic)
            case tree.MethodCall(_, receiver, method, arguments):
                values = [of(each) for each in (receiver, *arguments)]
                own = self.functions.get((values[0].declaration, method))
                if not (found := own or self.functions.get((ACTOR.declaration, method))):
                    raise Unfit("the method is yet to be written")
                return self.call(found, *values)
            case tree.LibraryCall(type, routine, arguments):
                first = arguments[0].type if arguments else UNIT
                site = Site(_settled(type, cells), first, self.own_text, self.output)
                result = ROUTINES[routine].run(site, *[of(each) for each in arguments])
                return () if result is None else result
            case tree.Lambda():
                return partial(self._enter, expr, dict(cells))
            case tree.Try(_, operand):
                if not succeeded(value := of(operand)) and self._calls:
                    raise _Jump("return", value)
                return unwrap(self.own_text, value)
            case tree.Match(_, subject, arms):
                return self._match(of(subject), arms, cells)
        raise TypeError(expr)

    def _fill(self, hole: tree.Hole, cells: Cells) -> bytes:
        value, width, precision = (
            self.evaluate(each, cells) if isinstance(each, tree.Expr) else each
            for each in (hole.value, hole.width, hole.precision)
        )
        if not 0 <= (precision or 0) <= _LONGEST or (width or 0) > _LONGEST:
            raise Unfit("too long a string, or a panic that has no culprit here")
        return fill_hole(hole, value, max(width or 0, 0), precision, self.own_text)

    def _construct(self, expr: tree.Construct, fields: list[Any]) -> Any:
        declaration = expr.type.declaration
        assert declaration
        if expr.named:
            fields = [fields[expr.named.index(index)] for index in range(len(fields))]
        if declaration.kind != "enum" and len(fields) < len(expr.type.fields):
            name = declaration.default
            fields.append(
                self.call(self.functions[None, name]) if name else declaration.literal_default
            )
        if declaration.kind == "class":
            return Object(declaration, fields)
        return Record(declaration, expr.case, tuple(fields))

    def _match(self, subject: Any, arms: tuple[tree.Arm, ...], cells: Cells) -> Any:
        for arm in arms:
            inner = dict(cells)
            if _bind(arm.pattern, subject, inner) and (
                arm.guard is None or self.evaluate(arm.guard, inner)
            ):
                return self._block(arm.body, inner, arm.value)
        raise Unfit("no arm fits")


def _cells(names: Iterable[str], values: Iterable[Any]) -> Cells:
    return {name: [value] for name, value in zip(names, values, strict=True)}


def _settled(type: Type, cells: Cells) -> Type:
    settled: Type = cells[NUM.name][0] if type == NUM else type
    return settled


def _operate(operator: str, result: Type, a: Any, b: Any) -> Any:
    if operator in ("==", "!="):
        return equal(a, b) == (operator == "==")
    if operator in ORDERS:
        return in_order(operator, a, b)
    if result != STRING:
        return numbers.binary(operator, result, a, b)
    if len(a + b) > _LONGEST:
        raise Unfit("too long a string")
    return a + b


def _pairs(container: Map | list[Any]) -> Iterator[tuple[Any, Any]]:
    if isinstance(container, list):
        yield from enumerate(container)
        return
    changes = container.changes
    for key in list(container.entries):
        yield key, container[key]
        if container.changes != changes:
            raise Panic("map changed during iteration")


def _bind(pattern: tree.Pattern, value: Any, cells: Cells) -> bool:
    """Whether the value fits the pattern, whose names are added to `cells`."""
    match pattern:
        case tree.Bind(name):
            cells[name] = [value]
            return True
        case tree.Between(low, high):
            return bool(low <= value <= high)
        case tree.Either(sides):
            return any(_bind(side, value, cells) for side in sides)
        case tree.Destructure(variant, parts):
            return (not variant or variant == value.case) and all(
                _bind(part, field_of(value, index), cells) for index, part in enumerate(parts)
            )
    raise TypeError(pattern)
