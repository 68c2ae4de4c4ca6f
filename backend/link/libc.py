"""The C libraries that zig builds at a target's first link, and keeps in its cache.

zig never looks at those files again, and a damaged one can even link. So the first link leaves a
receipt, with a checksum of each file that it read.
"""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from toyc.backend.link.cc import CCompiler
from toyc.backend.tools import Outcome
from toyc.system.cache import checksum, entry_lock, fingerprint, read_entry, write_entry

_CACHED_FILE = re.compile(r"\bo[/\\][0-9a-f]{32}[/\\][\w.-]+")


def link_with_libc(
    words: Sequence[str | Path], cc: CCompiler, debug: bool, is_shared: bool
) -> Outcome:
    """Run a link, which first builds the C library if that is missing or damaged."""
    # zig builds a C library for each set of these flags, so there are just two.
    flags = ["-O2"] if debug else ["-O2", "-s"]
    if (cache := cc.zig_cache) is None:
        return cc.run(*flags, *words)
    receipt = cache / "receipts" / fingerprint(cc.identity, flags, *["shared"] * is_shared)
    if not _holds(receipt, cache):
        cc.tools.announce_wait(
            f"building the C library for {cc.target.name} (only once; up to two minutes)"
        )
        with entry_lock(receipt):
            if not _holds(receipt, cache):
                if receipt.exists():
                    _forget_all(cache)
                _build(receipt, cache, cc, [*flags, *words])
    return cc.run(*flags, *words)


def _build(receipt: Path, cache: Path, cc: CCompiler, words: Sequence[str | Path]) -> None:
    outcome = cc.run("-v", *words)
    if outcome.status == 0:
        names = (name for name in _CACHED_FILE.findall(outcome.output) if (cache / name).exists())
        write_entry(receipt, json.dumps(_checksums(names, cache)).encode())


def _holds(receipt: Path, cache: Path) -> bool:
    if (stored := read_entry(receipt)) is None:
        return False
    recorded: dict[str, str] = json.loads(stored)
    try:
        return recorded == _checksums(recorded, cache)
    except OSError:
        return False


def _checksums(names: Iterable[str], cache: Path) -> dict[str, str]:
    return {name: checksum((cache / name).read_bytes()) for name in names}


def _forget_all(cache: Path) -> None:
    """Without its manifests zig makes everything again. Nothing says which belong to a file."""
    shutil.rmtree(cache / "h", ignore_errors=True)
    for each in (cache / "receipts").glob("*"):
        if each.suffix != ".lock":
            each.unlink(missing_ok=True)
