"""Changes to a TOY program, as edits of its text that follow its syntax tree."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Final

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.parsing.tree import fields
from toyc.compiler.reducer.search import runs
from toyc.compiler.reducer.text import Change, without_lines, without_words
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse

_PLAIN_VALUES: Final = ("0", "1", '""', "[]", "0.0", "true", "false")

_Edit = tuple[int, int, str]
"""A start, an end, and the text to put there."""


def changes(text: str) -> Iterator[Change]:
    """The boldest first. Many give no valid program."""
    source, report = Source(text, ""), Reporter()
    tokens = tokenize(source, report)
    file = parse(source, tokens, report)
    if report.error_count:
        yield from without_lines(text)
        yield from without_words(text)
        return
    comments = [(each.start, each.end, "") for token in tokens for each in token.comments]
    yield partial(_edited, text, comments)
    nodes: list[ast.Node] = [file]
    for node in nodes:  # which grows meanwhile
        nodes += ast.children(node)
    for propose in (_removals, _unwrappings, _simplifications):
        yield from (partial(_edited, text, [edit]) for node in nodes for edit in propose(node))
    for propose_several in (_without_parameters, _without_variables, _without_functions):
        yield from (partial(_edited, text, edits) for edits in propose_several(nodes))


def _edited(text: str, edits: list[_Edit]) -> str | None:
    end_of_free = len(text)
    for start, end, new in sorted(edits, reverse=True):
        if end > end_of_free:
            return None
        text, end_of_free = text[:start] + new + text[end:], start
    return "".join(f"{line.rstrip()}\n" for line in text.split("\n") if line.strip())


def _removals(node: ast.Node) -> Iterator[_Edit]:
    for _, held in fields(node):
        if isinstance(held, list):
            yield from (_removal(held, run) for run in runs(len(held)))
    if isinstance(node, ast.If) and node.otherwise:
        yield node.branches[-1].span.end, node.span.end, ""


def _removal(items: list[ast.Node], run: slice) -> _Edit:
    """It takes a separator too."""
    first, last = items[run.start].span, items[run.stop - 1].span
    if run.stop < len(items):
        return first.start, items[run.stop].span.start, ""
    if run.start:
        return items[run.start - 1].span.end, last.end, ""
    return first.start, last.end + last.source.text.startswith(",", last.end), ""


def _unwrappings(node: ast.Node) -> Iterator[_Edit]:
    """A statement gives way to those of a block in it."""
    inner: list[object] = []
    match node:
        case ast.If():
            inner = [*(branch.body for branch in node.branches), node.otherwise]
        case ast.While() | ast.For() | ast.Defer() | ast.Function():
            inner = [node.body]
        case ast.ExprStmt(value=ast.Match(arms=arms)):
            inner = [arm.body for arm in arms]
        case ast.Block():
            inner = [node]
    for block in inner:
        if isinstance(block, ast.Block | ast.ArmBlock):
            yield _replacement(node.span, block.span.text[1:-1])
    if isinstance(node, ast.Declaration | ast.Assign | ast.Return) and node.value:
        end = ";" if node.span.text.endswith(";") else ""
        yield _replacement(node.span, node.value.span.text + end)


def _simplifications(node: ast.Node) -> Iterator[_Edit]:
    """An expression gives way to a plain value, or to one inside it."""
    is_call = isinstance(node, ast.Call)
    for role, child in _expressions_in(node):
        if not (role in ("name", "binder", "target") or (is_call and role == "callee")):
            yield from (_replacement(child.span, value) for value in _PLAIN_VALUES)
            yield from (_replacement(child.span, each.span.text) for each in _operands(child))


def _expressions_in(node: ast.Node) -> Iterator[tuple[str, ast.Node]]:
    for role, held in fields(node):
        for each in held if isinstance(held, list) else [held]:
            if isinstance(each, ast.Expr):
                yield role, each


def _operands(node: ast.Node) -> Iterator[ast.Node]:
    for child in ast.children(node):
        yield from [child] if isinstance(child, ast.Expr) else _operands(child)


def _without_parameters(nodes: list[ast.Node]) -> Iterator[list[_Edit]]:
    """A parameter or a field goes, with its argument in each call of that name."""
    calls = _calls_by_name(nodes)
    for node in nodes:
        if not isinstance(node, ast.Signature | ast.Record):
            continue
        declared: list[ast.Node] = [
            *(node.parameters if isinstance(node, ast.Signature) else node.fields)
        ]
        for index in range(len(declared)):
            edits = [_removal(declared, slice(index, index + 1))]
            for call in calls.get(node.name.text, ()):
                # Counted from the end, since a method's call has no argument for `self`.
                if (at := index - len(declared) + len(call.arguments)) >= 0:
                    edits.append(_removal([*call.arguments], slice(at, at + 1)))
            yield edits


def _without_variables(nodes: list[ast.Node]) -> Iterator[list[_Edit]]:
    """A variable's first value stands wherever its name did."""
    uses: dict[str, list[Span]] = {}
    for node in nodes:
        if isinstance(node, ast.Name):
            uses.setdefault(node.text, []).append(node.span)
    for node in nodes:
        if isinstance(node, ast.Declaration) and isinstance(node.binder, ast.Name) and node.value:
            later = (each for each in uses[node.binder.text] if each.start >= node.span.end)
            value = node.value.span.text
            yield [_replacement(node.span, ""), *(_replacement(each, value) for each in later)]


def _without_functions(nodes: list[ast.Node]) -> Iterator[list[_Edit]]:
    """A function's statements stand in its place, and what it returns in place of each call."""
    calls = _calls_by_name(nodes)
    for node in nodes:
        if isinstance(node, ast.Function) and isinstance(node.body, ast.Block):
            body, result = node.body.span, "()"
            match node.body.statements:
                case [*_, ast.Return(value=value) as last] if value:
                    body, result = body._replace(end=last.span.start + 1), value.span.text
            text = body.text[1:-1]
            uses = calls.get(node.signature.name.text, ())
            yield [_replacement(node.span, text), *(_replacement(c.span, result) for c in uses)]


def _calls_by_name(nodes: list[ast.Node]) -> dict[str, list[ast.Call]]:
    calls: dict[str, list[ast.Call]] = {}
    for node in nodes:
        if isinstance(node, ast.Call):
            name = node.callee.name if isinstance(node.callee, ast.Member) else node.callee
            calls.setdefault(name.span.text, []).append(node)
    return calls


def _replacement(span: Span, text: str) -> _Edit:
    return span.start, span.end, text
