"""A grammar's LALR(1) tables: made by `ply.yacc` once, and from then on read from the cache."""

from __future__ import annotations

import marshal
import zlib
from contextlib import suppress
from typing import NamedTuple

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
        state = conflicts[0][0]
        ending = (
            f"`{production.name}: {' '.join(production.symbols)}`"
            for production, rule in zip(grammar.productions, rules.Productions[1:], strict=True)
            if state in rule.lr_items[-1].lookaheads
        )
        raise GrammarError(f"there is a conflict at the end of {' or '.join(ending)}")

    # PLY counts productions from 1 and negates them, which is `~n` for a count from 0.
    kinds["$end"] = END
    states = range(len(made.lr_action))
    return Tables(
        [{kinds[name]: action for name, action in made.lr_action[s].items()} for s in states],
        [{symbol_of[name]: state for name, state in made.lr_goto[s].items()} for s in states],
    )
