"""The README and the pages on using toyc: their code runs, and their tables are whole."""

import dataclasses
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest
from support.command import ROOT, TOYC, execute
from support.tac import verified

import toyc
from toyc.compiler.command.definition import command
from toyc.ir import opcodes as op
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.loops import find_loops
from toyc.ir.builder import Builder
from toyc.ir.module import Module
from toyc.ir.passes.context import Context

PAGES_WITH_PYTHON = [f"docs/{name}.md" for name in ("python-api", "targets", "architecture")]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(language, *names):
    return [
        pytest.param(code, id=f"{Path(name).stem}-{number}")
        for name in names
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", page(name), re.S))
    ]


@pytest.mark.parametrize("script", blocks("sh", "docs/command-line.md"))
def test_the_steps_by_hand(script, shell, need):
    assert need("llc-22") and need("gcc")
    assert shell(script) == (0, "2\n", "")


@pytest.mark.slow
@pytest.mark.parametrize("script", blocks("sh", "docs/targets.md"))
def test_shell_examples(script, shell, need):
    need("qemu-aarch64")
    run = shell(script)
    assert (run.status, run.stderr) == (0, "")
    assert any(Path("dist").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("rules", blocks("make", "docs/targets.md"))
def test_the_makefile(rules, shell, need):
    Path("Makefile").write_text(rules)
    assert shell(f"{need('make')} && make --question").status == 0
    assert len(list(Path("dist").glob("*/first"))) == 3


@pytest.mark.slow
@pytest.mark.parametrize("code", blocks("python", *PAGES_WITH_PYTHON))
def test_python_examples(code, folder):
    run = execute(sys.executable, "-c", code)
    assert (run.status, run.stderr) == (0, "")
    assert run.stdout


def test_the_readmes_program_prints_what_it_says(shell):
    program, output = re.search(
        r"```toy\n(.*?)```\s+```text\n(.*?)```", page("README.md"), re.S
    ).groups()
    Path("shapes.toy").write_text(program, encoding="utf-8")
    assert shell("toyc --run shapes.toy") == (0, output, "")


def test_the_readme_links_to_every_page_and_to_nothing_absent():
    linked = {ROOT / link for link in re.findall(r"\]\(([^)#:]+)[)#]", page("README.md"))}
    assert linked >= set(ROOT.glob("docs/*.md"))
    assert [path for path in linked if not path.exists()] == []
    assert all(
        (ROOT / name).exists() for name in re.findall(r"examples/\S+\.toy", page("README.md"))
    )


def test_the_tables_are_whole():
    options = [name for option in command.params[1:] for name in option.opts]
    api = [*toyc.__all__, *(field.name for field in dataclasses.fields(toyc.Options))]
    for name, words in {
        "docs/command-line.md": options,
        "docs/python-api.md": api,
        "docs/targets.md": [target.name for target in toyc.TARGETS],
    }.items():
        assert [word for word in words if not re.search(f"[`.]{word}", page(name))] == []


@pytest.mark.parametrize("script", blocks("sh", "docs/explorer.md"))
def test_explorer_examples(script, shell, need):
    need("dot")
    assert shell(script) == (0, "", "")
    assert any(Path().glob("first.[hs]*"))


def test_the_plugins_on_their_page_work(shell):
    text = page("docs/plugins.md")
    for code in re.findall(r"```python\n(.*?)```", text, re.S):
        if named := re.match(r"# (\w+\.py)\n", code):
            Path(named[1]).write_text(code)
        else:
            assert execute(sys.executable, "-c", code).stdout.startswith("0 b'3\\n5\\n' ")
    passes, analysis = map(shell, re.findall(r"```sh\n(.*?)```", text, re.S))
    assert passes.status == 0 and "\n+    t0 = add 4, 4\n" in passes.stdout
    assert analysis.status == 0 and "x = 2 at 3:14; x = 5 at 3:31\n" in analysis.stdout


def test_each_name_in_the_reference_of_ir_objects_exists():
    module = verified("func @start() {\nentry:\n jump loop\nloop:\n jump loop\n}")
    function, context = module.entry, Context(module, "", None)
    samples = [module, function, function.blocks[0], function.blocks[0].terminator, op.ADD]
    samples += context, context.effects, Dominators(function), *find_loops(Dominators(function))
    samples.append(Builder(Module().add_function("f", function.result, function.position)))
    by_class = {type(each).__name__: each for each in samples}
    for section in page("docs/ir-objects.md").split("\n## ")[1:]:
        home = import_module(f"toyc.ir.{section.split('`')[1]}")
        for head, rows in re.findall(r"^\| `?(\w+).*\n\| ---.*\n((?:\|.*\n)+)", section, re.M):
            owner = home if head == "name" else by_class[getattr(home, head).__name__]
            names = re.findall(r"`(\w+)[^`]*`", " ".join(re.findall(r"^\| (.*?) \|", rows, re.M)))
            assert names and [name for name in names if not hasattr(owner, name)] == []


@pytest.mark.slow
def test_the_recipe_for_a_statement_works_and_no_case_can_be_forgotten(tmp_path, need):
    [patch] = re.findall(r"```diff\n(.*?)```", page("docs/architecture.md"), re.S)
    text = "def f(n: int) -> int { unless n > 2 { return 1; } return 2; } print(f(1), f(3));"
    for number, forgotten in enumerate(
        ["", "control/statements", "walk", "flow", "lower/statements"]
    ):
        copy = shutil.copytree(Path(toyc.__file__).parent, tmp_path / str(number) / "toyc")
        left_out = [f"--exclude=*/{forgotten}.py"]
        assert execute(need("git"), "apply", *left_out, stdin=patch, cwd=copy) == (0, "", "")
        run = execute(*TOYC, "--interpret", stdin=text, env={"PYTHONPATH": copy.parent})
        if forgotten:
            assert run.status == 70
            assert re.search(
                rf"{forgotten} has no case for `\w+.Unless`".replace("/", "."), run.stderr
            )
        else:
            assert run == (0, "1 2\n", "")
