"""Help for an error with no sure cause, which shows TOY's form of what seems to be tried."""

from __future__ import annotations

from toyc.compiler.toy.syntax.mistakes.scene import Scene

_C_TYPES = {"int": "int", "float": "float", "double": "float", "bool": "bool", "string": "string"}


def hint(scene: Scene) -> str | None:
    return _form_of_statement(scene) or _form_of_expression(scene) or _form_of_item(scene)


def _form_of_statement(scene: Scene) -> str | None:
    head, found = scene.text(scene.first), scene.found.kind
    is_second = scene.index == scene.first + 1 and not scene.on_new_line
    if head == "for" and any(b.start == scene.first + 1 for b in scene.open_brackets):
        return "a loop is written `for i in 0..n { ... }` or `for x in items { ... }`"
    if is_second and head in ("print", "eprint", "write", "assert"):
        return f"a call needs parentheses: `{head}(...)`"
    if is_second and head in _C_TYPES and found == "NAME" and scene.kind(1) != "(":
        return f"a variable is declared as `var {scene.text(scene.index)}: {_C_TYPES[head]}`"
    if is_second and head == "loop":
        return "write `while true { ... }`"
    if is_second and head == "switch":
        return "write `match value { pattern => ..., }`"
    return None


def _form_of_expression(scene: Scene) -> str | None:
    found, expected = scene.found.kind, scene.expected
    after_operand, before_operand = "*" in expected, "!" in expected
    is_ternary = scene.kind(-1) == "?" and found not in (")", "]") and not scene.on_new_line
    if is_ternary or (found == "{" and "then" in expected):
        return "a choice between values is written `if condition then a else b`"
    if after_operand and "else" in expected:
        return "`if ... then` gives a value, so it needs an `else`; a statement's `if` has braces"
    if found == "{" and before_operand and scene.kind(-1) in (":=", "=", "(", ",", "return"):
        return "a map is written `[key: value]` or `[:]`, and an array `[a, b]`"
    if found == "{" and after_operand and scene.kind(1) == "NAME" and scene.kind(2) == ":":
        return "a struct or class is built by a call, as in `Point(x: 1, y: 2)`"
    if found in ("..", "..=") and after_operand:
        return "a range stands only in `for i in a..b`, and `a..b` in a slice"
    if found == "in" and after_operand:
        return "write `items.contains(x)`, or `entries.has(key)` for a map"
    if found == "as" and after_operand:
        return "a conversion is a call, as in `float(n)`"
    if (found == "." and scene.kind(1) == "INT") or (scene.kind(-2), scene.kind(-1)) == (
        "INT",
        ".",
    ):
        return "a float has a digit on each side of its point, as in `0.5` and `1.0`"
    return None


def _form_of_item(scene: Scene) -> str | None:
    if scene.expected == {":"} and scene.kind(-1) == "NAME" and scene.kind(-2) in ("(", ",", "{"):
        return "a parameter or a field has its type after its name, as in `count: int`"
    if scene.sequence.symbol == "function*" and (scene.kind(0), scene.kind(1)) == ("NAME", ":"):
        return "the fields come before the methods"
    return None
