"""A tree as TOY source.

Where the text would leave a type open (`None`, `[]`, a conversion to the interface), the value is
passed through a function that names the type. So any well-typed tree prints as a valid program.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Final

from fuzz.model import tree
from fuzz.model.c_functions import DECLARATIONS
from fuzz.model.library import ROUTINES
from fuzz.model.types import (
    ACTOR,
    BOOL,
    BOUNDS,
    FLOAT,
    INT,
    NUM,
    STRING,
    UNIT,
    Declaration,
    Type,
    parameters_in,
)

MAIN_FILE: Final = "main.toy"
MARK: Final = "\x01"
"""Stands where a panic at the culprit must be reported."""

_LEVELS: Final = {
    operator: level
    for level, row in enumerate(["||", "&&", "== != < <= > >=", "|", "^", "&", "<< >>", "+ -"], 1)
    for operator in row.split()
} | dict.fromkeys("*/%", 9)
_PLAIN, _OPERAND, _COMPARISON, _UNARY, _POSTFIX = 0, 1, 3, 10, 11


def print_program(program: tree.Program, culprit: tree.Node | None = None) -> dict[str, str]:
    """The text of each file, by its name."""
    main, module = _File(culprit), _File(culprit)
    for statement in program.statements:
        match statement:
            case tree.Declare(tree.Bind(name)) if name.startswith(f"{tree.MODULE}."):
                module.items.append(f"pub {module.statement(statement)}")
            case _:
                main.items.append(main.statement(statement))
    # These come last, where every top-level variable is in sight.
    for function in program.functions:
        if function.name.startswith(f"{tree.MODULE}."):
            module.items.append(f"pub {module.function(function)}")
        elif not function.owner:
            main.items.append(main.function(function))
    for declaration in program.declarations:
        methods = [each for each in program.functions if each.owner is declaration]
        main.items.append(main.declaration(declaration, methods))
    files = {MAIN_FILE: main.text("math", "os", tree.MODULE)}
    if program.imports_names:
        files[MAIN_FILE] = _with_single_names(files[MAIN_FILE])
    if module.items:
        files[f"{tree.MODULE}.toy"] = module.text("math", "os").replace(f"{tree.MODULE}.", "")
    return files


def _with_single_names(text: str) -> str:
    dotted = rf"\b{tree.MODULE}\.(\w+)"
    names = ", ".join(f"{name} as its_{name}" for name in dict.fromkeys(re.findall(dotted, text)))
    renamed = re.sub(dotted, r"its_\1", text)
    return renamed.replace(f"use {tree.MODULE};", f"use {tree.MODULE}.{{{names}}};")


class _File:
    def __init__(self, culprit: tree.Node | None) -> None:
        self.items: list[str] = []
        self._culprit = culprit
        self._settlers: dict[Type, str] = {}

    def text(self, *modules: str) -> str:
        settlers = [
            f"def {name}(x: {name.title()}) -> {type} {{ return x; }}\n"
            f"type {name.title()} := {type};"
            for type, name in self._settlers.items()
        ]
        text = "\n".join([*self.items, *settlers, ""])
        uses = [f"use {name};" for name in modules if f"{name}." in text]
        externs = [line for name, line in DECLARATIONS.items() if name in text]
        return "\n".join([*uses, *externs, text])

    def _mark(self, node: tree.Node) -> str:
        return MARK if node is self._culprit else ""

    # ---- Declarations

    def declaration(self, declaration: Declaration, methods: list[tree.Function]) -> str:
        head = f"{declaration.kind} {declaration(*declaration.parameters)}"
        if declaration.kind == "interface":
            lines = [*map(self.function, methods)] or ["def act(self, n: int) -> int;"]
            return f"{head} {_braced(lines)}"
        if declaration.kind == "enum":
            members = [_applied(name, map(str, held)) for name, held in declaration.cases.items()]
        else:
            members = [
                f"f{i}: {held}" for i, held in enumerate(declaration.cases[declaration.name])
            ]
        default = f" := {declaration.default}()" if declaration.default else ""
        if declaration.literal_default is not None:
            default = f" := {declaration.literal_default}"
        lines = [f"{', '.join(members)}{default},", *map(self.function, methods)]
        return f"{head}{': Actor' * declaration.is_actor} {_braced(lines)}"

    def function(self, function: tree.Function) -> str:
        bounded = [
            f"{t}: {BOUNDS[t]}" if BOUNDS[t] else str(t) for t in parameters_in(function.type)
        ]
        generics = f"[{', '.join(bounded)}]" if bounded else ""
        signature = _signature(function.parameters, function.type)
        return f"def {function.name}{generics}{signature} {self._block(function.body)}"

    # ---- Statements

    def _block(self, body: tree.Body) -> str:
        return _braced([self.statement(each) for each in body])

    def statement(self, statement: tree.Stmt) -> str:
        mark, block = self._mark(statement), self._block
        match statement:
            case tree.Declare(binder, type, value, mutable, annotated):
                head = f"{'var' if mutable else 'let'} {_pattern(binder)}{f': {type}' * annotated}"
                return f"{head} := {self._expr(value, known=annotated)};" if value else f"{head};"
            case tree.Assign(place, operator, value):
                known = operator not in ("<<", ">>") and not isinstance(place, tree.Aggregate)
                assigned = self._expr(value, known=known)
                return f"{self._expr(place)} {mark}{operator or ':'}= {assigned};"
            case tree.Do(tree.Match(_, subject, arms)) if not any(arm.value for arm in arms):
                lines = [f"{self._arm_head(arm)} {block(arm.body)}" for arm in arms]
                return f"match {self._expr(subject, _OPERAND)} {_braced(lines)}"
            case tree.Do(value):
                return f"{'' if value.type == UNIT else 'let _ := '}{self._expr(value, _OPERAND)};"
            case tree.Block(body):
                return block(body)
            case tree.LetElse(pattern, value, otherwise):
                return f"let {_pattern(pattern)} := {self._expr(value)} else {block(otherwise)};"
            case tree.LocalFunction(name, tree.Lambda(type, parameters, body)):
                return f"def {name}{_signature(parameters, type)} {block(body)}"
            case tree.Defer(body):
                # Only before a word is `defer` a keyword without a block.
                is_simple = len(body) == 1 and isinstance(body[0], tree.Do | tree.Assign)
                text = self.statement(body[0]) if is_simple else ""
                is_bare = re.match(r"\x01?(?!let |if )\w", text)
                return f"defer {text if is_bare else block(body)}"
            case tree.If(_, body, otherwise):
                text = f"if {self._tests(statement)} {block(body)}"
                if len(otherwise) == 1 and isinstance(otherwise[0], tree.If):
                    return f"{text} else {self.statement(otherwise[0])}"
                return f"{text} else {block(otherwise)}" if otherwise else text
            case tree.While(_, body):
                return f"while {self._tests(statement)} {block(body)}"
            case tree.ForRange(name, start, end, inclusive, step, body):
                first, last = self._expr(start, _OPERAND), self._expr(end, _OPERAND)
                by = f" by {mark}{self._expr(step, _OPERAND)}" if step else ""
                return f"for {name} in {first}..{'=' * inclusive}{last}{by} {block(body)}"
            case tree.ForEach(names, container, body):
                walked = self._expr(container, _OPERAND)
                return f"{mark}for {', '.join(names)} in {walked} {block(body)}"
            case tree.Jump(keyword, value):
                return f"{keyword} {self._expr(value, known=True)};" if value else f"{keyword};"
        raise TypeError(statement)

    def _tests(self, head: tree.If | tree.While) -> str:
        return ", ".join(
            (f"let {_pattern(each.pattern)} := " if each.pattern else "")
            + self._expr(each.value, _OPERAND)
            for each in (tree.Test(head.test, head.pattern), *head.joined)
        )

    def _arm_head(self, arm: tree.Arm) -> str:
        guard = f" if {self._expr(arm.guard, _OPERAND)}" if arm.guard else ""
        return f"{_pattern(arm.pattern)}{guard} =>"

    # ---- Expressions

    def _expr(self, expr: tree.Expr, level: int = _PLAIN, known: bool = False) -> str:
        """`level` is the loosest that needs no parentheses. `known`: its type is expected here."""
        if not known and _is_open(expr):
            settler = self._settlers.setdefault(expr.type, f"typed{len(self._settlers)}")
            return f"{settler}({self._expr(expr, known=True)})"
        text = self._bare(expr, known)
        return text if _level(expr) >= level else f"({text})"

    def _list(self, exprs: Iterable[tree.Expr], known: bool) -> str:
        return ", ".join(self._expr(each, known=known) for each in exprs)

    def _bare(self, expr: tree.Expr, known: bool) -> str:
        mark, text = self._mark(expr), self._expr
        match expr:
            case tree.Literal(type, value):
                is_plain = known or type in (INT, FLOAT, BOOL, STRING, NUM)
                return _constant(value) if is_plain else f"{type}({_constant(value)})"
            case tree.Name(_, name):
                return mark + name
            case tree.Unary(_, operator, operand):
                return f"{mark}{operator}{text(operand, _POSTFIX)}"
            case tree.Binary(_, operator, left, right):
                level = _LEVELS[operator]
                is_bare = isinstance(right, tree.Construct) and not right.arguments
                follows = (is_bare or isinstance(right, tree.Literal)) and operator not in (
                    "<<",
                    ">>",
                )
                first = text(left, level + (level == _COMPARISON))
                return f"{first} {mark}{operator} {text(right, level + 1, follows)}"
            case tree.Convert(type, operand):
                return (
                    text(operand, _OPERAND) if type == ACTOR else f"{mark}{type}({text(operand)})"
                )
            case tree.Choice(_, condition, yes, no):
                branches = f"then {text(yes, _OPERAND, known)} else {text(no, _PLAIN, known)}"
                return f"if {text(condition, _OPERAND)} {branches}"
            case tree.Aggregate(type, items) if type.kind == "map":
                parts = [text(item, _OPERAND, known) for item in items]
                pairs = map(": ".join, zip(parts[::2], parts[1::2], strict=True))
                return f"[{', '.join(pairs) or ':'}]"
            case tree.Aggregate(type, items):
                return ("[{}]" if type.kind == "array" else "({})").format(self._list(items, known))
            case tree.Fill(_, item, count):
                return f"{mark}[{text(item, known=known)}; {text(count)}]"
            case tree.Construct(type, case, arguments, named):
                parts = [text(each, known=known or not type.parts) for each in arguments]
                labelled = [f"f{i}: {part}" for i, part in zip(named, parts, strict=False)]
                return _applied(case, labelled or parts)
            case tree.Field(_, of, index):
                return f"{text(of, _POSTFIX)}.{'' if of.type.kind == 'tuple' else 'f'}{index}"
            case tree.Index(_, of, index):
                return f"{text(of, _POSTFIX)}{mark}[{text(index)}]"
            case tree.Slice(_, of, start, end):
                ends = [text(each, _OPERAND) if each else "" for each in (start, end)]
                return f"{text(of, _POSTFIX)}{mark}[{'..'.join(ends)}]"
            case tree.Format(_, holes, str(margin)):
                lines = "".join(map(self._hole, holes)).replace("\\x22", '"').split("\\x0a")
                return f"\n{margin}".join(['f"""', *lines, '"""'])
            case tree.Format(_, holes):
                return 'f"' + "".join(map(self._hole, holes)) + '"'
            case tree.Call(_, callee, arguments, type_argument):
                return f"{text(callee, _POSTFIX)}({self._list(arguments, not type_argument)})"
            case tree.MethodCall(_, receiver, method, arguments):
                return f"{text(receiver, _POSTFIX)}.{method}({self._list(arguments, True)})"
            case tree.LibraryCall(_, routine, arguments):
                if (name := ROUTINES[routine].name).startswith("."):
                    rest = self._list(arguments[1:], known=routine == "array.push")
                    return f"{text(arguments[0], _POSTFIX)}.{mark}{name[1:]}({rest})"
                return f"{mark}{name}({self._list(arguments, False)})"
            case tree.Lambda(type, parameters, (tree.Jump(_, tree.Expr() as value),)):
                return f"fn{_signature(parameters, type)} => {text(value, known=True)}"
            case tree.Lambda(type, parameters, body):
                return f"fn{_signature(parameters, type)} {_on_one_line(self._block(body))}"
            case tree.Try(_, operand):
                return f"{text(operand, _POSTFIX)}{mark}?"
            case tree.Match(_, subject, arms):
                written = ", ".join(self._arm(arm, known) for arm in arms)
                return f"match {text(subject, _OPERAND)} {{ {written} }}"
        raise TypeError(expr)

    def _arm(self, arm: tree.Arm, known: bool) -> str:
        assert arm.value
        lines = [*map(self.statement, arm.body), self._expr(arm.value, _OPERAND, known)]
        return f"{self._arm_head(arm)} {_on_one_line(_braced(lines)) if arm.body else lines[0]}"

    def _hole(self, hole: tree.Hole) -> str:
        before = re.sub("[{}]", r"\g<0>\g<0>", _constant(hole.before)[1:-1])
        width, precision = (
            f"{{{self._expr(each, _OPERAND)}}}" if isinstance(each, tree.Expr) else each
            for each in (hole.width, hole.precision)
        )
        spec = f"{hole.align}{'0' * hole.zero}{width or ''}{',' * hole.grouped}"
        spec += hole.style if precision is None else f".{precision}{hole.style}"
        return f"{before}{{{self._expr(hole.value, _OPERAND)}{spec and ':'}{spec}}}"


def _is_open(expr: tree.Expr) -> bool:
    match expr:
        case tree.Aggregate(type, ()):
            return type != UNIT
        case tree.Convert(type):
            return type == ACTOR
        case tree.Construct(Type(declaration=Declaration() as declaration), case):
            return len(parameters_in(*declaration.cases[case])) < len(declaration.parameters)
    return False


def _level(expr: tree.Expr) -> int:
    match expr:
        case tree.Choice() | tree.Lambda() | tree.Match():
            return _PLAIN
        case tree.Binary(_, operator):
            return _LEVELS[operator]
        case tree.Unary() | tree.Literal(_, int() | float()):
            return _UNARY
    return _POSTFIX


def _pattern(pattern: tree.Pattern) -> str:
    match pattern:
        case tree.Bind(name):
            return name
        case tree.Between(low, high):
            return _constant(low) + ("" if low == high else f"..={high}")
        case tree.Destructure(variant, parts):
            return _applied(variant, map(_pattern, parts)) or "()"
        case tree.Either(sides):
            return " | ".join(map(_pattern, sides))
    raise TypeError(pattern)


def _constant(value: Any) -> str:
    if not isinstance(value, bytes):
        return repr(value).lower()
    plain = [chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\x{b:02x}" for b in value]
    return f'"{"".join(plain)}"'


def _signature(names: Iterable[str], type: Type) -> str:
    typed = zip(names, type.parts, strict=False)
    parameters = ", ".join(name if name == "self" else f"{name}: {of}" for name, of in typed)
    return f"({parameters}) -> {type.parts[-1]}"


def _applied(name: str, arguments: Iterable[str]) -> str:
    listed = ", ".join(arguments)
    return f"{name}({listed})" if listed else name


def _braced(lines: list[str]) -> str:
    if len(lines) < 2 and "\n" not in "".join(lines):
        return " ".join(["{", *lines, "}"])
    return "\n".join(["{", *lines]).replace("\n", "\n    ") + "\n}"


def _on_one_line(text: str) -> str:
    """An f-string's hole, where any expression may stand, cannot hold a line end."""
    return re.sub(r"\n *", " ", text)
