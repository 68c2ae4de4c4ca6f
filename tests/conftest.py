"""Fixtures that every folder of tests shares."""

import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-snapshots", action="store_true", help="rewrite expected files with what is seen"
    )


@pytest.fixture
def snapshot(request):
    """Compare text with a file, which --update-snapshots rewrites."""

    def compare(path, text):
        if request.config.getoption("--update-snapshots"):
            path.write_text(text, encoding="utf-8", newline="\n")
        assert text == path.read_text(encoding="utf-8")

    return compare


@pytest.fixture(scope="session")
def need():
    """The path of a tool. Without the tool, a user's run skips the test and CI fails it."""

    def find(tool):
        if path := shutil.which(tool):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")

    return find
