"""Where control can go: what does not fall through, and which variables are assigned by then."""

from __future__ import annotations

from toyc.compiler.diagnostics import Note, Reporter
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.walk import Node, children, places

_LEAVING_BUILTINS = ("panic", "exit")


def diverges(node: Node) -> bool:
    """Whether control never comes out at the end of `node`. It looks inside no block."""
    match node:
        case tree.Constant() | tree.Read() | tree.Lambda():
            return False
        case tree.Block():
            return node.diverges
        case tree.Return() | tree.Break() | tree.Continue():
            return True
        case tree.BuiltinCall() if node.name in _LEAVING_BUILTINS:
            return True
        case tree.While():
            return node.diverges or diverges(node.condition)
        case tree.If():
            for condition, body in node.branches:
                if diverges(condition):
                    return True
                if not diverges(body):
                    return False
            return node.otherwise is not None and diverges(node.otherwise)
        case tree.Match():
            return diverges(node.subject) or False not in [diverges(a.body) for a in node.arms]
    # Not `any`: newer Pythons bound recursion through a built-in, whatever the recursion limit.
    return True in [diverges(part) for part in _always_run(node)]


def _always_run(node: Node) -> list[Node]:
    """The children that run whenever `node` does, for a node that makes no choice among them."""
    parts = children(node)
    if isinstance(node, (tree.Logical, tree.Repeat)):
        return parts[:1]
    return parts[:-1] if isinstance(node, (tree.ForRange, tree.ForEach)) else parts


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
        self._at_breaks: list[int] = []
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
                outside, self._unassigned = self._unassigned, 0
                self.visit(node.body)
                self._unassigned = outside
            case tree.If():
                self._if(node)
            case tree.Match():
                self._match(node)
            case tree.While() | tree.ForRange() | tree.ForEach():
                self._loop(node)
            case tree.Logical() | tree.Repeat():
                first, *others = children(node)
                self.visit(first)
                after_first = self._unassigned
                self._visit_all(others)
                self._unassigned = after_first
            case _:
                self._visit_all(children(node))
                if isinstance(node, tree.Break) and self._at_breaks:
                    self._at_breaks[-1] |= self._unassigned
                if isinstance(node, (tree.Return, tree.Break, tree.Continue)) or (
                    isinstance(node, tree.BuiltinCall) and node.name in _LEAVING_BUILTINS
                ):
                    self._unassigned = 0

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
        self._at_breaks.append(0 if only_by_break else self._unassigned)
        self.visit(node.body)
        self._unassigned = self._at_breaks.pop()
