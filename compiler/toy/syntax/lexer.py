"""TOY source text to tokens.

`f"a {x:>4}"` becomes FSTRING_START, TEXT, HOLE_START, the tokens of `x`, SPEC, HOLE_END and
FSTRING_END. A hole in a spec stands between two SPECs, and the first has the value of the whole.
After an error the lexer gives the token that was probably meant, or else ERROR, so that the parser
does not report the same mistake again.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from toyc.compiler.database import Database
from toyc.compiler.diagnostics import Edit, Fix, Reporter
from toyc.compiler.parsing.scanner import Lexeme, Scanner, matches
from toyc.compiler.parsing.tokens import ERROR, Token
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.syntax import characters, literals, multiline
from toyc.compiler.toy.syntax.contextual import CONTEXTUAL_KEYWORDS, mark_keywords
from toyc.compiler.toy.syntax.known_bodies import KnownBody, find_known

KEYWORDS = frozenset(
    "as break by class continue def else enum export extern false fn for if in interface let "  # noqa: SIM905
    "match pub return self struct then true use var while".split()
)

_NAME_TAIL = r"[^\x00-/:-@\[-^`{-\x7f]*"
"""ASCII's letters, digits and `_`, and all beyond ASCII, which `t_name` looks at more closely."""
_NAME = re.compile(r"[^\x00-@\[-^`{-\x7f]" + _NAME_TAIL)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_SPEC_TEXT = re.compile(r'[^{}"\n]*')
_ONE_LINE = 'end it with `"` on the same line; a string of several lines stands between `"""`'
_CURLY_DOUBLE = "\u201c\u201d\u201e"
_CURLY_SINGLE = "\u2018\u2019"

_Text = TypeVar("_Text")
_Value = TypeVar("_Value")


def tokenize(source: Source, report: Reporter, database: Database | None = None) -> list[Token]:
    """The tokens of a file, ending with END. Errors go to `report`.

    A function's body that the database knows to be well formed is only its two braces.
    """
    return _ToyScanner(source, report, find_known(source, database) if database else {}).scan()


def tokenize_part(part: Span, report: Reporter) -> list[Token]:
    return _ToyScanner(part.source, report, {}).scan(part)


def possible_names(text: str) -> set[str]:
    """Every name in a text, and more: the words in its strings and comments."""
    return set(_NAME.findall(text))


class _OpenString:
    """An f-string whose end is still to come."""

    def __init__(self, first_token: int) -> None:
        self.first_token = first_token
        self.hole: Span | None = None
        self.brackets = 0
        """How many are open in the hole."""
        self.spec: list[Token] = []
        """The pieces of the hole's spec so far, while a hole in that is open."""
        self.end: int | None = None
        """Known only between triple quotes."""
        self.line_starts: list[int] = []
        """Of its lines that are still to come, last first."""


class _ToyScanner(Scanner):
    states = (("text", "exclusive"), ("hole", "inclusive"))
    t_ignore = " \t\n\v\f"
    t_hole_ignore = " \t\v\f"

    def __init__(self, source: Source, report: Reporter, known: Mapping[int, KnownBody]) -> None:
        super().__init__(source, report)
        self._known = known
        self._open_strings: list[_OpenString] = []
        self._has_contextual = False
        """Whether some name may turn out to be a keyword."""

    # ---- Code

    @matches(multiline.PATTERN)
    def t_multiline(self, lexeme: Lexeme) -> None:
        whole = self.span(lexeme)
        if self._open_strings:
            self.cut(lexeme, len(lexeme.value.partition("\n")[0]))
            self._abandon_strings()
        elif lexeme.value[0] != "f":
            self.emit("STRING", lexeme, self._value(multiline.value_of, whole) or b"")
        elif not (lines := self._value(multiline.lines_of, whole)):
            self.emit("STRING", lexeme, b"")
        else:
            self.cut(lexeme, lines[0].start - whole.start)
            self.t_fstring(lexeme)
            self._open_strings[-1].line_starts = [line.start for line in lines[:0:-1]]
            self._open_strings[-1].end = whole.end

    @matches(r'f?"""')
    def t_endless(self, lexeme: Lexeme) -> None:
        help = 'end it with `"""`, first on a line'
        self.error(self.span(lexeme), "this string is never closed", help)
        self._give_up(lexeme)

    @matches(r'f"')
    def t_fstring(self, lexeme: Lexeme) -> None:
        self._open_strings.append(_OpenString(len(self.found)))
        self.emit("FSTRING_START", lexeme)
        self.lexer.push_state("text")

    @matches(r"//.*|\A#!.*")
    def t_comment(self, lexeme: Lexeme) -> None:
        self.keep_comment(lexeme)

    @matches(r"/\*")
    def t_blockcomment(self, lexeme: Lexeme) -> None:
        depth = 0
        for mark in _COMMENT_MARK.finditer(self.source.text, lexeme.lexpos):
            depth += 1 if mark[0] == "/*" else -1
            if depth == 0:
                self.cut(lexeme, mark.end() - lexeme.lexpos)
                self.keep_comment(lexeme)
                return
        help = "comments nest, so each `/*` needs its own `*/`"
        self.error(self.span(lexeme), "this comment is never closed", help)
        self._give_up(lexeme)

    # No rule of the grammar takes a lone `=`. The parser knows best what to say about it.
    @matches(r"[()\[\]{},;?~]|\.\.[.=]?|\.|->|=>|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!:])=?")
    def t_symbol(self, lexeme: Lexeme) -> None:
        if not (body := self._known.get(lexeme.lexpos)):
            self.emit(lexeme.value, lexeme)
            return
        self.room -= body.tokens
        self.emit("{", lexeme, body)
        lexeme.lexpos = body.end - 1
        self.cut(lexeme, 1)
        self.emit("}", lexeme)

    @matches(r"0[xob]\w*|[0-9][0-9_]*(?:\.[0-9][0-9_]*)?(?:[eE][+-][0-9])?\w*")
    def t_number(self, lexeme: Lexeme) -> None:
        if "." in lexeme.value and self.found and self.found[-1].kind == ".":
            self.cut(lexeme, lexeme.value.index("."))  # `t.0.1` is two fields.
        value = self._value(literals.number, self.span(lexeme))
        self.emit("FLOAT" if isinstance(value, str) else "INT", lexeme, value or 0)

    @matches(r'"(?:[^"\\\n]++|\\.)*+"')
    def t_string(self, lexeme: Lexeme) -> None:
        source, start, end = self.span(lexeme)
        value = self._value(literals.unescaped, Span(source, start + 1, end - 1))
        self.emit("STRING", lexeme, value or b"")

    @matches(r"'(?:[^'\\\n]++|\\.)*+'")
    def t_byte(self, lexeme: Lexeme) -> None:
        self.emit("BYTE", lexeme, self._value(literals.byte, self.span(lexeme)) or 0)

    @matches(
        f'[{_CURLY_DOUBLE}](?:[^"{_CURLY_DOUBLE}\\n]*["{_CURLY_DOUBLE}])?'
        f"|[{_CURLY_SINGLE}](?:[^'{_CURLY_SINGLE}\\n]*['{_CURLY_SINGLE}])?"
    )
    def t_curly(self, lexeme: Lexeme) -> None:
        is_double = lexeme.value[0] in _CURLY_DOUBLE
        straight, curly = ('"', _CURLY_DOUBLE) if is_double else ("'", _CURLY_SINGLE)
        help = f"write the straight quote `{straight}`, which a word processor may have replaced"
        fix = Fix(help, Edit(re.sub(f"[{curly}]", straight, lexeme.value)))
        self.error(self.span(lexeme), "curly quotes do not make a string", fix)
        self.emit(ERROR, lexeme)

    @matches(_NAME.pattern)
    def t_name(self, lexeme: Lexeme) -> None:
        word = lexeme.value
        if not word.isidentifier():
            if not word[0].isidentifier():
                self.t_stray(lexeme)
                return
            self.cut(lexeme, next(i for i, c in enumerate(word) if not f"_{c}".isidentifier()))
            word = lexeme.value
        self._has_contextual |= word in CONTEXTUAL_KEYWORDS
        self.emit(word if word in KEYWORDS else "NAME", lexeme, word)

    # ---- Mistakes in code

    @matches(r"""["'].*""")
    def t_unclosed(self, lexeme: Lexeme) -> None:
        if self._open_strings:
            self._abandon_strings()
            return
        quote = lexeme.value[0]
        if quote == "'":
            message, help = "this `'` is never closed", "a byte is written `'a'` or `'\\''`"
        elif any(curly in lexeme.value for curly in _CURLY_DOUBLE):
            message, help = "a curly quote does not close a string", 'write the straight quote `"`'
        else:
            message = "this string is never closed"
            help = _ONE_LINE
        self.error(self.span(lexeme), message, help)
        self.emit(ERROR, lexeme)

    @matches(r"`(?:[^`\n]*`)?")
    def t_backtick(self, lexeme: Lexeme) -> None:
        help = 'a string has double quotes, and `f"a {b}"` puts a value into one'
        self.error(self.span(lexeme), "backticks do not make a string", help)
        self.emit(ERROR, lexeme)

    @matches(r"#.*")
    def t_hash(self, lexeme: Lexeme) -> None:
        span = self.span(lexeme)
        help = Fix("a comment starts with `//`", Edit("//"))
        self.error(span._replace(end=span.start + 1), "`#` does not start a comment", help)

    @matches(r"\x00")
    def t_nul(self, lexeme: Lexeme) -> None:
        help = "if the file is saved as UTF-16, save it with the encoding UTF-8"
        self.error(self.span(lexeme), "this file is not UTF-8 text: it holds a NUL byte", help)
        self.found.clear()  # What came before was misread too.
        self._give_up(lexeme)

    @matches(r".")
    def t_stray(self, lexeme: Lexeme) -> None:
        character = lexeme.value[0]
        self.cut(lexeme, 1)
        while self.source.text.startswith(character, self.lexer.lexpos):
            self.lexer.lexpos += 1  # A run of them is one mistake.
        message, help, meant = characters.explain(character)
        self.error(self.span(lexeme), message, help)
        if meant != "":
            self.emit(meant or ERROR, lexeme)

    # ---- The text of an f-string

    @matches(r'(?:[^"\\{}\n]++|\\u\{\w*\}|\\.)++')
    def t_text_piece(self, lexeme: Lexeme) -> None:
        self.emit("TEXT", lexeme, self._value(literals.unescaped, self.span(lexeme)) or b"")

    @matches(r"\{\{|\}\}")
    def t_text_brace(self, lexeme: Lexeme) -> None:
        self.emit("TEXT", lexeme, lexeme.value[0].encode())

    @matches(r"\{")
    def t_text_open(self, lexeme: Lexeme) -> None:
        self._open_strings[-1].hole = self.span(lexeme)
        self.emit("HOLE_START", lexeme)
        self.lexer.push_state("hole")

    @matches(r"\}")
    def t_text_close(self, lexeme: Lexeme) -> None:
        help = Fix("write `}}` for a brace", Edit("}}"))
        self.error(self.span(lexeme), "this `}` closes no hole", help)

    @matches(r'"')
    def t_text_quote(self, lexeme: Lexeme) -> None:
        if self._open_strings[-1].end:
            self.emit("TEXT", lexeme, b'"')
        else:
            self._end_string(lexeme)

    @matches(r"\\?\n|\\\Z")
    def t_text_newline(self, lexeme: Lexeme) -> None:
        string = self._open_strings[-1]
        if not string.end:
            self._abandon_strings()
        elif lexeme.value != "\n":
            self.cut(lexeme, 1)
            self.t_text_piece(lexeme)
        elif string.line_starts:
            self.cut(lexeme, string.line_starts.pop() - lexeme.lexpos)
            self.emit("TEXT", lexeme, b"\n")
        else:
            self.cut(lexeme, string.end - lexeme.lexpos)
            self._end_string(lexeme)

    def _end_string(self, lexeme: Lexeme) -> None:
        self._open_strings.pop()
        self.emit("FSTRING_END", lexeme)
        self.lexer.pop_state()

    # ---- A hole, where these rules come before those for code

    @matches(r"[(\[{]")
    def t_hole_open(self, lexeme: Lexeme) -> None:
        self._open_strings[-1].brackets += 1
        self.emit(lexeme.value, lexeme)

    @matches(r"[)\]}]")
    def t_hole_close(self, lexeme: Lexeme) -> None:
        string = self._open_strings[-1]
        if string.brackets or lexeme.value != "}":
            string.brackets = max(0, string.brackets - 1)
            self.emit(lexeme.value, lexeme)
            return
        self.emit("HOLE_END", lexeme)
        if string.spec:
            lexeme.lexpos += 1
            self._spec_piece(lexeme)
        else:
            string.hole = None
            self.lexer.pop_state()

    @matches(r":=?")
    def t_hole_colon(self, lexeme: Lexeme) -> None:
        if self._open_strings[-1].brackets or self._open_strings[-1].spec:
            self.emit(lexeme.value, lexeme)
        else:
            self._spec_piece(lexeme)

    def _spec_piece(self, lexeme: Lexeme) -> None:
        """Read from where the lexeme starts to the end of the spec, or into a hole in it."""
        pieces, text = self._open_strings[-1].spec, self.source.text
        piece = _SPEC_TEXT.match(text, lexeme.lexpos)
        assert piece is not None
        self.cut(lexeme, len(piece[0]))
        self.emit("SPEC", lexeme)
        pieces.append(self.found[-1])
        if text.startswith("{", piece.end()):
            lexeme.lexpos = piece.end()
            self.cut(lexeme, 1)
            self.emit("HOLE_START", lexeme)
        elif text.startswith("}", piece.end()):
            pieces[0].value = self._value(literals.format_spec, [each.span for each in pieces])
            pieces.clear()

    @matches(r"\\?\n|\\\Z")
    def t_hole_newline(self, lexeme: Lexeme) -> None:
        self._abandon_strings()

    def finish(self) -> None:
        if self._open_strings:
            self._abandon_strings()
        if self._has_contextual:
            mark_keywords(self.found)

    def _abandon_strings(self) -> None:
        """Report that the line ends inside an f-string, and make all of it one ERROR."""
        outermost = self._open_strings[0]
        start = self.found[outermost.first_token].span
        self._leave_strings()
        self.lexer.lexpos = max(self.lexer.lexpos, outermost.end or 0)
        self.found.append(Token(ERROR, start._replace(end=self.lexer.lexpos)))
        if outermost.hole:
            self.error(outermost.hole, "this hole is never closed", "write `{{` for a brace")
        else:
            self.error(start, "this string is never closed", _ONE_LINE)

    def _leave_strings(self) -> None:
        if self._open_strings:
            del self.found[self._open_strings[0].first_token :]
        self._open_strings.clear()
        self.lexer.begin("INITIAL")

    def _give_up(self, lexeme: Lexeme) -> None:
        self._leave_strings()
        self.cut(lexeme, len(self.source.text) - lexeme.lexpos)
        self.emit(ERROR, lexeme)

    def _value(self, read: Callable[[_Text], _Value], text: _Text) -> _Value | None:
        """A literal's value, or None after reporting why it has none."""
        try:
            return read(text)
        except literals.LiteralError as error:
            self.error(error.span, error.message, error.help)
            return None
