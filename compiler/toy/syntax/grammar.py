"""TOY's grammar, and the node that each rule builds. `parsing.grammar` explains the notation.

Two forms are for the standard library alone, and the checker refuses them elsewhere: a type on
`self`, and an extern with type parameters.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from toyc.compiler.parsing.grammar import Grammar
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.literals import Spec

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
OPERATOR_LEVELS = {
    "disjunction": ("||",),
    "conjunction": ("&&",),
    "comparison": COMPARISONS,
    "bit_or": ("|",),
    "bit_xor": ("^",),
    "bit_and": ("&",),
    "shift": ("<<", ">>"),
    "sum": ("+", "-"),
    "product": ("*", "/", "%"),
}
"""The binary operators, loosest first."""
ASSIGNMENTS = (":=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")

_Part = TypeVar("_Part", bound=ast.Node)


def toy_grammar() -> Grammar:
    grammar = Grammar(start="file")
    for add_rules in (_items, _types, _statements, _expressions, _operands, _patterns):
        add_rules(grammar)
    return grammar


def _items(grammar: Grammar) -> None:
    rule, either = grammar.rule, grammar.either
    rule("file: item*", ast.File)
    either("item", "definition statement")
    rule("item: 'use' name/'.' ['as' name] ';'", lambda s, path, name: ast.Use(s, path, name, []))
    rule("item: 'use' name/'.' '.' '{' imported,+ '}' ';'", lambda s, p, n: ast.Use(s, p, None, n))
    rule("imported: name ['as' name]", ast.ImportedName)
    rule("item: 'test' string ['panics' string] block", ast.TestBlock)
    for public in ("definition", "function", "declaration"):
        rule(f"item: 'pub' {public}", _published)
    either("definition", "extern record enum interface")
    rule("definition: 'type' name generics ':=' type ';'", ast.Alias)

    rule("function: signature block", ast.Function)
    rule("definition: 'export' function", _exported)
    rule("extern: 'extern' signature ['as' string] ';'", ast.Extern)
    rule("extern: 'extern' record", _laid_out_as_in_c)
    rule("signature: 'def' name generics '(' parameter,* ')' ['->' type]", _signature)
    rule("parameter: '...'", ast.Dots)
    rule("parameter: name ':' type", ast.Parameter)
    rule("parameter: self [':' type]", ast.Parameter)
    rule("generics: ['[' type_parameter,+ ']']", lambda _, parameters: parameters or [])
    rule("type_parameter: name [':' path/'+']", lambda s, n, b: ast.TypeParameter(s, n, b or []))

    rule(
        "record: is_class name generics interfaces '{' field_comma* [field] function* '}'", _record
    )
    rule("is_class: 'struct'", lambda _: False)
    rule("is_class: 'class'", lambda _: True)
    rule("interfaces: [':' path,+]", lambda _, paths: paths or [])
    rule("field_comma: field ','")
    rule("field: name ':' type [':=' expr]", ast.Field)

    rule("enum: 'enum' name generics interfaces '{' variant,+ function* '}'", ast.Enum)
    rule("variant: name ['(' type,+ ')']", lambda s, name, types: ast.Variant(s, name, types or []))

    rule("interface: 'interface' name '{' promise* '}'", ast.Interface)
    rule("promise: signature ';'")
    rule("promise: function")

    rule("name: NAME", ast.Name)
    rule("self: 'self'", lambda span: ast.Name(span, "self"))


def _types(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("path: [name '.'] name", lambda span, module, name: ast.NamedType(span, module, name, []))
    rule("type: path")
    rule("type: path '[' type,+ ']'", lambda s, p, types: ast.NamedType(s, p.module, p.name, types))
    rule("type: '[' type ']'", ast.ArrayType)
    rule("type: '[' type ':' type ']'", ast.MapType)
    rule("type: '(' type,* ')'", _unless_single(ast.TupleType))
    rule("type: 'fn' '(' type,* ')' ['->' type]", ast.FunctionType)


def _statements(grammar: Grammar) -> None:
    rule, either = grammar.rule, grammar.either
    rule("block: '{' statement* '}'", ast.Block)
    either("statement", "declaration block if function")
    rule("statement: simple_statement")
    rule("simple_statement: expr ';'", ast.ExprStmt)
    rule("simple_statement: match", ast.ExprStmt)
    rule("simple_statement: assignment ';'")
    rule("statement: 'defer' simple_statement", ast.Defer)
    rule("statement: 'defer' block", ast.Defer)
    rule("statement: BROKEN", lambda span, _: ast.Broken(span))
    rule("statement: jump ';'")
    rule("statement: 'while' test block", ast.While)
    rule("statement: @'for' binder [',' binder] 'in' source block", _for)

    # No lookahead tells a binder from a pattern, so both are read as patterns.
    rule("declaration: is_mutable pattern [':' type] [':=' expr] ';'", _declaration)
    rule("declaration: is_mutable pattern [':' type] ':=' expr 'else' block ';'", ast.LetElse)
    rule("is_mutable: 'var'", lambda _: True)
    rule("is_mutable: 'let'", lambda _: False)
    rule("binder: name")
    rule("binder: '(' binder,+ ')'", _unless_single(ast.TupleBinder))

    for operator in ASSIGNMENTS:
        rule(f"assignment: expr @'{operator}' expr", _assignment)
    rule("jump: 'return' [expr]", ast.Return)
    rule("jump: 'break'", ast.Break)
    rule("jump: 'continue'", ast.Continue)

    rule("if: branch/'else' ['else' block]", ast.If)
    rule("branch: 'if' test block", ast.Branch)
    rule("test: one_test/','", _unless_single(ast.JoinedTests))
    rule("one_test: expr")
    rule("one_test: 'let' pattern ':=' expr", ast.LetTest)

    rule("source: expr")
    rule("source: expr @'..' expr ['by' expr]", _range)
    rule("source: expr @'..=' expr ['by' expr]", _range)


def _expressions(grammar: Grammar) -> None:
    rule, either = grammar.rule, grammar.either
    either("expr", "plain match")
    either("plain", "disjunction lambda")
    rule("plain: choice/'else' 'else' otherwise", ast.Conditional)
    either("otherwise", "disjunction lambda match")
    rule("choice: 'if' expr 'then' expr", ast.Choice)

    rule("lambda: 'fn' '(' lambda_parameter,* ')' ['->' type] '=>' expr", ast.Lambda)
    rule("lambda: 'fn' '(' lambda_parameter,* ')' ['->' type] block", ast.Lambda)
    rule("lambda_parameter: binder [':' type]", ast.LambdaParameter)

    rule("match: @'match' expr '{' arm* [bare_arm] '}'", _match)
    rule("arm: bare_arm ','")
    rule("arm: pattern ['if' expr] '=>' arm_block [',']", ast.Arm)
    rule("bare_arm: pattern ['if' expr] '=>' arm_body", ast.Arm)
    either("arm_body", "expr assignment jump")
    rule("arm_block: '{' statement* [plain] '}'", _arm_block)

    levels = list(OPERATOR_LEVELS)
    for level, tighter in zip(levels, [*levels[1:], "operand"], strict=True):
        left = tighter if level == "comparison" else level  # Comparisons do not chain.
        rule(f"{level}: {tighter}")
        for operator in OPERATOR_LEVELS[level]:
            rule(f"{level}: {left} @'{operator}' {tighter}", _binary)


def _operands(grammar: Grammar) -> None:
    rule, either = grammar.rule, grammar.either
    rule("operand: postfix")
    rule("operand: '-' operand", _negation)
    rule("operand: '!' operand", lambda span, operand: ast.Unary(span, "!", operand))
    rule("operand: '~' operand", lambda span, operand: ast.Unary(span, "~", operand))

    rule("postfix: postfix '(' argument,* ')'", ast.Call)
    rule("postfix: postfix @'[' expr ']'", lambda s, base, at, i: ast.Index(s, base, i, at.span))
    rule("postfix: postfix @'[' [expr] '..' [expr] ']'", _slice)
    rule("postfix: postfix '.' name", ast.Member)
    rule("postfix: postfix '.' int", lambda s, base, n: ast.TupleField(s, base, n.value, n.span))
    rule("postfix: postfix @'?'", lambda span, operand, mark: ast.Try(span, operand, mark.span))
    rule("argument: [name ':'] expr", ast.Argument)

    either("postfix", "name self int byte string bool")
    rule("postfix: FLOAT", ast.FloatLiteral)
    rule("postfix: FSTRING_START part* FSTRING_END", lambda s, _, p, __: ast.FormatString(s, p))
    rule("postfix: '(' expr,* ')'", _parentheses)
    rule("postfix: '[' expr,* ']'", ast.ArrayLiteral)
    rule("postfix: '[' expr ';' expr ']'", ast.ArrayRepeat)
    rule("postfix: '[' entry,+ ']'", ast.MapLiteral)
    rule("postfix: '[' ':' ']'", lambda span: ast.MapLiteral(span, []))
    rule("entry: expr ':' expr", ast.MapEntry)

    rule("int: INT", ast.IntLiteral)
    rule("byte: BYTE", ast.ByteLiteral)
    rule("string: STRING", ast.StringLiteral)
    rule("bool: 'true'", lambda span: ast.BoolLiteral(span, True))
    rule("bool: 'false'", lambda span: ast.BoolLiteral(span, False))
    rule("part: TEXT", ast.StringLiteral)
    rule("part: HOLE_START expr [spec] HOLE_END", lambda s, _, e, spec, __: ast.Hole(s, e, spec))
    rule("spec: SPEC spec_hole*", _spec)
    rule("spec_hole: HOLE_START expr HOLE_END SPEC", lambda _, __, value, *___: value)


def _patterns(grammar: Grammar) -> None:
    rule, either = grammar.rule, grammar.either
    rule("pattern: simple/'|'", _unless_single(ast.OrPattern))
    either("simple", "whole string bool")
    rule("simple: name/'.' ['(' pattern,+ ')']", lambda s, p, a: ast.NamePattern(s, p, a or []))
    rule("simple: '(' pattern,* ')'", _unless_single(ast.TuplePattern))
    rule("simple: whole '..=' whole", ast.RangePattern)
    either("whole", "int byte")
    rule("whole: '-' int", _negation)


# ---- The rules whose node is more than their values in order


def _unless_single(
    node: Callable[[Span, list[_Part]], ast.Node],
) -> Callable[[Span, list[_Part]], ast.Node]:
    return lambda span, parts: parts[0] if len(parts) == 1 else node(span, parts)


def _published(span: Span, item: ast.Function | ast.Declaration) -> ast.Node:
    item.span, item.public = span, True
    return item


def _exported(span: Span, function: ast.Function) -> ast.Node:
    function.span, function.exported = span, True
    return function


def _laid_out_as_in_c(span: Span, record: ast.Record) -> ast.Node:
    record.span, record.is_extern = span, True
    return record


def _signature(
    span: Span,
    name: ast.Name,
    generics: list[ast.TypeParameter],
    listed: list[ast.Parameter | ast.Dots],
    result: ast.TypeExpr | None,
) -> ast.Node:
    parameters = [each for each in listed if isinstance(each, ast.Parameter)]
    dots = [each for each in listed if isinstance(each, ast.Dots)]
    return ast.Signature(span, name, generics, parameters, result, dots[0] if dots else None)


def _record(
    span: Span,
    is_class: bool,
    name: ast.Name,
    generics: list[ast.TypeParameter],
    interfaces: list[ast.NamedType],
    fields: list[ast.Field],
    last: ast.Field | None,
    functions: list[ast.Function],
) -> ast.Record:
    fields = [*fields, last] if last else fields
    return ast.Record(span, is_class, name, generics, interfaces, fields, functions)


def _declaration(
    span: Span,
    mutable: bool,
    pattern: ast.Pattern,
    type: ast.TypeExpr | None,
    value: ast.Expr | None,
) -> ast.Node:
    if binder := _as_binder(pattern):
        return ast.Declaration(span, mutable, binder, type, value)
    return ast.LetElse(span, mutable, pattern, type, value, None)


def _as_binder(pattern: ast.Pattern) -> ast.Binder | None:
    """With no `else`, even a name that starts with a capital is declared."""
    match pattern:
        case ast.NamePattern(_, [name], []):
            return name
        case ast.TuplePattern(span, [_, *_] as elements):
            binders = [binder for each in elements if (binder := _as_binder(each))]
            return ast.TupleBinder(span, binders) if len(binders) == len(elements) else None
    return None


def _spec(span: Span, spec: Spec | None, holes: list[ast.Expr]) -> ast.FormatSpec | None:
    if spec is None:
        return None  # The lexer has reported it.
    rest = iter(holes)
    width, precision = (next(rest) if n is ... else n for n in (spec.width, spec.precision))
    return ast.FormatSpec(span, spec.align, spec.zero, width, spec.grouped, precision, spec.kind)


def _for(
    span: Span,
    keyword: Token,
    first: ast.Binder,
    second: ast.Binder | None,
    source: ast.Expr | ast.Range,
    body: ast.Block,
) -> ast.For:
    return ast.For(span, [first, second] if second else [first], source, body, keyword.span)


def _range(
    span: Span, start: ast.Expr, dots: Token, end: ast.Expr, step: ast.Expr | None
) -> ast.Range:
    return ast.Range(span, start, end, dots.kind == "..=", step)


def _assignment(span: Span, target: ast.Expr, sign: Token, value: ast.Expr) -> ast.Assign:
    operator = None if sign.kind == ":=" else sign.kind.removesuffix("=")
    return ast.Assign(span, target, operator, value, sign.span)


def _match(
    span: Span, keyword: Token, subject: ast.Expr, arms: list[ast.Arm], last: ast.Arm | None
) -> ast.Match:
    return ast.Match(span, subject, [*arms, last] if last else arms, keyword.span)


def _arm_block(span: Span, statements: list[ast.Stmt], last: ast.Expr | None) -> ast.ArmBlock:
    match statements[-1:]:
        case [ast.ExprStmt(whole, ast.Match() as inner)] if not last and whole == inner.span:
            return ast.ArmBlock(span, statements[:-1], inner)  # It has no `;`.
    return ast.ArmBlock(span, statements, last)


def _binary(span: Span, left: ast.Expr, operator: Token, right: ast.Expr) -> ast.Binary:
    return ast.Binary(span, left, operator.kind, right, operator.span)


def _negation(span: Span, operand: ast.Expr) -> ast.Expr:
    """A minus directly before a number is part of it."""
    match operand:
        case ast.IntLiteral(value=value, has_minus=False):
            return ast.IntLiteral(span, -value, has_minus=True)
        case ast.FloatLiteral(text=text) if not text.startswith("-"):
            return ast.FloatLiteral(span, f"-{text}")
    return ast.Unary(span, "-", operand)


def _slice(
    span: Span, base: ast.Expr, bracket: Token, start: ast.Expr | None, end: ast.Expr | None
) -> ast.Slice:
    return ast.Slice(span, base, start, end, bracket.span)


def _parentheses(span: Span, elements: list[ast.Expr]) -> ast.Expr:
    return ast.Group(span, elements[0]) if len(elements) == 1 else ast.TupleLiteral(span, elements)
