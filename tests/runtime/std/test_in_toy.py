"""The library's tests that are written in TOY, beside this file."""

from pathlib import Path

import pytest
from support.command import runner_for

import toyc


def failures(interpret=False, **options):
    chosen = toyc.Options(**options)
    results = [*toyc.run_tests([Path(__file__).parent], chosen, interpret=interpret, timeout=600)]
    assert len(results) > 50
    return [result for result in results if result.failure]


def test_at_O0():
    assert failures(opt_level=0) == []


def test_at_O2_under_collector_stress(monkeypatch):
    monkeypatch.setenv("TOY_GC_STRESS", "1")
    assert failures(verify_each=True) == []


@pytest.mark.slow
def test_interpreted():
    assert failures(interpret=True) == []


@pytest.mark.slow
@pytest.mark.parametrize("target", ["i686-linux-musl", "s390x-linux-musl"])
def test_on_a_narrow_and_a_big_endian_target(target):
    runner_for(target)
    assert failures(targets=[target]) == []
