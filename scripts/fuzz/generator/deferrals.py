"""`defer`: anywhere that an effect may stand, and in functions with every way out of a block."""

from __future__ import annotations

from dataclasses import replace

from fuzz.generator import expressions, functions, statements
from fuzz.generator.constants import binary, maybe_hidden, number, printed
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.types import INT, OPTION, Type, function_of


def simple(scope: Scope) -> tree.Body | None:
    """The model runs a program's top level bit by bit, so there it stands in a block."""
    if not scope.has("defer") or scope.nesting > 3:
        return None
    make = statements.block if scope.chance(0.3) else statements.effect
    deferred = tree.Defer(make(scope.deferred()))
    return (deferred,) if scope.nesting else (tree.Block((deferred,)),)


def statement(scope: Scope) -> tree.Body:
    """A local function whose argument picks a way out, called once for each."""
    held = scope.pick_type()
    result = OPTION(held)
    inner = replace(scope.inner().inner(), result=result, in_loop=False)
    way = tree.Name(INT, inner.declare(INT))
    value = expressions.make(inner, held, 0)
    kept = tree.Name(held, inner.declare(held, mutable=True))
    ways = _Ways(way, kept)
    body = (
        tree.Declare(tree.Bind(kept.name), held, value, mutable=True, annotated=True),
        *ways.block(inner, depth=scope.random.randint(1, 2)),
        tree.Jump("return", _some(kept)),
    )
    callee = tree.Name(function_of(INT, result), scope.new_name(functions.PRIVATE))
    turn = tree.Name(INT, scope.new_name("turn"))
    call = printed(tree.Call(result, callee, (turn,)))
    end = maybe_hidden(scope, number(ways.count), 0.7)
    declared = tree.LocalFunction(callee.name, tree.Lambda(callee.type, (way.name,), body))
    return (tree.Block((declared, tree.ForRange(turn.name, number(0), end, True, None, (call,)))),)


def _some(value: tree.Expr) -> tree.Expr:
    return tree.Construct(OPTION(value.type), "Some", (value,))


class _Ways:
    def __init__(self, way: tree.Expr, kept: tree.Name) -> None:
        self._way, self._kept = way, kept
        self.count = 0

    def block(self, scope: Scope, depth: int) -> tree.Body:
        parts: list[tree.Stmt] = []
        for _ in range(scope.random.randint(1, 2)):
            parts += self._defer(scope, depth)
            parts += self._inner(scope, depth - 1) if depth and scope.chance(0.6) else ()
            parts += self._leave(scope)
        return tuple(parts)

    def _defer(self, scope: Scope, depth: int) -> tree.Body:
        inner, kept = scope.deferred(), self._kept
        if depth and scope.chance(0.2):
            return (tree.Defer(self._inner(inner, 0)),)
        if scope.chance(0.4):
            return (tree.Defer((tree.Assign(kept, "", expressions.make(inner, kept.type, 0)),)),)
        return (tree.Defer((printed(number(self.count), kept),)),)

    def _inner(self, scope: Scope, depth: int) -> tree.Body:
        if scope.chance(0.6):
            body = self.block(scope.loop_body(), depth)
            return (tree.ForRange("_", number(0), number(2), False, None, body),)
        if scope.chance(0.5):
            arm = tree.Arm(tree.Bind(), None, self.block(scope.inner(), depth), self._kept)
            return (printed(tree.Match(self._kept.type, number(0), (arm,))),)
        # Only the way to the block's end assigns this one.
        late = tree.Name(self._kept.type, scope.new_name("late"))
        block = tree.Block((*self.block(scope.inner(), depth), tree.Assign(late, "", self._kept)))
        return tree.Declare(tree.Bind(late.name), late.type, None, True, True), block, printed(late)

    def _leave(self, scope: Scope) -> tree.Body:
        is_taken = binary("==", self._way, number(self.count))
        self.count += 1
        if scope.result and scope.chance(0.25):
            return (tree.Do(tree.Try(INT, _none_if(is_taken, OPTION(INT)))),)
        if scope.result and scope.chance(0.3):
            return (tree.If(is_taken, (tree.Jump("return", _some(self._kept)),)),)
        return (tree.If(is_taken, statements.jump(scope)),)


def _none_if(test: tree.Expr, type: Type) -> tree.Expr:
    return tree.Choice(type, test, tree.Construct(type, "None", ()), _some(number(1)))
