"""A grammar's LALR(1) tables: made by `ply.yacc` once, and from then on read from the cache."""

from __future__ import annotations

import marshal
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from toyc.compiler.parsing.grammar import Grammar, token_kind
from toyc.compiler.parsing.tokens import END
from toyc.system.cache import cache_folder, read_entry, write_entry
from toyc.system.errors import BuildError

_MARSHAL_VERSION = 4
"""Every Python that toyc runs on reads it, and in a third of the time that JSON would take."""

ACCEPT = 0


class Tables(NamedTuple):
    """Each list has a row for each state. The first state is 0."""

    actions: list[dict[str, int]]
    """By token kind: a state to shift to, `ACCEPT`, or `~n` to reduce by production `n`."""
    gotos: list[dict[str, int]]
    """By the name of the rule just reduced: the next state."""


class GrammarError(Exception):
    """The grammar itself is wrong: it has a conflict, or a rule that is missing or unused."""


def load_tables(grammar: Grammar) -> Tables:
    """The cache only saves time, so a missing, damaged or unwritable one is no error."""
    rules = [grammar.start, *(" ".join((p.name, *p.symbols)) for p in grammar.productions)]
    try:
        path = cache_folder() / f"grammar-{zlib.crc32(repr(rules).encode()):08x}.tables"
    except BuildError:
        return generate_tables(grammar)
    if stored := read_entry(path):
        stored_rules, actions, gotos = marshal.loads(stored)
        if stored_rules == rules:
            return Tables(actions, gotos)
    tables = generate_tables(grammar)
    with suppress(BuildError):
        write_entry(path, marshal.dumps([rules, *tables], _MARSHAL_VERSION))
    return tables


def generate_tables(grammar: Grammar) -> Tables:
    from ply import yacc

    # PLY wants identifiers for symbols.
    symbols = dict.fromkeys(s for p in grammar.productions for s in (p.name, *p.symbols))
    alias = {symbol: f"s{number}" for number, symbol in enumerate(symbols)}
    symbol_of = {name: symbol for symbol, name in alias.items()}
    kinds = {alias[symbol]: kind for symbol in symbols if (kind := token_kind(symbol))}

    rules = yacc.Grammar(kinds)
    for production in grammar.productions:
        rules.add_production(alias[production.name], [alias[s] for s in production.symbols])
    rules.set_start(alias[grammar.start])
    if loose := [name for name, _ in rules.undefined_symbols()] + rules.find_unreachable():
        raise GrammarError(f"the rule `{symbol_of[loose[0]]}` is missing or unused")

    made = yacc.LRGeneratedTable(rules, "LALR")
    if conflicts := made.sr_conflicts + made.rr_conflicts:
        raise _conflict(grammar, made, conflicts[0][0], symbol_of)

    # PLY counts productions from 1 and negates them, which is `~n` for a count from 0.
    kinds["$end"] = END
    states = range(len(made.lr_action))
    return Tables(
        [{kinds[name]: action for name, action in made.lr_action[s].items()} for s in states],
        [{symbol_of[name]: state for name, state in made.lr_goto[s].items()} for s in states],
    )


def _conflict(grammar: Grammar, made: Any, state: int, symbol_of: dict[str, str]) -> GrammarError:
    """Name a token on which a state has two things to do, and the rule that asks for each."""
    made.lr0_cidhash.clear()  # Or PLY would take every state but the first for one that it has.
    reducing: dict[str, list[str]] = {}
    shifting: dict[str, str] = {}
    for item in made.lr0_items()[state]:
        name, symbols, _, _ = grammar.productions[item.number - 1]
        dotted = [*symbols[: item.lr_index], ".", *symbols[item.lr_index :]]
        rule = f"`{name}: {' '.join(dotted)}`" if item.number else "the whole input"
        if item.lr_index + 1 < item.len:
            shifting.setdefault(item.prod[item.lr_index + 1], f"go on with {rule}")
        else:
            for token in item.lookaheads.get(state, ["$end"]):
                reducing.setdefault(token, []).append(f"end {rule}")
    token = next(each for each, ends in reducing.items() if ends[1:] or each in shifting)
    first, second, *_ = *reducing[token], shifting.get(token)
    kind = "reduce/reduce" if reducing[token][1:] else "shift/reduce"
    shown = symbol_of.get(token, "the end of the input")
    return GrammarError(f"a {kind} conflict: before {shown}, the parser may {first} or {second}")
