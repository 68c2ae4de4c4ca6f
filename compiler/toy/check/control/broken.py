"""Statements with syntax errors. Whatever one might have done is given the benefit of the doubt."""

from __future__ import annotations

from toyc.compiler.toy.check.context import Context, broken
from toyc.compiler.toy.check.infer.unification import poison
from toyc.compiler.toy.check.resolve.namespace import Binding, perhaps_declared
from toyc.compiler.toy.check.values import names
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import possible_names
from toyc.compiler.toy.typed import tree


def check_broken(cx: Context, node: ast.Broken) -> tree.Statement:
    cx.is_broken = True
    for name in possible_names(node.span.text):
        if isinstance(symbol := names.find(cx, name), Binding):
            poison(symbol.variable.type)
    if not cx.scopes.is_outermost:  # The file's own names were entered with its items.
        for name in perhaps_declared(node, lambda name: names.find(cx, name) is not None):
            cx.scopes.hide(name)
    return tree.Assign(None, broken(node.span), span=node.span)
