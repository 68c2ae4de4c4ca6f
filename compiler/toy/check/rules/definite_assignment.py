"""Which variables every path has assigned, by the time that they are read or captured."""

from __future__ import annotations

from typing import TypeAlias

from toyc.compiler.diagnostics import Note, Reporter
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.rules.flow import LEAVING_BUILTINS, always_run
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.walk import Node, children, places

_Jumps: TypeAlias = dict[type[tree.Statement], int]
"""For `Break`, `Continue` and `Return`, what is unassigned at any such jump out of a stretch."""


def check_assignments(report: Reporter, body: tree.Block) -> None:
    """Report each variable that is read or captured where some path has not assigned it."""
    _Assignments(report).visit(body)


class _Assignments:
    """One pass is enough, since a later turn of a loop has only assigned more than the first."""

    def __init__(self, report: Reporter) -> None:
        self._report = report
        self._bits: dict[Variable, int] = {}
        self._unassigned = 0
        """A bit for each variable that some path to here has not assigned. Paths join by `|`, so
        where no path leads this is 0."""
        self._jumps: _Jumps = {}
        """Those out of the innermost loop's body, lambda, or stretch after a `defer`."""
        self._reported: set[Variable] = set()

    def visit(self, node: Node) -> None:
        match node:
            case tree.Read():
                self._use(node.variable, node.span, "read")
            case tree.Declare(binder=tree.Bind(variable), value=None):
                self._unassigned |= self._bits.setdefault(variable, 1 << len(self._bits))
            case tree.Assign():
                self._assign(node)
            case tree.Lambda():
                for variable in node.captures:
                    self._use(variable, node.span, "captured")
                outside = self._unassigned, self._jumps
                self._unassigned, self._jumps = 0, {}
                self.visit(node.body)
                self._unassigned, self._jumps = outside
            case tree.Block():
                self._block(node)
            case tree.If():
                self._if(node)
            case tree.Match():
                self._match(node)
            case tree.While() | tree.ForRange() | tree.ForEach():
                self._loop(node)
            case _:
                self._visit_all(certain := always_run(node))
                after_certain = self._unassigned
                self._visit_all(children(node)[len(certain) :])
                self._unassigned = after_certain
                if isinstance(node, (tree.Return, tree.Break, tree.Continue)):
                    self._jump(type(node), self._unassigned)
                    self._unassigned = 0
                elif isinstance(node, tree.Try) and node.returns:
                    self._jump(tree.Return, self._unassigned)
                elif isinstance(node, tree.BuiltinCall) and node.name in LEAVING_BUILTINS:
                    self._unassigned = 0

    def _jump(self, kind: type[tree.Statement], unassigned: int) -> None:
        self._jumps[kind] = self._jumps.get(kind, 0) | unassigned

    def _block(self, node: tree.Block) -> None:
        """A `defer` is looked at once, for all the ways out of its block together."""
        deferred = []
        for part in children(node):
            if isinstance(part, tree.Defer):
                deferred.append((part.body, self._jumps))
                self._jumps = {}
            else:
                self.visit(part)
        for body, outer_jumps in reversed(deferred):
            at_end, jumps, self._jumps = self._unassigned, self._jumps, outer_jumps
            for unassigned in jumps.values():
                self._unassigned |= unassigned
            self.visit(body)
            for kind, unassigned in jumps.items():
                self._jump(kind, unassigned & self._unassigned)
            self._unassigned &= at_end

    def _visit_all(self, nodes: list[Node]) -> None:
        for node in nodes:
            self.visit(node)

    def _use(self, variable: Variable, span: Span, how: str) -> None:
        if self._unassigned & self._bits.get(variable, 0) and variable not in self._reported:
            self._reported.add(variable)
            self._report.error(
                span,
                f"`{variable.name}` is {how} here, but some path has not assigned it",
                "give it a value where it is declared, or on every path",
                [Note(variable.span, "it is declared here without a value")],
            )

    def _assign(self, node: tree.Assign) -> None:
        targets = places(node.target)
        if len(targets) == 1 and not isinstance(targets[0], tree.Read):
            self._visit_all(children(node))
        else:
            self.visit(node.value)
            for place in targets:
                if isinstance(place, tree.Read):
                    self._unassigned &= ~self._bits.get(place.variable, 0)
                else:
                    self.visit(place)
        if node.target is None and node.value.type is ERROR:
            self._unassigned = 0  # The target was in error, and might have been any variable.

    def _if(self, node: tree.If) -> None:
        after = 0
        for condition, body in node.branches:
            self.visit(condition)
            if_false = self._unassigned
            self.visit(body)
            after |= self._unassigned
            self._unassigned = if_false
        if node.otherwise:
            self.visit(node.otherwise)
        self._unassigned |= after

    def _match(self, node: tree.Match) -> None:
        self.visit(node.subject)
        before, after = self._unassigned, 0
        for _, guard, body in node.arms:
            self._unassigned = before
            self._visit_all([guard, body] if guard else [body])
            after |= self._unassigned
        self._unassigned = after

    def _loop(self, node: tree.While | tree.ForRange | tree.ForEach) -> None:
        self._visit_all(children(node)[:-1])
        only_by_break = isinstance(node, tree.While) and tree.is_always_true(node.condition)
        outer_jumps = self._jumps
        self._jumps = {tree.Break: 0 if only_by_break else self._unassigned}
        self.visit(node.body)
        jumps, self._jumps = self._jumps, outer_jumps
        self._jump(tree.Return, jumps.get(tree.Return, 0))
        self._unassigned = jumps[tree.Break]
