"""Building a program that a test spells out."""

import pytest

import toyc
from support.command import TOYC, runner_for


def build_text(text, folder, name="program.toy", **options):
    """The path of the executable."""
    source = folder / name
    source.write_text(text, encoding="utf-8")
    toyc.build(source, toyc.Options(output=source.with_suffix(""), **options))
    return source.with_suffix("")


def dump_text(text, stage, name="program.toy", **options):
    return toyc.dump(toyc.Text(text, name), stage, toyc.Options(**options))[stage]


WAYS = ["native", "interpreted", pytest.param("wasm32-wasi", marks=pytest.mark.slow)]
"""The three implementations of a program's world on this machine."""


def command_for(way, text, folder):
    """The words that run a program in one of the `WAYS`."""
    if way == "native":
        return [build_text(text, folder)]
    if way == "interpreted":
        (folder / "program.toy").write_text(text, encoding="utf-8")
        return [*TOYC, "--interpret", folder / "program.toy"]
    return [*runner_for(way).words, build_text(text, folder, targets=[way])]
