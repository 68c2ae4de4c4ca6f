"""The REPL's line editor: several lines, history, completion and colours."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.formatted_text.utils import split_lines
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import Lexer

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.ide.hover import word_start
from toyc.compiler.kaleidoscope import lexer as kaleidoscope
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.repl import Repl
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.syntax import lexer as toy

_INDENT = "    "
_STYLES = {
    **dict.fromkeys(("STRING", "BYTE", "TEXT", "FSTRING_START", "FSTRING_END"), "ansigreen"),
    **dict.fromkeys(("INT", "FLOAT", "NUMBER", "true", "false"), "ansiyellow"),
}
_KEYWORD, _TYPE, _COMMENT = "bold ansimagenta", "ansicyan", "ansibrightblack"


class Prompt:
    def __init__(self, repl: Repl, language: str) -> None:
        self._session: PromptSession[str] = PromptSession(
            f"{language}> ",
            multiline=True,
            prompt_continuation="...  ",
            history=_history(language),
            lexer=_Colours(toy.tokenize if language == "toy" else kaleidoscope.tokenize),
            completer=_Completer(repl),
            complete_while_typing=False,
            key_bindings=_keys(repl),
        )

    def read(self) -> str | None:
        """None after Ctrl-D. Ctrl-C drops what has been typed."""
        with suppress(EOFError):
            while True:
                with suppress(KeyboardInterrupt):
                    return self._session.prompt()
        return None


def _history(language: str) -> History:
    """Only its owner may read it, since people type secrets."""
    with suppress(OSError):
        path = platformdirs.user_state_path("toyc", ensure_exists=True) / f"history.{language}"
        path.touch(mode=0o600)
        return FileHistory(path)
    return InMemoryHistory()


def _keys(repl: Repl) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    def enter(event: KeyPressEvent) -> None:
        buffer, document = event.current_buffer, event.current_buffer.document
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif repl.is_unfinished(buffer.text) or not document.on_last_line:
            opens = document.current_line_before_cursor.endswith(("{", "(", "["))
            buffer.newline(copy_margin=True)
            buffer.insert_text(_INDENT * opens)
        else:
            buffer.validate_and_handle()

    @keys.add("}")
    def close(event: KeyPressEvent) -> None:
        buffer, before = (
            event.current_buffer,
            event.current_buffer.document.current_line_before_cursor,
        )
        if before.isspace() and before.endswith(_INDENT):
            buffer.delete_before_cursor(len(_INDENT))
        buffer.insert_text("}")

    return keys


class _Completer(Completer):
    def __init__(self, repl: Repl) -> None:
        self._repl = repl

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text, offset = document.text, document.cursor_position
        typed = text[word_start(text, offset) : offset]
        for each in sorted(self._repl.completions(text, offset)):
            if each.name.startswith(typed):
                yield Completion(each.name, -len(typed), display_meta=each.declaration)


class _Colours(Lexer):
    def __init__(self, tokenize: Callable[[Source, Reporter], list[Token]]) -> None:
        self._tokenize = tokenize

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        text, done = document.text, 0
        pieces: StyleAndTextTuples = []
        for style, (_, start, end) in self._styled(text) if "\r" not in text else ():
            pieces += ("", text[done:start]), (style, text[start:end])
            done = end
        return [*split_lines([*pieces, ("", text[done:])])].__getitem__

    def _styled(self, text: str) -> Iterator[tuple[str, Span]]:
        with suppress(CompileError):
            for token in self._tokenize(Source(text, ""), Reporter()):
                yield from ((_COMMENT, each) for each in token.comments)
                if token.kind in _STYLES:
                    yield _STYLES[token.kind], token.span
                elif token.kind.islower():
                    yield _KEYWORD, token.span
                elif token.kind == "NAME" and token.span.text[0].isupper():
                    yield _TYPE, token.span
