"""Running a grammar's tables over tokens.

PLY's own loop knows no spans, and cannot try out a repair and take it back. So there are two small
loops here: `build` makes the tree of a right program quickly, and `step` moves a stack that is
never changed in place, for a front end to explore a wrong one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from toyc.compiler.parsing.grammar import Grammar
from toyc.compiler.parsing.tables import ACCEPT, load_tables
from toyc.compiler.parsing.tokens import BROKEN, Token
from toyc.compiler.source import Span


class Stack(NamedTuple):
    """The top of a parser's stack: a token's kind or a rule's name, and the state after it."""

    symbol: str
    state: int
    start: int
    """The index of the symbol's first token."""
    below: Stack | None

    def downward(self) -> Iterator[Stack]:
        top: Stack | None = self
        while top is not None:
            yield top
            top = top.below


EMPTY_STACK = Stack("", 0, 0, None)


class LrParser:
    def __init__(self, grammar: Grammar) -> None:
        self._productions = grammar.productions
        self._actions, self._gotos = load_tables(grammar)
        self._climb = cache(self._after_passing_on)

    def build(self, tokens: Sequence[Token]) -> object | None:
        """The value of the start rule, or None if the tokens do not fit the grammar."""
        actions, climb = self._actions, self._climb
        productions = [(p.name, len(p.symbols), p.arguments, p.build) for p in self._productions]
        source = tokens[0].span.source
        states = [0]
        values: list[object] = []
        starts: list[int] = []
        end = 0
        for token in tokens:
            kind = token.kind
            while (action := actions[states[-1]].get(kind)) is not None and action < 0:
                name, length, arguments, build = productions[~action]
                if length == 1 and arguments == (0,):  # Most are, and change only the top.
                    if build:
                        span = Span(source, starts[-1], max(starts[-1], end))
                        values[-1] = build(span, values[-1])
                    states[-1] = climb(states[-2], name, kind)
                    continue
                base = len(values) - length
                start = starts[base] if length else token.span.start
                parts = [*values[base:], None]  # `ABSENT` picks the last.
                given = map(parts.__getitem__, arguments)
                span = Span(source, start, max(start, end))
                values[base:] = (build(span, *given) if build else next(given),)
                starts[base:] = (start,)
                states[base + 1 :] = (climb(states[base], name, kind),)
            if action is None:
                break
            if action == ACCEPT:
                return values[0]
            _, start, end = token.span
            states.append(action)
            values.append(token.value if kind.isupper() else token)
            starts.append(start)
        return None

    def _after_passing_on(self, below: int, name: str, kind: str) -> int:
        """The state after a rule, and after those that then only pass its value on.

        An operand climbs a dozen of them, one for each level of operators.
        """
        state = self._gotos[below][name]
        while (action := self._actions[state].get(kind, ACCEPT)) < 0:
            name, symbols, _, build = self._productions[~action]
            if build or len(symbols) != 1:
                break
            state = self._gotos[below][name]
        return state

    def step(self, stack: Stack, kind: str, index: int) -> Stack | None:
        """The stack after token `index`, if its kind may come next. Finished rules are reduced."""
        while (action := self._actions[stack.state].get(kind)) is not None and action < 0:
            stack = self._reduce(stack, action, index)
        if action is None:
            return None
        if action == ACCEPT:
            return stack
        return self.settle(Stack(kind, action, index, stack), index + 1)

    def steps(self, stack: Stack, kinds: Iterable[str], index: int) -> Stack | None:
        """The stack after several tokens that are imagined at `index`."""
        for kind in kinds:
            if (after := self.step(stack, kind, index)) is None:
                return None
            stack = after
        return stack

    def settle(self, stack: Stack, next_index: int) -> Stack:
        """Make the reductions that do not depend on the next token."""
        while action := self._sole_reductions[stack.state]:
            stack = self._reduce(stack, action, next_index)
        return stack

    def expected(self, stack: Stack) -> set[str]:
        """Exactly the kinds that may come next. A row of an LALR table holds more."""
        expected = set()
        pending = [(stack, list(self._actions[stack.state]))]
        while pending:
            stack, kinds = pending.pop()
            row = self._actions[stack.state]
            by_reduction: dict[int, list[str]] = {}
            for kind in filter(row.__contains__, kinds):
                if row[kind] < 0:
                    by_reduction.setdefault(row[kind], []).append(kind)
                else:
                    expected.add(kind)
            pending += [(self._reduce(stack, r, 0), same) for r, same in by_reduction.items()]
        return expected - {BROKEN}

    @cached_property
    def _sole_reductions(self) -> list[int | None]:
        choices = (set(row.values()) for row in self._actions)
        return [min(row) if len(row) == 1 and min(row) < 0 else None for row in choices]

    def _reduce(self, stack: Stack, action: int, next_index: int) -> Stack:
        production = self._productions[~action]
        start = next_index
        for _ in production.symbols:
            assert stack.below is not None
            start, stack = stack.start, stack.below
        return Stack(production.name, self._gotos[stack.state][production.name], start, stack)
