"""C files, libraries and compilers, natively and for the interpreter."""

import re
from pathlib import Path

import pytest
from support.command import execute, lacking, toyc

from toyc.backend.errors import ExternError
from toyc.backend.link.linker_errors import check_externs
from toyc.backend.targets import find_target

both_ways = pytest.mark.parametrize("mode", ["--run", "--interpret"])


@pytest.fixture
def triple(folder):
    (folder / "triple.c").write_text("int triple(int x) { return 3 * x; }")
    (folder / "uses.toy").write_text("\nextern def triple(x: i32) -> i32;\nprint(triple(14));")


@both_ways
def test_every_kind_of_c_input(mode, triple, folder, need):
    (folder / "static").mkdir()
    (folder / "shared, odd").mkdir()
    assert execute(need("gcc"), "-fPIC", "-c", "triple.c").status == 0
    assert execute(need("ar"), "rcs", "static/libtriple.a", "triple.o").status == 0
    assert execute("gcc", "-shared", "triple.o", "-o", "shared, odd/libtriple.so").status == 0
    for inputs in (
        ["--link", "triple.c"],
        ["--link", "triple.o"],
        ["--link", "static/libtriple.a"],
        ["-L", "static", "-l", "triple"],
        ["-L", "shared, odd", "-ltriple", "-lm"],
    ):
        assert toyc(mode, *inputs, "uses.toy") == (0, "42\n", ""), inputs


def need_library(name):
    if not [*Path("/usr").glob(f"lib*/lib{name}.so"), *Path("/usr").glob(f"lib/*/lib{name}.so")]:
        lacking(f"the development files of lib{name} are not installed")


@both_ways
@pytest.mark.parametrize(
    ("library", "function", "start"),
    [
        ("z", "zlibVersion()", "1."),
        ("sqlite3", "sqlite3_libversion()", "3."),
        ("crypto", "X509_get_default_cert_dir_env()", "SSL_CERT_DIR"),
        ("ncursesw", "curses_version()", "ncurses"),
        ("lzma", "lzma_version_string()", "5."),
        ("expat", "XML_ExpatVersion()", "expat_"),
    ],
)
def test_a_library_of_the_system(mode, library, function, start, folder):
    need_library(library)
    program = f'extern def {function} -> string; print({function}.starts_with("{start}"));'
    assert toyc(mode, "-l", library, stdin=program) == (0, "true\n", "")


@both_ways
def test_linked_c_finds_the_systems_headers(mode, folder):
    need_library("z")
    Path("z.c").write_text("#include <zlib.h>\nint made(void) { return compressBound(0) > 0; }")
    program = "extern def made() -> i32; print(made());"
    assert toyc(mode, "--link", "z.c", "-lz", stdin=program) == (0, "1\n", "")


@both_ways
def test_linked_c_keeps_its_asserts(mode, folder):
    Path("a.c").write_text("#include <assert.h>\nvoid checked(int x) { assert(x > 0); }")
    run = toyc(mode, "--link", "a.c", stdin="extern def checked(x: i32); checked(-1);")
    assert (run.status != 0, "x > 0" in run.stderr) == (True, True)


@pytest.mark.slow
def test_a_musl_build_stays_static_or_is_refused(triple, shell, need):
    need("gcc")
    script = """mkdir both only; gcc -fPIC -c triple.c; ar rcs both/libtriple.a triple.o
        gcc -shared -nostdlib triple.o -o only/libtriple.so; cp only/* both"""
    assert shell(script).status == 0
    musl = ["--target=x86_64-linux-musl", "uses.toy"]
    for inputs in (["-ltriple"], ["-l:libtriple.a"], ["--link=both/libtriple.a"]):
        assert toyc(*musl, "-Lboth", *inputs) == (0, "", "")
        assert "INTERP" not in execute(need("readelf"), "-l", "uses").stdout
        assert toyc(*musl, "--run", "-Lboth", *inputs) == (0, "42\n", "")
    assert toyc(*musl, "-Lonly", "-ltriple").status == 1
    assert toyc(*musl, "--link=only/libtriple.so").status == 1
    assert toyc("uses.toy", "-Lonly", "-ltriple").status == 0
    assert not re.search("PATH|only/", execute("readelf", "-d", "uses").stdout)


@pytest.mark.parametrize(
    "how",
    [
        "--interpret",
        "--interpret -lm",
        "-O2",
        "--cc=gcc",
        pytest.param("--target=wasm32-wasi", marks=pytest.mark.slow),
        pytest.param("--target=x86_64-windows-gnu", marks=pytest.mark.slow),
        pytest.param("--target=aarch64-macos", marks=pytest.mark.slow),
    ],
)
def test_an_undefined_extern_is_an_error_at_its_declaration(how, triple, need):
    need("gcc")
    run = toyc(*how.split(), "uses.toy")
    assert run.status == 1
    assert run.stderr.startswith("uses.toy:2:12: error: nothing defines the C function `triple`")


def test_an_undefined_extern_is_an_error_even_if_nothing_calls_it(folder):
    run = toyc(stdin="extern def absent();")
    assert (run.status, run.stderr.split(" ")[0]) == (1, "<stdin>:1:12:")


def test_apples_linker_is_understood():
    said = 'Undefined symbols for architecture arm64:\n  "_absent", referenced from:\n'
    with pytest.raises(ExternError, match=r"^absent$"):
        check_externs(said, ["absent", "present"], find_target("aarch64-macos"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "program",
    [
        "extern def labs(x: int) -> int;\nprint(labs(-1));",
        'extern def puts(s: string);\nputs("abc");',
        "extern def atoi() -> i32;",
    ],
)
def test_a_wrong_signature_is_an_error_on_wasm(program, folder):
    run = toyc("--target=wasm32-wasi", stdin=program)
    assert run.status == 1
    assert re.match(r"<stdin>:1:12: error: this declaration of `\w+` does not match", run.stderr)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--link", "broken.c"], "compiling broken.c failed"),
        (["--link", "absent.c"], "cannot link absent.c"),
        (["-l", "absent"], "absent"),
        (["--cc", "absent"], "cannot find the C compiler `absent`"),
    ],
)
def test_bad_c_input_is_an_error(options, message, folder):
    (folder / "broken.c").write_text("int f( {")
    run = toyc(*options, "first.toy")
    assert (run.status, message in run.stderr) == (1, True), run


def test_another_c_compiler_builds_the_runtime_and_links(folder, need):
    run = toyc("-v", "--cc", f"{need('gcc')} -Wall", "--run", "first.toy")
    assert (run.status, run.stdout) == (0, "2\n")
    assert "gcc -Wall" in run.stderr
    assert "zig" not in run.stderr
