"""The release script."""

import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from support.command import ROOT, execute

RELEASE = [sys.executable, ROOT / "scripts/release.py"]
TARGETS = [f"--target={name}" for name in ("x86_64-linux", "x86_64-windows", "arm64-apple-darwin")]


@pytest.mark.slow
def test_a_release_has_archives_and_checksums_that_do_not_change(folder, need):
    run = execute(*RELEASE, "first.toy", "--version=1.0", *TARGETS)
    assert run.status == 0, run.stderr
    assert "x86_64-linux-gnu: built and run" in run.stdout
    assert "aarch64-macos: built, not run" in run.stdout
    assert execute(need("sha256sum"), "-c", "SHA256SUMS", cwd="dist").stdout.count("OK") == 3
    with zipfile.ZipFile("dist/first-1.0-x86_64-windows-gnu.zip") as archive:
        assert archive.namelist() == ["first-1.0-x86_64-windows-gnu/first.exe"]
    with tarfile.open("dist/first-1.0-aarch64-macos.tar.gz") as archive:
        assert archive.getmember("first-1.0-aarch64-macos/first").mode == 0o755

    execute(*RELEASE, "first.toy", "--version=1.0", "--out-dir=again", *TARGETS)
    assert Path("again/SHA256SUMS").read_text() == Path("dist/SHA256SUMS").read_text()


@pytest.mark.slow
def test_a_failed_smoke_run_releases_nothing(folder):
    Path("fails.toy").write_text("exit(3);")
    run = execute(*RELEASE, "fails.toy", TARGETS[0])
    assert (run.status, "status 3" in run.stderr, Path("dist").exists()) == (1, True, False)
