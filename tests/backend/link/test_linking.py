"""C files, libraries and compilers, natively and for the interpreter."""

from ctypes.util import find_library

import pytest
from support.command import execute, lacking, toyc

from toyc.backend.errors import ExternError
from toyc.backend.link.complaints import check_externs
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


@both_ways
def test_a_library_of_the_system(mode, folder):
    if not find_library("z"):
        lacking("zlib is not installed")
    program = 'extern def crc32(crc: u64, text: string, n: u32) -> u64; print(crc32(0, "a", 1));'
    assert toyc(mode, "-lz", stdin=program) == (0, "3904355907\n", "")


@pytest.mark.parametrize(
    "how",
    [
        "--interpret",
        "--interpret -lm",
        "-O2",
        "--cc=gcc",
        "--target=wasm32-wasi",
        "--target=x86_64-windows-gnu",
        "--target=aarch64-macos",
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


def test_a_wrong_signature_is_an_error_on_wasm(folder):
    run = toyc("--target=wasm32-wasi", stdin="extern def labs(x: int) -> int;\nprint(labs(-1));")
    assert run.status == 1
    assert run.stderr.startswith("<stdin>:1:12: error: this declaration of `labs` does not match")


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
