"""Words and symbols that TOY spells another way, and keywords that are misspelt or misused."""

from __future__ import annotations

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.suggest import nearest
from toyc.compiler.toy.syntax.lexer import KEYWORDS
from toyc.compiler.toy.syntax.recovery.context import ErrorContext, Mistake, Repair
from toyc.compiler.toy.syntax.recovery.wording import quoted

_SPELLINGS = (
    # What other languages write, what TOY does, and the help. The first row that works is taken.
    (("!==", "<>", "is not"), "!=", "write `!=` for unequal"),
    (("===", "is"), "==", "write `==` to compare"),
    (("=",), ":=", "write `:=` to assign"),
    (("=", ":="), "==", "write `==` to compare"),
    (("and",), "&&", "write `&&` for `and`"),
    (("or",), "||", "write `||` for `or`"),
    (("not",), "!", "write `!` for `not`"),
    (("elif", "elsif", "elseif"), "else if", "write `else if`"),
    (("fn", "fun", "func", "function"), "def", "a function with a name starts with `def`"),
    (("let mut",), "var", "write `var` for a variable that can be assigned"),
    (("const", "val"), "let", "write `let` for a variable that cannot be assigned"),
    (("import",), "use", "write `use` to load a module"),
    (("public",), "pub", "write `pub` to let other files use a name"),
    (("export",), "pub", "write `pub` to let other files use a name; C is given only `export def`"),
    (("::",), ".", "write `.` after a type or a module"),
    (("->", ":"), "=>", "write `=>` before the value of an arm or a lambda"),
    ((":", "=>"), "->", "write `->` before the type of a result"),
    ((";",), ",", "write `,` between fields, variants, arms and arguments"),
)
_LONGEST_SPELLING = 2
"""In tokens."""


def other_spelling(context: ErrorContext) -> Mistake | None:
    for spellings, meant, help in _SPELLINGS:
        for start in _suspects(context):
            for end in range(start + 1, min(start + _LONGEST_SPELLING + 1, len(context.tokens))):
                span = context.span(start, end)
                repair = Repair(start, end, meant.split())
                if span.text in spellings and _is_convincing(context, repair):
                    message = f"expected `{meant}`, found `{span.text}`"
                    return Mistake(span, message, help, repair, is_exact=True)
    return None


def _suspects(context: ErrorContext) -> list[int]:
    """A wrong word often passes for a name, so that the error shows only after it."""
    starts = dict.fromkeys((context.index - 1, context.index, context.index - 2, context.first))
    line = context.layout.line(context.index)
    return [i for i in starts if i >= context.first and context.layout.line(i) == line]


def _is_convincing(context: ErrorContext, repair: Repair) -> bool:
    if context.tokens[repair.start].kind != ";":
        return context.works(repair)
    # After an unclosed bracket, the next statement would pass for one more element.
    bracket = context.open_brackets[0] if context.open_brackets else None
    return (
        bracket is not None
        and (bracket.symbol == "{" or context.layout.is_closed(bracket.start, context.index))
        and context.works(repair, 2)
    )


def misspelt_keyword(context: ErrorContext) -> Mistake | None:
    for index in _suspects(context):
        token = context.tokens[index]
        keyword = nearest(token.span.text, KEYWORDS) if token.kind == "NAME" else None
        further = 2 if index == context.first else 4  # Inside a statement, a name is likelier.
        if keyword and context.works(repair := Repair(index, index + 1, [keyword]), further):
            message = f"unexpected {quoted(token.span.text)}"
            return Mistake(token.span, message, f"did you mean `{keyword}`?", repair, is_exact=True)
    return None


def keyword_as_name(context: ErrorContext) -> Mistake | None:
    word = context.found.kind
    repair = context.replacement("NAME")
    if word not in KEYWORDS or not context.works(repair, 2):
        return None
    if (word, context.kind(1)) == ("else", "=>"):
        help = "the arm for every other value is `_ => ...`"
        fix = Fix(help, Edit("_"))
        return Mistake(context.found.span, "expected a pattern, found `else`", fix, repair)
    # At the start of a line it more likely starts a statement, after one that is unfinished.
    if context.on_new_line and context.kind(1) in ("(", "[", "-", "{", ";"):
        return None
    message = f"`{word}` is a keyword, so it cannot be a name"
    return Mistake(context.found.span, message, f"choose another name, such as `{word}_`", repair)
