"""Constructs from other languages that TOY lacks, or has in another form."""

from __future__ import annotations

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.toy.syntax.grammar import COMPARISONS
from toyc.compiler.toy.syntax.recovery.context import ErrorContext, Mistake, Repair
from toyc.compiler.toy.syntax.recovery.layout import ITEM_WORDS

_NOT_OPERANDS = {"if": "`if ... then`", "match": "a `match`", "fn": "a lambda"}
_TYPE_KINDS = ("NAME", ".", ",", ":", "+", "[", "]", "(", ")", "fn", "->")
_ANGLES = {"<": 1, ">": -1, ">=": -1, ">>": -2, ">>=": -2}


def doubled_sign(context: ErrorContext) -> Mistake | None:
    """`i++`, `i--` and `a ** b`, which the lexer takes as two signs."""
    for start in range(max(context.index - 2, context.first), context.index + 1):
        if not (
            context.text(start) == context.text(start + 1) != "" and context.touches(start + 1)
        ):
            continue
        sign, span = context.text(start), context.span(start, start + 2)
        if sign == "*" and start == context.index - 1:
            return Mistake(span, "there is no operator `**`", "write `math.pow(x, y)`, for floats")
        if sign in ("+", "-"):
            target = start + 2 if start == context.first else start - 1
            is_whole = context.tokens[target].kind == "NAME" and context.text(target - 1) != "."
            help = f"write `{context.text(target) if is_whole else 'x'} {sign}= 1;`"
            if is_whole:
                whole = context.span(min(start, target), max(start + 2, target + 1))
                help = Fix(help, Edit(f"{context.text(target)} {sign}= 1", whole))
            return Mistake(span, f"there is no operator `{span.text}`", help)
    return None


def angle_brackets(context: ErrorContext) -> Mistake | None:
    """`List<int>`. In an expression it passes for a comparison as far as the `>`."""
    in_type = context.found.kind == "<" and "[" in context.expected and "+" not in context.expected
    start = context.index if in_type else context.index - 2
    if start < 1 or context.text(start) != "<" or context.tokens[start - 1].kind != "NAME":
        return None
    if not in_type and not (context.touches(start) and context.kind(0) in (">", ">>")):
        return None
    depth = 0
    for end, token in enumerate(context.tokens[start:], start + 1):
        depth += _ANGLES.get(token.kind, 0)
        if depth <= 0:
            span = context.span(start, end)
            help = _generics_help(context.text(start - 1), span.text, in_type)
            repair = Repair(start, end, [":="] if token.kind.endswith("=") else [])
            message = "type arguments do not stand in `<` and `>`"
            if not in_type and context.tokens[end].kind == "NAME":
                return Mistake(span, message, "a variable is declared as in `var items: [int]`")
            return Mistake(span, message, help, repair)
        if token.kind not in (*_TYPE_KINDS, *_ANGLES):
            break
    return None


def _generics_help(name: str, arguments: str, in_type: bool) -> str:
    if not in_type:
        return "a call infers its type arguments; in a type, write them as in `Stack[int]`"
    is_alone = not arguments.endswith("=")  # The lexer may have joined one to the last `>`.
    square = " ".join(arguments.rstrip("=").replace("<", "[").replace(">", "]").split())
    help = f"write `{name}{square}`"
    if name in ("List", "Vec", "Array", "ArrayList", "list", "vector"):
        return f"{help}, or `{square}` for an array"
    if name in ("Map", "HashMap", "Dict", "Dictionary", "dict", "map"):
        return f"{help}, or `{square.replace(',', ':', 1)}` for a map"
    return Fix(help, Edit(square)) if is_alone else help


def before_operator(context: ErrorContext) -> Mistake | None:
    """`match ... { ... } + 1`."""
    inside = context.stack_before(context.index - 1)
    if context.kind(-1) != "}" or context.on_new_line or inside is None:
        return None
    brace = next(top for top in inside.downward() if top.symbol == "{")
    keyword = brace.below and brace.below.below
    if not keyword or keyword.symbol != "match":
        return None
    repair = Repair(keyword.start, context.index, ["NAME"])
    return _not_an_operand(context.tokens[keyword.start], repair) if context.works(repair) else None


def after_operator(context: ErrorContext) -> Mistake | None:
    """`1 + match ...`, unless that is the next statement after an unfinished one."""
    if context.found.kind not in _NOT_OPERANDS or "!" not in context.expected:
        return None
    indentation = context.layout.indentation
    if context.on_new_line and indentation(context.index) <= indentation(context.first):
        return None
    return _not_an_operand(context.found, None)


def _not_an_operand(keyword: Token, repair: Repair | None) -> Mistake:
    message = f"{_NOT_OPERANDS[keyword.kind]} cannot be an operand without parentheses"
    return Mistake(keyword.span, message, "put `(` before it and `)` after its end", repair)


def chained_comparison(context: ErrorContext) -> Mistake | None:
    if context.found.kind not in COMPARISONS or "&&" not in context.expected:
        return None
    help = "join two of them with `&&`, as in `a < b && b < c`"
    return Mistake(context.found.span, "comparisons do not chain", help, context.replacement("&&"))


def named_field(context: ErrorContext) -> Mistake | None:
    """`Point(x = 1)`."""
    if (
        context.found.kind not in ("=", ":=")
        or ":" not in context.expected
        or not context.open_brackets
    ):
        return None
    bracket = context.open_brackets[0]
    if bracket.symbol != "(" or not context.text(bracket.start - 1)[:1].isupper():
        return None
    message = f"expected `:`, found `{context.found.kind}`"
    help = "a field is named as in `Point(x: 1)`"
    return Mistake(context.found.span, message, help, context.replacement(":"), is_exact=True)


def guard(context: ErrorContext) -> Mistake | None:
    if context.text(context.index - 1) != "guard" or context.found.kind != "let":
        return None
    help = "write `let Some(x) := value else { return; };`"
    return Mistake(context.span(context.index - 1, context.index), "there is no `guard`", help)


def misplaced_item(context: ErrorContext) -> Mistake | None:
    word = context.found.kind
    if word == "pub" and context.sequence.symbol in ("field_comma*", "function*"):
        help = "delete it: the fields and methods of a `pub` type are all public"
        removal = context.replacement()
        return Mistake(context.found.span, "`pub` cannot stand here", help, removal, is_exact=True)
    if (
        word in ITEM_WORDS
        and context.first == context.index
        and context.sequence.symbol == "statement*"
    ):
        help = "move it to the top level of the file"
        return Mistake(context.found.span, f"`{word}` cannot stand inside a block", help)
    return None
