"""Writes TAC's control-flow graphs for Graphviz. Functions and loops are boxes round blocks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from toyc.ir.module import Block, Function, Module
from toyc.ir.text.notes import NO_NOTES, Noted, Notes, note_lines
from toyc.ir.text.outline import outline
from toyc.ir.text.printer import print_instruction, print_label, print_signature
from toyc.ir.text.selection import select

_PREAMBLE: Final = (
    'graph [fontname="monospace", fontsize=11, labeljust=l];',
    'node [fontname="monospace", fontsize=10, shape=box, style=filled, fillcolor=white];',
    'edge [fontname="monospace", fontsize=9];',
)
_FUNCTION_STYLE: Final = 'style=rounded; color="#999999";'
_LOOP_STYLE: Final = 'label="loop"; style="rounded,filled"; color="#b45309"; fillcolor="#f59e0b22";'
_BACK_EDGE_STYLE: Final = 'dir=back, color="#b45309", penwidth=2'

# Graphviz gives a meaning to backslashes and to HTML's entities, even in quotes.
_ESCAPES: Final = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_WIDEST_LINE: Final = 120
"""Graphviz refuses a very wide block, so a longer line is folded."""


def print_dot(module: Module, with_library: bool = True, notes: Notes = NO_NOTES) -> str:
    lines = [*_PREAMBLE]
    for number, function in enumerate(select(module, with_library).functions):
        lines += _function(function, f"f{number}", notes)
    return "digraph tac {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _function(function: Function, prefix: str, notes: Notes) -> Iterator[str]:
    loops = outline(function)
    names = {block: f"{prefix}_{number}" for number, block in enumerate(function.blocks)}
    members: dict[Block | None, list[Block]] = defaultdict(list)
    for block in function.blocks:
        members[loops.loop_of.get(block)].append(block)
    inner_loops: dict[Block | None, list[Block]] = defaultdict(list)
    for header, outer in loops.outer.items():
        inner_loops[outer].append(header)

    def noted(owner: Noted, text: str) -> list[str]:
        return [text, *(f"    // {line}" for line in note_lines(notes.get(owner, {})))]

    def contents(loop: Block | None, indent: str) -> Iterator[str]:
        for block in members[loop]:
            code = noted(block, f"{print_label(block)}:")
            code += (line for i in block.instrs for line in noted(i, f"  {print_instruction(i)}"))
            yield f"{indent}{names[block]} [label={_label(*code)}];"
        for header in inner_loops[loop]:
            yield f"{indent}subgraph cluster_{names[header]} {{"
            yield f"{indent}  {_LOOP_STYLE}"
            yield from contents(header, indent + "  ")
            yield f"{indent}}}"

    yield f"subgraph cluster_{prefix} {{"
    yield f"  label={_label(*noted(function, print_signature(function)))}; {_FUNCTION_STYLE}"
    yield from contents(None, "  ")
    for block in function.blocks:
        outcomes = ("true", "false") if len(block.successors) == 2 else ("",)
        for target, outcome in zip(block.successors, outcomes, strict=False):
            ends = [names[block], names[target]]
            attributes = [f'label=" {outcome}"'] if outcome else []
            if (block, target) in loops.back_edges:
                ends.reverse()  # So that the header is ranked above its loop.
                attributes.append(_BACK_EDGE_STYLE)
            listed = f" [{', '.join(attributes)}]" if attributes else ""
            yield f"  {' -> '.join(ends)}{listed};"
    yield "}"


def _label(*lines: str) -> str:
    """Left-aligned lines. Each is a string of its own, since Graphviz limits a string's length."""
    pieces = (
        line[start : start + _WIDEST_LINE]
        for line in lines
        for start in range(0, len(line), _WIDEST_LINE)
    )
    return " + ".join(f'"{piece.translate(_ESCAPES)}\\l"' for piece in pieces)
