"""Splits a large LLVM module into parts that separate processes can optimise and compile.

The split depends only on the module, so a program's bytes do not depend on the number of jobs. It
reads the code generator's text, in which each definition starts a line and has internal linkage.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from toyc.ir.analysis.graphs import reachable, strongly_connected

PART_SIZE = 700_000
"""In characters: some thousand lines of TOY. LLVM cannot inline from one part into another."""

_NAME = r'@(?:[\w.]+|"[^"\n]*")'
_DEFINITION = re.compile(
    rf"^define [^@\n]*({_NAME}).*\n\{{\n(?:.*\n)*?\}}$|^({_NAME}) = .*$", re.MULTILINE
)
_LINKAGE = re.compile(r"^(define|.*? =) (?:internal|private) ")


class _Definition(NamedTuple):
    text: str
    is_function: bool
    uses: list[str]

    def exported(self) -> str:
        return _LINKAGE.sub(r"\1 hidden ", self.text, count=1)

    def imported(self) -> str:
        if self.is_function:
            return _LINKAGE.sub("declare hidden ", self.text.partition("\n")[0], count=1)
        # LLVM may still read a constant that another part defines.
        return _LINKAGE.sub(r"\1 available_externally hidden ", self.text, count=1)


def split(text: str, part_size: int = PART_SIZE) -> list[str]:
    """Modules that, linked together, are this one. A small one is its own only part."""
    count = len(text) // part_size
    # Debug information is one graph over the whole module.
    if count < 2 or "\n!llvm.dbg.cu " in text:
        return [text]
    definitions = _read(text)
    common = _DEFINITION.sub("", text)

    def needed_to_import(name: str) -> list[str]:
        return [] if definitions[name].is_function else definitions[name].uses

    parts = _deal(definitions, count)
    imports = []
    for names in parts:
        used = (use for name in names for use in definitions[name].uses)
        imports.append(reachable(used, needed_to_import) - names)
    shared = set().union(*imports)

    def lines(names: set[str], imported: set[str]) -> list[str]:
        texts = {name: definitions[name].text for name in names}
        texts |= {name: definitions[name].exported() for name in names & shared}
        texts |= {name: definitions[name].imported() for name in imported}
        return [texts[name] for name in definitions if name in texts]

    return ["\n".join([common, *lines(*part), ""]) for part in zip(parts, imports, strict=True)]


def _read(text: str) -> dict[str, _Definition]:
    found = {match[1] or match[2]: match for match in _DEFINITION.finditer(text)}
    return {
        name: _Definition(
            match[0],
            is_function=bool(match[1]),
            uses=[use for use in dict.fromkeys(re.findall(_NAME, match[0])) if use in found],
        )
        for name, match in found.items()
    }


def _deal(definitions: dict[str, _Definition], count: int) -> list[set[str]]:
    """About `count` parts of like size. Taking callees first keeps most near their callers."""
    share = sum(len(each.text) for each in definitions.values()) / count
    parts: list[set[str]] = [set()]
    size = 0
    for group in strongly_connected(definitions, lambda name: definitions[name].uses):
        for name in group:
            if size > share:
                parts.append(set())
                size = 0
            parts[-1].add(name)
            size += len(definitions[name].text)
    return parts
