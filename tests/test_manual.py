"""The README and the pages on using toyc: their code runs, and their tables are whole."""

import dataclasses
import re
import sys
from pathlib import Path

import pytest
from support.command import ROOT, execute

import toyc
from toyc.compiler.command.definition import command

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
