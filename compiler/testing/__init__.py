"""The test runner.

`discovery` lists a file's tests, and `runner` builds the file once. Each test is then a `process`
of its own, whose `transcript` says how far it got.
"""

from toyc.compiler.testing.results import TestResult
from toyc.compiler.testing.runner import run_tests

__all__ = ["TestResult", "run_tests"]
