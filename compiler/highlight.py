"""Syntax colours for dumps: one table of rules, which the terminal and the explorer's page share.

A rule is a regular expression over one line, and each of its named groups gives a piece of text a
kind. The page runs the rules in the browser, so they keep to what Python and JavaScript read alike.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.text.forms import CHECK, FORM_OF, Form

_LETTER = r"(?:\w|[^\x00-\x7f])"
_WORD = rf"{_LETTER}+"
_STRING = r'"(?:[^"\\]|\\.)*"'
_NUMBER = r"-?\d(?:[eE][+-]\d|[\w.])*"

# ---- TAC


def _nested(opener: str, closer: str, depth: int = 5) -> str:
    inner = f"|{_nested(opener, closer, depth - 1)}" if depth > 1 else ""
    return f"{opener}(?:[^{opener}{closer}]{inner})*{closer}"


_BRACKETS, _PARENTHESES = _nested(r"\[", r"\]"), _nested(r"\(", r"\)")
_QUOTED = r"`(?:[^`\\]|\\.)*`"
_VARIABLE = rf"(?:{_WORD}|{_QUOTED})"
_SEGMENT = rf"(?:{_WORD}(?:{_BRACKETS})*|{_QUOTED})"
_DOTTED = rf"{_SEGMENT}(?:\.{_SEGMENT})*"
_TYPE = rf"(?:fn{_PARENTHESES} -> )*(?:{_DOTTED}|{_BRACKETS}|{_PARENTHESES})"
_OPERATION = r"(?:(?<=^    )|(?<= = ))"


def _opcodes(*forms: Form) -> str:
    return "|".join(opcode.name for opcode, form in FORM_OF.items() if form in forms)


_TAC = (
    r"^(?:(?P<added>\+.*)|(?P<removed>-.*)|(?P<type>@@ .*))",  # in a diff
    r"(?P<comment>;.*|//.*)",
    rf"(?P<string>{_STRING})",
    rf"^(?P<keyword>(?:extern )?(?:struct|class)|enum) (?P<type>{_DOTTED}) [^;]*",
    r"^(?P<keyword>(?:export |callback |kept )?func|extern|global) ",
    rf"^(?P<label>{_DOTTED}):",
    rf"(?<=^    )(?P<result>{_VARIABLE})(?= = |: )",
    rf"(?<=^    )(?P<opcode>jump) (?P<target>{_DOTTED})",
    rf"(?<=^    )(?P<opcode>branch) (?:(?P<number>true|false|undef bool)|(?P<value>{_VARIABLE}))"
    rf", (?P<target>{_DOTTED}), (?P<target>{_DOTTED})",
    rf"{_OPERATION}(?P<opcode>{_opcodes(Form.TYPE, Form.C_INTEGER, Form.VARIANT)}) "
    rf"(?P<type>{_TYPE})",
    rf"{_OPERATION}(?P<opcode>{_opcodes(Form.VARIANT_TEST, Form.PAYLOAD)}) "
    rf"(?P<value>{_VARIABLE}), (?P<type>{_DOTTED})",
    rf"{_OPERATION}(?P<opcode>{_opcodes(Form.SYSTEM)}) (?P<function>{_WORD})",
    rf"{_OPERATION}(?P<opcode>(?:{CHECK} )?(?:{'|'.join(op.BY_NAME)}))(?= |$)",
    rf"(?P<function>@{_DOTTED})",
    # A parameter. In a phi, `label: value` looks the same, but only a signature ends in a brace.
    rf"(?P<result>{_VARIABLE}): (?P<type>{_TYPE})(?=[,)].* \{{(?: +;.*)?$)",
    rf"(?P<target>{_DOTTED}): ",
    rf"(?::|->) (?P<type>{_TYPE})",
    rf"(?P<keyword>undef) (?P<type>{_TYPE})",
    rf"(?P<keyword>as) {_DOTTED}",
    rf"\.{_SEGMENT}",
    rf"(?P<number>{_NUMBER}|(?:true|false|null|-?inf|nan)(?:\.f32)?(?!{_LETTER}))",
    rf"(?P<value>{_VARIABLE})",
)

# ---- The front ends' dumps

_TOKENS = (
    r"^(?P<comment>\d+:\d+)",
    r"(?<= )(?P<comment>keyword) +(?P<keyword>.*)",
    r"(?<= )(?P<comment>symbol) .*",
    r"(?<= )(?P<type>\w*(?:STRING|BYTE|TEXT)\w*) +(?P<string>.*)",
    r"(?<= )(?P<type>\w+) +(?P<number>\.?\d.*)",
    r"(?<= )(?P<type>\w+).*",
)

_TREE = (
    r"(?P<comment>  @[^@]+:1:1$|@?\d+:\d+$)",
    rf"(?P<string>{_STRING})",
    r"(?:^|(?<=  ))(?P<keyword>module|top level|(?:extern |export )?(?:def|struct|class)|enum"
    r"|interface|type(?!:)|test(?!:))\b",
    r"(?:^|(?<=  ))(?:(?P<comment>\w+:) )?(?P<opcode>[A-Z]\w*)",
    r" (?::|->) (?P<type>[^@]+?)(?=  @|$)",
    rf"(?P<number>{_NUMBER})",
    _WORD,
)

# ---- The back end's

_LLVM_NAME = r'(?:[-\w$.]+|"[^"]*")'
_LLVM = (
    r"(?P<comment>;.*|^attributes .*|^!.*|(?:, | )![\w.]+ !\d+|#\d+)",
    rf"^(?P<label>{_LLVM_NAME}):",
    r'(?P<string>c?"[^"]*")',
    r"^(?P<keyword>define|declare|target|source_filename)\b",
    rf"(?P<result>%{_LLVM_NAME}) = (?P<opcode>(?:tail |musttail |notail )?\w+)",
    r"(?<=^  )(?P<opcode>(?:tail )?[a-z]+)\b",
    rf"label (?P<target>%{_LLVM_NAME})",
    rf"(?P<target>%{_LLVM_NAME})(?= ?\])",
    rf"(?P<result>%{_LLVM_NAME})(?=[,)].*\)[^()]*(?:\{{|nounwind)$|\)[^()]*(?:\{{|nounwind)$)",
    rf"(?P<value>%{_LLVM_NAME})",
    rf"(?P<function>@{_LLVM_NAME})",
    r"(?P<type>(?:i\d+|ptr|void|float|double)\b)",
    rf"(?P<number>{_NUMBER}|(?:true|false|null|poison|undef|zeroinitializer)\b)",
    r"\w+",
)

_ASSEMBLY_LABEL = r"\.?L(?:BB|JTI|CPI)\d+_\d+"
_ASSEMBLY = (
    r"(?P<comment>(?:^|(?<=[ \t]))(?:[#;@]|//)(?: .*|$))",
    rf"^(?P<label>{_ASSEMBLY_LABEL}):",
    rf"^(?P<function>[\w.$]+|{_STRING}):",
    r"^[ \t]*(?P<keyword>\.[\w.]+)",
    r"^[ \t]+(?P<opcode>[\w./]+)",
    rf"(?P<target>{_ASSEMBLY_LABEL})",
    r'(?P<function>"_?(?:toy|thunk)\.[^"]*"|_?(?:toy|thunk)[._][\w.]*)',
    rf"(?P<string>{_STRING})",
    rf"(?P<number>[$#]?{_NUMBER})",
    r"(?P<type>%\w+|(?:[a-z]\d\d?|[xw]zr|sp|lr|ra|zero)\b)",
    r"[\w.]+",
)

# ---- TAC's other forms

_JSON = (rf"(?P<opcode>{_STRING}):", rf"(?P<string>{_STRING})", r"(?P<number>\d+|null)")
_DOT = (rf"(?P<string>{_STRING})", r"(?P<keyword>digraph|subgraph)", r"(?P<opcode>\w+)=", r"\w+")

_RULES: Final = {
    "tokens": _TOKENS,
    "tree": _TREE,
    "tac": _TAC,
    "llvm": _LLVM,
    "asm": _ASSEMBLY,
    "json": _JSON,
    "dot": _DOT,
}

NOTATIONS: Final = tuple(_RULES)

_ANSI_CODES: Final = {
    "added": "32",
    "removed": "31",
    "comment": "2",
    "keyword": "1;35",
    "opcode": "34",
    "type": "36",
    "string": "32",
    "number": "33",
    "function": "1",
    "label": "35",
    "target": "35",
}

LONGEST_COLOURED_LINE: Final = 2000
"""A longer one is data, on which rules that look ahead would be slow."""

_GROUP_NAME = re.compile(r"(?<=\()\?P<(\w+)>")


class Grammar(NamedTuple):
    pattern: str
    kinds: list[str]
    """The kind of each group in the pattern."""

    def pieces(self, line: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and kind of each piece of a line that has a kind, in order."""
        if len(line) <= LONGEST_COLOURED_LINE:
            for found in re.finditer(self.pattern, line, re.ASCII):
                for group, text in enumerate(found.groups(), 1):
                    if text:
                        yield *found.span(group), self.kinds[group - 1]


def grammar(notation: str) -> Grammar:
    """A notation's rules as one pattern, in which the earlier rule wins."""
    rules = "|".join(_RULES[notation])
    return Grammar(_GROUP_NAME.sub("", rules), _GROUP_NAME.findall(rules))


def colour(text: str, notation: str) -> str:
    """The text with a terminal's colour codes."""
    rules = grammar(notation)

    def coloured(line: str) -> Iterator[str]:
        done = 0
        for start, end, kind in rules.pieces(line):
            if kind in _ANSI_CODES:
                yield f"{line[done:start]}\x1b[{_ANSI_CODES[kind]}m{line[start:end]}\x1b[0m"
                done = end
        yield line[done:]

    return "\n".join("".join(coloured(line)) for line in text.split("\n"))
