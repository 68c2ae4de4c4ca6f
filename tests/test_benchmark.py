"""The benchmark's TOY programs print what their C twins print."""

import csv
import json
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from support.command import ROOT, execute

import toyc
from benchmark import pause_chart
from benchmark.catalogue import PROGRAMS
from benchmark.generator import split_into_modules, write_program
from benchmark.languages import TOY, C
from benchmark.pause_time import LOOPS, Run
from benchmark.tool_time import TOOLS


@pytest.fixture
def check_twins(need, tmp_path):
    def check(toy_source, c_source, argument):
        toyc.build(toy_source, toyc.Options(output=tmp_path / "toy"))
        assert execute(need("gcc"), c_source, "-lm", "-o", tmp_path / "c").status == 0
        expected = execute(tmp_path / "c", argument).stdout
        assert expected
        assert execute(tmp_path / "toy", argument) == (0, expected, "")

    return check


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_agrees_with_c(name, check_twins):
    program = PROGRAMS[name]
    check_twins(program.source(TOY), program.source(C), program.argument(quick=True))


def test_the_loops_for_pauses_run_and_are_charted(tmp_path):
    results = {}
    for loop in LOOPS[::2]:
        toyc.build(loop.source(TOY), toyc.Options(output=tmp_path / "toy"))
        _, *steps = execute(tmp_path / "toy", 1000, 50).stdout.splitlines()
        assert len(steps) == 50
        results[str(loop)] = {TOY.name: Run(sorted(int(each) / 1000 for each in steps), 0, 0)}
    chart = ElementTree.fromstring(pause_chart.draw(results))
    assert len(chart.findall(".//{*}polyline")) == 3


def test_a_generated_program_agrees_with_c(check_twins, tmp_path):
    sources = write_program(tmp_path, lines=150, seed=1)
    check_twins(sources[TOY], sources[C], "42")


def test_it_does_so_in_modules_too(check_twins, tmp_path):
    sources = write_program(tmp_path, lines=800, seed=1)
    check_twins(split_into_modules(sources[TOY], tmp_path / "modules", 2), sources[C], "42")


def test_the_crossing_twins_agree(tmp_path, need):
    sources = ROOT / "scripts" / "benchmark" / "crossing"
    options = toyc.Options(output=tmp_path / "toy", link_files=[sources / "step.c"])
    toyc.build(sources / "caller.toy", options)
    toyc.build(sources / "step.toy", toyc.Options(emit="static", output=tmp_path / "step.a"))
    words = [sources / "caller.c", tmp_path / "step.a", "-pthread", "-lm", "-o", tmp_path / "c"]
    assert execute(need("gcc"), *words).status == 0
    expected = (0, "0\n1\n3\n0\n4\n4\n", "")
    assert [execute(tmp_path / name, 5, "print") for name in ("toy", "c")] == [expected] * 2


def test_the_tools_agree_with_python(tmp_path):
    def output(name):
        tool, given = TOOLS[name], tmp_path / f"{name}.input"
        tool.write_input(given, tool.size // 500)
        toyc.build(tool.source(TOY), toyc.Options(output=tmp_path / name))
        return given, execute(tmp_path / name, given).stdout

    log, grouped = output("grouping")
    totals = defaultdict(list)
    for _, _, page, _, sent in csv.reader(log.read_text().splitlines()):
        totals[page].append(int(sent))
    assert grouped.splitlines() == [f"{p} {len(n)} {sum(n)}" for p, n in sorted(totals.items())]
    records, written = output("records")
    assert json.loads(written) == json.loads(records.read_bytes())
    tree, counted = output("walking")
    sizes = [path.stat().st_size * path.is_file() for path in tree.rglob("*")]
    assert counted == f"{len(sizes)} {sum(sizes)}\n"
