"""What the layout needs to know from the syntax tree. A word is named by its offset."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from toyc.compiler.formatter.words import COMMENT, Word
from toyc.compiler.toy.syntax import ast


class Outline:
    def __init__(self, file: ast.File, words: list[Word]) -> None:
        self._code = [word.offset for word in words if word.kind != COMMENT]
        self.members: set[int] = set()
        """Where a statement, an item, a field, a variant or an arm starts."""
        self.owners: dict[int, int] = {}
        """For a `}`, the start of the construct that it belongs to."""
        self.aligned: dict[int, int] = {}
        """For an `else` or a part of an or-pattern, the word that it may stand under."""
        self.lists: set[int] = set()
        """The closing brackets of the lists that tokens alone do not show to be lists."""
        self.arms_in_braces: set[int] = set()
        """The `}` of each `match` whose last arm is a block, and so is right with no comma too."""
        waiting: list[ast.Node] = [file]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.FormatString):
                continue
            self._note(node)
            for child in ast.children(node):
                if isinstance(child, ast.Block | ast.ArmBlock) and not _holds_statements(node):
                    self.owners[child.span.end - 1] = node.span.start
                waiting.append(child)

    def _note(self, node: ast.Node) -> None:
        closer = node.span.end - 1
        match node:
            case ast.File(_, items):
                self.members.update(item.span.start for item in items)
            case ast.Block() | ast.ArmBlock():
                self._braces(node, list(ast.children(node)))
            case ast.Interface():
                self._braces(node, node.methods)
            case ast.Record(fields=parts) | ast.Enum(variants=parts):
                self._braces(node, [*parts, *node.functions])
                if not node.functions:
                    self.lists.add(closer)
            case ast.Match(arms=arms):
                self._braces(node, arms)
                ends_in_block = arms and isinstance(arms[-1].body, ast.ArmBlock)
                (self.arms_in_braces if ends_in_block else self.lists).add(closer)
            case ast.Use(names=[_, *_] as names):
                self.members.update(name.span.start for name in names)
                self.lists.add(self._code[bisect_left(self._code, closer) - 1])
            case ast.ArrayLiteral() | ast.MapLiteral(entries=[_, *_]):
                self.lists.add(closer)
            case ast.If(_, [*parts]) | ast.Conditional(_, [*parts]):
                for part in parts if node.otherwise else parts[:-1]:
                    self._align_after(part, node)
            case ast.OrPattern(_, alternatives):
                for before, after in pairwise(alternatives):
                    self._align_after(before, node)
                    self.aligned[after.span.start] = node.span.start

    def _braces(self, node: ast.Node, members: Sequence[ast.Node]) -> None:
        self.owners.setdefault(node.span.end - 1, node.span.start)
        self.members.update(member.span.start for member in members)

    def _align_after(self, part: ast.Node, whole: ast.Node) -> None:
        self.aligned[self._code[bisect_left(self._code, part.span.end)]] = whole.span.start


def _holds_statements(node: ast.Node) -> bool:
    return isinstance(node, ast.File | ast.Block | ast.ArmBlock)
