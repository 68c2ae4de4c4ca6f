"""Constructs from other languages that TOY lacks, or has in another form."""

from __future__ import annotations

from toyc.compiler.parsing.tokens import Token
from toyc.compiler.toy.syntax.grammar import COMPARISONS
from toyc.compiler.toy.syntax.mistakes.layout import ITEM_WORDS
from toyc.compiler.toy.syntax.mistakes.scene import Mistake, Repair, Scene

_NOT_OPERANDS = {"if": "`if ... then`", "match": "a `match`", "fn": "a lambda"}
_TYPE_KINDS = ("NAME", ".", ",", ":", "+", "[", "]", "(", ")", "fn", "->")
_ANGLES = {"<": 1, ">": -1, ">=": -1, ">>": -2, ">>=": -2}


def doubled_sign(scene: Scene) -> Mistake | None:
    """`i++`, `i--` and `a ** b`, which the lexer takes as two signs."""
    for start in range(max(scene.index - 2, scene.first), scene.index + 1):
        if not (scene.text(start) == scene.text(start + 1) != "" and scene.touches(start + 1)):
            continue
        sign, span = scene.text(start), scene.span(start, start + 2)
        if sign == "*" and start == scene.index - 1:
            return Mistake(span, "there is no operator `**`", "write `math.pow(x, y)`, for floats")
        if sign in ("+", "-"):
            target = start + 2 if start == scene.first else start - 1
            is_whole = scene.tokens[target].kind == "NAME" and scene.text(target - 1) != "."
            help = f"write `{scene.text(target) if is_whole else 'x'} {sign}= 1;`"
            return Mistake(span, f"there is no operator `{span.text}`", help)
    return None


def angle_brackets(scene: Scene) -> Mistake | None:
    """`List<int>`. In an expression it passes for a comparison as far as the `>`."""
    in_type = scene.found.kind == "<" and "[" in scene.expected and "+" not in scene.expected
    start = scene.index if in_type else scene.index - 2
    if start < 1 or scene.text(start) != "<" or scene.tokens[start - 1].kind != "NAME":
        return None
    if not in_type and not (scene.touches(start) and scene.kind(0) in (">", ">>")):
        return None
    depth = 0
    for end, token in enumerate(scene.tokens[start:], start + 1):
        depth += _ANGLES.get(token.kind, 0)
        if depth <= 0:
            span = scene.span(start, end)
            help = _generics_help(scene.text(start - 1), span.text.rstrip("="), in_type)
            repair = Repair(start, end, [":="] if token.kind.endswith("=") else [])
            message = "type arguments do not stand in `<` and `>`"
            if not in_type and scene.tokens[end].kind == "NAME":
                return Mistake(span, message, "a variable is declared as in `var items: [int]`")
            return Mistake(span, message, help, repair)
        if token.kind not in (*_TYPE_KINDS, *_ANGLES):
            break
    return None


def _generics_help(name: str, arguments: str, in_type: bool) -> str:
    if not in_type:
        return "a call infers its type arguments; in a type, write them as in `Stack[int]`"
    square = " ".join(arguments.replace("<", "[").replace(">", "]").split())
    help = f"write `{name}{square}`"
    if name in ("List", "Vec", "Array", "ArrayList", "list", "vector"):
        return f"{help}, or `{square}` for an array"
    if name in ("Map", "HashMap", "Dict", "Dictionary", "dict", "map"):
        return f"{help}, or `{square.replace(',', ':', 1)}` for a map"
    return help


def before_operator(scene: Scene) -> Mistake | None:
    """`match ... { ... } + 1`."""
    inside = scene.stack_before(scene.index - 1)
    if scene.kind(-1) != "}" or scene.on_new_line or inside is None:
        return None
    brace = next(top for top in inside.downward() if top.symbol == "{")
    keyword = brace.below and brace.below.below
    if not keyword or keyword.symbol != "match":
        return None
    repair = Repair(keyword.start, scene.index, ["NAME"])
    return _not_an_operand(scene.tokens[keyword.start], repair) if scene.works(repair) else None


def after_operator(scene: Scene) -> Mistake | None:
    """`1 + match ...`, unless that is the next statement after an unfinished one."""
    if scene.found.kind not in _NOT_OPERANDS or "!" not in scene.expected:
        return None
    indentation = scene.layout.indentation
    if scene.on_new_line and indentation(scene.index) <= indentation(scene.first):
        return None
    return _not_an_operand(scene.found, None)


def _not_an_operand(keyword: Token, repair: Repair | None) -> Mistake:
    message = f"{_NOT_OPERANDS[keyword.kind]} cannot be an operand without parentheses"
    return Mistake(keyword.span, message, "put `(` before it and `)` after its end", repair)


def chained_comparison(scene: Scene) -> Mistake | None:
    if scene.found.kind not in COMPARISONS or "&&" not in scene.expected:
        return None
    help = "join two of them with `&&`, as in `a < b && b < c`"
    return Mistake(scene.found.span, "comparisons do not chain", help, scene.replacement("&&"))


def named_field(scene: Scene) -> Mistake | None:
    """`Point(x = 1)`."""
    if scene.found.kind not in ("=", ":=") or ":" not in scene.expected or not scene.open_brackets:
        return None
    bracket = scene.open_brackets[0]
    if bracket.symbol != "(" or not scene.text(bracket.start - 1)[:1].isupper():
        return None
    message = f"expected `:`, found `{scene.found.kind}`"
    help = "a field is named as in `Point(x: 1)`"
    return Mistake(scene.found.span, message, help, scene.replacement(":"))


def misplaced_item(scene: Scene) -> Mistake | None:
    word = scene.found.kind
    if word == "pub" and scene.sequence.symbol in ("field_comma*", "function*"):
        help = "delete it: the fields and methods of a `pub` type are all public"
        return Mistake(scene.found.span, "`pub` cannot stand here", help, scene.replacement())
    if word in ITEM_WORDS and scene.first == scene.index and scene.sequence.symbol == "statement*":
        help = "move it to the top level of the file"
        if word == "def":
            help += ", or write a lambda: `let name := fn(x: int) { ... };`"
        return Mistake(scene.found.span, f"`{word}` cannot stand inside a block", help)
    return None
