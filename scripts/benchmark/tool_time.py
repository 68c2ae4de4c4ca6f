"""The work of everyday tools, against Go: a long log, a large JSON file, and a tree of files."""

import json
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmark.languages import GO, TOY, Language, build_or_reuse
from benchmark.measure import Usage, compare, measure
from benchmark.report import Report, Target

_WORDS = ("alpha", "beta", "gamma", "delta", "año", 'a "quoted" word', "two\nlines", "東京")
_SMALLER_LOG = 4
"""The log is also read at this much less of its size, to see whether memory grows with it."""


def write_log(path: Path, size: int) -> None:
    random = Random(1)
    with path.open("w", encoding="utf-8") as log:
        while size > 0:
            when, user = random.randrange(10**9, 2 * 10**9), random.randrange(100_000)
            page, sent = random.randrange(1000), random.randrange(100_000)
            size -= log.write(f"{when},user{user},/pages/{page}.html,200,{sent}\n")


def write_records(path: Path, size: int) -> None:
    """Keys are in order, and no float is whole or tiny, so that Go writes the same bytes."""
    random = Random(1)
    records: list[str] = []
    while size > 0:
        record = {
            "active": random.random() < 0.5,
            "id": len(records),
            "name": " ".join(random.choices(_WORDS, k=3)),
            "parent": None,
            "place": {"x": random.uniform(1, 90), "y": random.randrange(1, 9000, 2) / 100},
            "tags": random.choices(_WORDS, k=random.randrange(4)),
        }
        records.append(json.dumps(record, ensure_ascii=False))
        size -= len(records[-1].encode()) + 2
    path.write_text("[" + ",\n".join(records) + "]", encoding="utf-8")


def write_tree(path: Path, files: int) -> None:
    for number in range(files):
        folder = path / f"part{number // 1000}" / f"folder{number // 50}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"file{number}.txt").write_bytes(b"x" * (number % 100))


class Tool(NamedTuple):
    name: str
    task: str
    write_input: Callable[[Path, int], None]
    size: int

    def source(self, language: Language) -> Path:
        return Path(__file__).parent / "tools" / self.name / (self.name + language.suffix)


TOOLS = {
    tool.name: tool
    for tool in (
        Tool("grouping", "group a 100 MB log by a field", write_log, 100_000_000),
        Tool("records", "parse and write 20 MB of JSON", write_records, 20_000_000),
        Tool("walking", "walk 50,000 files for their sizes", write_tree, 50_000),
    )
}


def time_tool(tool: Tool, runs: int, shrink: int) -> dict[str, Usage]:
    with tempfile.TemporaryDirectory() as scratch:
        tool.write_input(given := Path(scratch, "input"), tool.size // shrink)
        commands = {
            each.name: [build_or_reuse(each, tool.source(each)), given] for each in (TOY, GO)
        }
        usages = compare(commands, runs)
        if tool.write_input is write_log:
            write_log(given, tool.size // shrink // _SMALLER_LOG)
            usages["smaller"] = measure(commands[TOY.name])
    # The outputs agree, and are too long to keep.
    return {
        name: Usage(u.cpu_seconds, u.wall_seconds, u.peak_mib, "") for name, u in usages.items()
    }


def report(results: Mapping[str, Mapping[str, Usage]]) -> Report:
    rows = [["task", "TOY, seconds", "Go, seconds", "TOY, MiB", "Go, MiB"]]
    targets = []
    for name, usages in results.items():
        toy, go, task = usages[TOY.name], usages[GO.name], TOOLS[name].task
        seconds = (f"{each.cpu_seconds:.3f}" for each in (toy, go))
        rows.append([task, *seconds, *(f"{each.peak_mib:.1f}" for each in (toy, go))])
        targets.append(Target(f"{task}, against Go", toy.cpu_seconds / go.cpu_seconds, 1))
        if smaller := usages.get("smaller"):
            growth = toy.peak_mib / smaller.peak_mib
            targets.append(Target(f"memory for a log {_SMALLER_LOG} times as long", growth, 1.1))
    return Report({"tools": results}, [rows], targets)
