"""toyc works when it is installed away from the checkout."""

import configparser
import shutil
import sys
import zipfile

import pytest
from support.browser import explorer_page
from support.command import ROOT, execute

FOLDERS = ("backend", "compiler", "ir", "runtime")
UNAIDED = {"PYTHONPATH": None}


def succeed(*words, **how):
    run = execute(*words, env=UNAIDED, **how)
    assert run.status == 0, run.stdout + run.stderr


def shipped_files():
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()]
    return [path.relative_to(ROOT) for path in paths if "__pycache__" not in path.parts]


@pytest.fixture
def checkout(tmp_path):
    """A copy of what a build needs, without the symbolic links that some checkouts lack."""
    top = ["setup.cfg", "pyproject.toml", "README.md"]
    package = [f"src/toyc/{name}" for name in ("__init__.py", "__main__.py", "py.typed")]
    package += [path.relative_to(ROOT) for path in ROOT.glob("src/toyc/system/*.py")]
    for name in (*top, *package, *shipped_files()):
        (copy := tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy)
    return tmp_path / "checkout"


def test_setup_cfg_lists_every_package():
    (setup := configparser.ConfigParser()).read(ROOT / "setup.cfg")
    found = {".".join(["toyc", *p.parent.parts]) for p in shipped_files() if p.suffix == ".py"}
    assert set(setup["options"]["packages"].split()) == {"toyc", "toyc.system", *found}


@pytest.mark.slow
def test_installs_from_a_wheel_and_from_a_git_url(checkout, folder, tmp_path, need, browser):
    succeed(sys.executable, "-m", "build", "--outdir", tmp_path, checkout)  # By way of the sdist.
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names >= {f"toyc/{path.as_posix()}" for path in shipped_files()}
    assert all(name.startswith("toyc/") for name in names)

    git = [need("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", *FOLDERS, "src", "*.*"], ["commit", "-m", "All"]):
        succeed(*git, *words, cwd=checkout)

    venv = tmp_path / "venv"
    succeed(sys.executable, "-m", "venv", venv)
    fresh_machine = {**UNAIDED, "PATH": "", "TOYC_CACHE_DIR": tmp_path / "cache"}
    for source in ([wheel], ["--force-reinstall", "--no-deps", f"git+{checkout.as_uri()}"]):
        succeed(venv / "bin/pip", "install", *source)
        installed = set(venv.rglob("*"))
        assert execute(venv / "bin/toyc", "first.toy", env=fresh_machine) == (0, "", "")
        assert execute("./first").stdout == "2\n"
        assert execute(venv / "bin/toyc", "--interpret", "first.toy", env=UNAIDED).stdout == "2\n"
        succeed(venv / "bin/toyc", "--html", "first.html", "first.toy")
        assert set(venv.rglob("*")) == installed, "it must work from a read-only install"

    with explorer_page(browser, folder / "first.html") as page:
        assert page.locator(".block").count() > 0

    run = execute(venv / "bin/toyc", "--run", "--target=wasm32-wasi", "first.toy", env=UNAIDED)
    assert (run.status, "pip install wasmtime" in run.stderr) == (1, True)
    shutil.rmtree(venv)  # It is large, and pytest keeps its last few runs.
