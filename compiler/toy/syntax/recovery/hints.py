"""Help for an error with no sure cause, which shows TOY's form of what seems to be tried."""

from __future__ import annotations

from toyc.compiler.toy.syntax.recovery.context import ErrorContext

_C_TYPES = {"int": "int", "float": "float", "double": "float", "bool": "bool", "string": "string"}
_LOOP = "a loop is written `for i in 0..n { ... }` or `for x in items { ... }`"
_CHOICE = "a choice between values is written `if condition then a else b`"
_LAMBDA = "a lambda is written `fn(x) => x + 1` or `fn(x) { return x + 1; }`"
_NO_EXCEPTIONS = "there are no exceptions: return a `Result`, or call `panic(message)`"
_IMPORT = "write `use math.{sqrt, pi};` for single names, or `use math;` and then `math.sqrt(x)`"
_LET_ELSE = "write `let Some(x) := value else { return; };`"
_DEFER = "`defer file.close();` runs when its block is left, by whatever way"
_ALIAS = "another name for a type is declared as in `type Row := [int];`"
_JOINED = "tests are joined by commas, as in `if let Some(x) := value, x > 0 { ... }`"

_AFTER_WORD = {
    # A keyword of another language passes for a name, so that the error is at the next token.
    "loop": "write `while true { ... }`",
    "do": "write `while true { ... }`, and leave it with `break`",
    "foreach": _LOOP,
    "switch": "write `match value { pattern => ..., }`",
    "case": "an arm is written `pattern => ...,`",
    "try": _NO_EXCEPTIONS,
    "throw": _NO_EXCEPTIONS,
    "raise": _NO_EXCEPTIONS,
    "impl": "methods stand inside the braces of their struct, class or enum",
    "from": _IMPORT,
    "guard": _LET_ELSE,
    "finally": _DEFER,
    "with": _DEFER,
    "using": _DEFER,
    "errdefer": _DEFER,
    "defer": "`defer` takes a call, an assignment or a block: write `defer { ... }`",
    "typedef": _ALIAS,
    "typealias": _ALIAS,
    "alias": _ALIAS,
    "test": 'a test is written `test "name" { ... }`',
    "new": "leave out `new`: a struct or class is built by a call, as in `Point(1, 2)`",
    "lambda": _LAMBDA,
}
_AFTER_OPERAND = {
    "..": "a range stands only in `for i in a..b`, and `a..b` in a slice",
    "...": "a range is `a..b`, or with its end `a..=b`; `...` ends only an extern's parameters",
    "..=": "a range stands only in `for i in a..=b`; a slice is `a..b`, without `b`",
    "in": "write `items.contains(x)`, or `entries.has(key)` for a map",
    "not": "write `!items.contains(x)`, or `!entries.has(key)` for a map",
    "as": "a conversion is a call, as in `float(n)`",
    "if": _CHOICE,
    "for": "build an array from another with `items.map(fn(x) => ...)` and `filter`",
    "=>": _LAMBDA,
    "where": _JOINED,
}
_IN_PATTERN = {
    "..": "a range in a pattern includes its end, and is written `1..=9`",
    "FLOAT": "a float is no pattern: use a guard, as in `x if x < 1.5`",
}


def hint(context: ErrorContext) -> str | None:
    forms = (_form_of_statement, _form_of_expression, _form_of_type, _form_of_item)
    return next(filter(None, (form(context) for form in forms)), None)


def _form_of_statement(context: ErrorContext) -> str | None:
    head, found = context.text(context.first), context.found.kind
    is_second = context.index == context.first + 1 and not context.on_new_line
    in_parentheses = any(bracket.start == context.first + 1 for bracket in context.open_brackets)
    if head in ("use", "import") and (found in ("*", "{", ",") or context.kind(-1) == ":"):
        return _IMPORT
    if head in ("if", "while") and found == "let":
        return _JOINED
    if head in ("let", "var") and context.kind(-1) == "else" and context.expected == {"{"}:
        return _LET_ELSE
    if head == "type" and found in ("struct", "{", "|", "NAME", "["):
        return f"{_ALIAS}; a new type is a `struct`, a `class` or an `enum`"
    if head == "for" and (in_parentheses or "in" in context.expected):
        return _LOOP
    if is_second and head in ("print", "eprint", "write", "assert"):
        return f"a call needs parentheses: `{head}(...)`"
    if is_second and found == "NAME" and context.kind(1) == "(" and head in (*_C_TYPES, "void"):
        return f"a function is declared as `def {context.text(context.index)}(n: int) -> int`"
    if is_second and found == "NAME" and head in _C_TYPES:
        return f"a variable is declared as `var {context.text(context.index)}: {_C_TYPES[head]}`"
    if (
        found == ","
        and ":=" in context.expected
        and context.sequence.symbol in ("item*", "statement*")
    ):
        return "several at once stand in parentheses, as in `(a, b) := (b, a);`"
    if (
        context.sequence.symbol == "arm*"
        and {"=>", "INT"} & context.expected
        and found in _IN_PATTERN
    ):
        return _IN_PATTERN[found]
    return _AFTER_WORD.get(context.text(context.index - 1))


def _form_of_expression(context: ErrorContext) -> str | None:
    found, before, expected = context.found.kind, context.kind(-1), context.expected
    after_operand, before_operand = "*" in expected, "!" in expected
    is_ternary = before == "?" and found not in (")", "]") and not context.on_new_line
    if is_ternary or (found == "{" and "then" in expected):
        return _CHOICE
    if found == "{" and before == "then":
        return "leave out `then`: a statement's `if` has only braces"
    if after_operand and "else" in expected and ";" not in expected:
        return "`if ... then` gives a value, so it needs an `else`; a statement's `if` has braces"
    if found == "{" and before_operand and before in (":=", "=", "(", ",", "return"):
        return "a map is written `[key: value]` or `[:]`, and an array `[a, b]`"
    if found == "{" and after_operand and context.kind(1) == "NAME" and context.kind(2) == ":":
        return "a struct or class is built by a call, as in `Point(x: 1, y: 2)`"
    if (before, found) in (("=>", "{"), ("(", "|"), (":=", "|")) or expected == {"{", "->", "=>"}:
        return _LAMBDA
    if found == ":" and ".." in expected and ("]" in expected or before == "["):
        return "a slice is written `items[start..end]`"
    if (found, context.kind(1)) == (".", "INT") or (context.kind(-2), before) == ("INT", "."):
        return "a float has a digit on each side of its point, as in `0.5` and `1.0`"
    return _AFTER_OPERAND.get(context.text(context.index)) if after_operand else None


def _form_of_type(context: ErrorContext) -> str | None:
    found, expected = context.found.kind, context.expected
    if "!" in expected or "*" in expected:
        return None
    if (context.kind(-1), found) == ("[", "]") or (found == ";" and {":", "]"} <= expected):
        return "the type of an array is written `[int]`, without a length"
    if found == "?":
        return "a value that may be missing has a type such as `Option[int]`"
    return None


def _form_of_item(context: ErrorContext) -> str | None:
    found, text = context.found.kind, context.text(context.index)
    if (
        context.expected == {":"}
        and context.kind(-1) == "NAME"
        and context.kind(-2) in ("(", ",", "{")
    ):
        return "a parameter or a field has its type after its name, as in `count: int`"
    if context.sequence.symbol == "function*" and (found, context.kind(1)) == ("NAME", ":"):
        return "the fields come before the methods"
    if context.sequence.symbol == "field_comma*" and found in ("var", "let"):
        return f"a field has no `{found}`: write `count: int,`"
    if found in ("=", ":=") and context.text(context.first) == "def" and ")" in context.expected:
        return "a parameter has no default value; only a field may have one"
    if found == "&" and "self" in context.expected and "!" not in context.expected:
        return "write plain `self`: a class is shared, and a struct is copied"
    if text in ("extends", "implements"):
        return "there is no inheritance; a type declares an interface as in `class Cat: Named`"
    return None
