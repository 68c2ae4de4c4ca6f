"""Divides a large program into partitions, each of which becomes an object of its own.

A partition is text that holds everything its code is made from. So any process can compile it, and
it is its own key in the cache. An edit should change few of them, which is why the cuts are chosen
by functions' names, and why code holds no line numbers but those counted from an anchor. One last
partition has the tables that tie the others together.
"""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate

from toyc.backend.plan import partition_text
from toyc.backend.plan.functions import plan_functions
from toyc.backend.plan.partition_text import MOST_ANCHORS, AnchorRow, Shape, Sites, Tables
from toyc.backend.targets import Target
from toyc.ir.analysis.graphs import reachable
from toyc.ir.anchors import Anchor, Anchors
from toyc.ir.module import Function, Module
from toyc.ir.packing.functions import pack

# Sizes, in TAC instructions.
LARGEST_WHOLE = 3000
"""Up to this size, some six hundred lines, a program is one module, which LLVM sees whole."""
LARGEST_PARTITION = (2400, 4800)
"""At -O0, and above. Smaller ones make a rebuild quicker, but each costs a start of llc and of
LLVM's optimiser. Above -O0 the TAC passes are most of a rebuild, so there is less to gain."""


def needs_partitions(module: Module, target: Target, debug: bool) -> bool:
    if debug and target.system == "macos":
        return False  # A dSYM is made from one object.
    return sum(function.size for function in module.functions) > LARGEST_WHOLE


class Partitions:
    def __init__(self, module: Module, target: Target, level: int, debug: bool) -> None:
        self._module = module
        self._plan = plan = plan_functions(module, target, level, debug, splits=True)
        anchors = Anchors(module.anchors)
        only_sites = not plan.has_backtraces
        self._packed = {
            each: each.packed or pack(each, anchors, with_origins=debug, only_sites=only_sites)
            for each in module.functions
        }
        used = (each for packed in self._packed.values() for each in packed.references)
        self._rows, sites = _number_sites({a for a in used if isinstance(a, Anchor)}, debug)
        self._writer = partition_text.Writer(module, plan, target, sites, debug)

        in_order = sorted(module.functions, key=lambda each: (each.position, each.name))
        largest = LARGEST_PARTITION[level > 0]
        # Even a few are cut once, so that a second core has work.
        groups = [group for half in _halves(in_order) for group in _cut(half, largest)]
        copies = [self._copies_for(group) for group in groups]
        shared = set(module.roots) if level else set(module.functions)
        for group, copied in zip(groups, copies, strict=True):
            shared |= self._named_by([*group, *copied]).difference(group)

        def linkage(function: Function) -> str:
            planned = plan.functions[function].linkage
            return "hidden" if planned == "internal" and function in shared else planned

        self._names = [plan.functions[group[0]].symbol for group in groups]
        self.texts = [
            self._writer.code(
                name,
                [(each, self._packed[each], linkage(each)) for each in group]
                + [(each, self._packed[each], "available_externally hidden") for each in copied],
            )
            for name, group, copied in zip(self._names, groups, copies, strict=True)
        ]

    def tables(self, shapes: Iterable[Shape]) -> str:
        """The last partition, given the shapes that the others' code turned out to need."""
        return self._writer.tables(Tables(self._names, sorted(set(shapes)), self._rows))

    def _copies_for(self, group: Sequence[Function]) -> list[Function]:
        """The small functions of other partitions, of which LLVM needs a copy to inline them."""
        wanted = reachable(group, lambda each: self._plan.worth_inlining.get(each, ()))
        return sorted(wanted.difference(group), key=lambda each: each.name)

    def _named_by(self, functions: Iterable[Function]) -> set[Function]:
        named = (each for function in functions for each in self._packed[function].references)
        return {each for each in named if isinstance(each, Function)}


def _cut(functions: Sequence[Function], largest: int) -> Iterator[Sequence[Function]]:
    if len(functions) == 1 or sum(each.size for each in functions) <= largest:
        yield functions
        return
    for half in _halves(functions):
        yield from _cut(half, largest)


def _halves(functions: Sequence[Function]) -> list[Sequence[Function]]:
    """Cut near the middle, before the name that hashes lowest. Few edits can move such a cut."""
    *starts, total = accumulate((each.size for each in functions), initial=0)

    def rank(index: int) -> tuple[int, int]:
        outside_middle = max(0, abs(4 * starts[index] - 2 * total) - total)
        return outside_middle, _hash(functions[index].name)

    cut = min(range(1, len(functions)), key=rank, default=0)
    return [half for half in (functions[:cut], functions[cut:]) if half]


def _number_sites(anchors: Collection[Anchor], debug: bool) -> tuple[list[AnchorRow], Sites]:
    """Give each of the user's anchors a number that rests on its name alone, but for collisions.

    A debugger needs real lines in every object, so for one each file counts as a single item.
    """
    by_file = debug or len(anchors) > MOST_ANCHORS // 2
    numbers: dict[Anchor, int] = {}
    rows: dict[int, AnchorRow] = {}
    sites: Sites = {}
    for anchor in sorted(each for each in anchors if not each.position.in_library):
        file, line = anchor.position[:2]
        item = Anchors(()).before(anchor.position) if by_file else anchor
        if item not in numbers:
            number = _hash(item.name) % MOST_ANCHORS
            while number in rows:
                number = (number + 1) % MOST_ANCHORS
            numbers[item], rows[number] = number, AnchorRow(number, file, item.position.line)
        number = numbers[item]
        sites[anchor] = (number, file, line) if by_file else (number, str(number), 0)
    return [*rows.values()], sites


def _hash(name: str) -> int:
    return zlib.crc32(name.encode(errors="surrogatepass"))
