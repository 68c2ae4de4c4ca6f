"""`--shared` and `--static-lib`: the files, the header, and programs that use them."""

import json
import re
import sys
from pathlib import Path

import pytest
from support.command import RUNNABLE_TARGETS, execute, execute_for, toyc

from toyc import TARGETS
from toyc.backend.targets import find_target

GEO = """
use fs;

extern struct Point { x: float, y: float }
extern class Path { ends: (Point, Point), int: c_long }

print("top level");
var calls := 0;
let log: [fs.Writer] := [];

// The area of a circle,
// roughly: */ /* ??/
export def area(r: float) -> float {
    calls += 1;
    return 3.0 * r * r;
}

/** Says hello,
 * politely. */
export def greet(name: string) -> string { return f"hello {name} after {calls}"; }

// Not this one.

export def middle(path: Path) -> Point {
    path.int += 1;
    return Point((path.ends.0.x + path.ends.1.x) / 2.0, path.ends.1.y);
}

export def raise_all(items: [i32], new: i32) {
    print("raising", items);
    for i in 0..items.len() { items[i] += new; }
}

export def depth(n: int) -> int { return if n == 0 then 0 else 1 + depth(n - 1); }

export def note(text: string) {
    if log.is_empty() { log.push(fs.create("log.txt").unwrap()); }
    log[0].write(text).unwrap();
}

def main() { print("main"); }
"""

USER = r"""
#include <stdio.h>
#include "geo.h"

int main(int argc, char **argv) {
    Path path = {{{0, 0}, {3, 4}}, 7};
    int32_t items[] = {1, 2};
    puts("before");
    double size = area(2);
    char *text = greet("C");
    Point point = middle(&path);
    printf("%g %s %g %ld\n", size, text, point.x, path.int_);
    geo_free(text);
    raise_all(items, 2, 10);
    printf("%d %d\n", items[1], (int)depth(500));
    if (argc > 1 && *argv[1] == 'p') raise_all(items, 2, INT32_MAX);
    if (argc > 1 && *argv[1] == 'r') depth(-1);
    return 0;
}
"""
OUTPUT = "before\ntop level\n12 hello C after 1 1.5 8\nraising [1, 2]\n12 500\n"
OVERFLOW = "geo.toy:31:40: panic: integer overflow\n"


@pytest.fixture
def geo(folder):
    Path("geo.toy").write_text(GEO)
    Path("user.c").write_text(USER)


@pytest.fixture
def cc(need):
    def compile(*words):
        strict = ["-Wall", "-Wextra", "-Werror", "-pthread"]
        assert execute(need("gcc"), *strict, *words, "-lm", "-o", "user") == (0, "", "")
        return lambda *words, **env: execute("./user", *words, env={"LD_LIBRARY_PATH": ".", **env})

    return compile


@pytest.mark.parametrize(
    ("kind", "file"), [("--shared", "libgeo.so"), ("--static-lib", "libgeo.a")]
)
def test_c_uses_a_library(kind, file, geo, cc):
    assert toyc(kind, "--verify-each", "geo.toy") == (0, "", "")
    assert sorted(path.name for path in Path().glob("*geo*")) == ["geo.h", "geo.toy", file]
    user = cc("user.c", file)
    assert user() == user(TOY_GC_STRESS=1) == (0, OUTPUT, "")
    assert user("panic") == (101, OUTPUT + "raising [11, 12]\n", OVERFLOW)
    assert user("recurse") == (101, OUTPUT, "panic: stack overflow\n")


def test_the_header(geo, need, snapshot):
    assert toyc("--shared", "geo.toy").status == 0
    snapshot(Path(__file__).with_name("geo.h"), Path("geo.h").read_text())
    strict = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
    assert execute(need("gcc"), "-std=c99", *strict, "-fsyntax-only", "geo.h") == (0, "", "")
    assert execute(need("g++"), *strict, "-xc++", "user.c", "-L.", "-lgeo") == (0, "", "")


def test_it_exports_nothing_else_and_handles_no_signal(geo, need):
    Path("extra.c").write_text("int extra(void) { return 1; }")
    assert execute(need("gcc"), "-c", "-fPIC", "extra.c").status == 0
    assert toyc("--shared", "geo.toy", "--link", "extra.o").status == 0
    symbols = execute(need("nm"), "-D", "libgeo.so").stdout
    own = ["area", "depth", "geo_free", "greet", "middle", "note", "raise_all"]
    assert re.findall(r"^\w+ \w (\w+)", symbols, re.M) == own
    assert not re.search("sigaction|signal|sigaltstack", symbols)


def test_an_open_file_is_flushed_when_the_host_ends(geo):
    assert toyc("--shared", "geo.toy").status == 0
    host = "import ctypes; ctypes.CDLL('./libgeo.so').note(b'kept'); print('host')"
    assert execute(sys.executable, "-c", host) == (0, "top level\nhost\n", "")
    assert Path("log.txt").read_text() == "kept"


COUNTER = """
let seen: [string] := [];
export def NAME_add(n: i32) -> i32 {
    seen.push(str(n));
    return i32(seen.len());
}
export def NAME_deep() -> int { return 1 + NAME_deep(); }
"""
THREADS = r"""
#include <pthread.h>
#include <stdio.h>
#include "one.h"
#include "two.h"

static void *work(void *recurses) {
    for (int n = 0; n < 20000; n++) one_add(n), two_add(n), two_add(n);
    if (recurses) one_deep();
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t threads[4];
    for (int n = 0; n < 4; n++) pthread_create(&threads[n], NULL, work, argc > 1 ? argv : NULL);
    for (int n = 0; n < 4; n++) pthread_join(threads[n], NULL);
    printf("%d %d\n", one_add(0), two_add(0));
}
"""


@pytest.mark.parametrize("sanitiser", [[], ["-fsanitize=address"]])
@pytest.mark.parametrize("kind", ["--shared", "--static-lib"])
def test_two_libraries_share_a_process_with_threads(kind, sanitiser, folder, cc):
    for name in ("one", "two"):
        Path(f"{name}.toy").write_text(COUNTER.replace("NAME", name))
        chosen = ["--cc", " ".join(["gcc", *sanitiser])] if sanitiser else []
        assert toyc(kind, *chosen, f"{name}.toy") == (0, "", "")
    Path("user.c").write_text(THREADS)
    user = cc(*sanitiser, "user.c", "-L.", "-lone", "-ltwo")
    assert user(TOY_GC_STRESS=997) == (0, "80001 160001\n", "")
    assert user("recurse") == (101, "", "panic: stack overflow\n")


LATER = """
extern def start_thread(f: fn());
extern def join_thread();
var count := 0;
export def start() { start_thread(fn() { count += 1; }); }
export def start_and_wait() { start(); join_thread(); }
export def counted() -> i32 { return i32(count); }
"""
LATER_IN_C = """
#include <pthread.h>
static pthread_t thread;
static void *run(void *f) { ((void (*)(void))f)(); return 0; }
void start_thread(void (*f)(void)) { pthread_create(&thread, 0, run, (void *)f); }
void join_thread(void) { pthread_join(thread, 0); }
"""


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("start", (0, "", "")),
        pytest.param(
            "start_and_wait",
            (101, "", "panic: C called TOY on another thread, which never got its turn\n"),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_callback_on_another_thread_waits_for_its_turn(call, expected, folder):
    Path("later.toy").write_text(LATER)
    Path("thread.c").write_text(LATER_IN_C)
    assert toyc("--shared", "later.toy", "--link", "thread.c").status == 0
    host = f"import ctypes\nl = ctypes.CDLL('./liblater.so')\nl.{call}()\nwhile not l.counted(): 0"
    assert execute(sys.executable, "-c", host) == expected


def test_an_archive_holds_what_is_linked_in(folder, cc, need):
    Path("sum.toy").write_text(
        "extern def one() -> i32; extern def two() -> i32;"
        "export def three() -> i32 { return one() + two(); }"
    )
    Path("one.c").write_text("int one(void) { return 1; }")
    Path("two.c").write_text("int two(void) { return 2; }")
    Path("user.c").write_text('#include "sum.h"\nint main(void) { return three(); }')
    execute("sh", "-c", f"{need('gcc')} -c two.c && ar rc libtwo.a two.o")
    assert toyc("--static-lib", "sum.toy", "--link", "one.c", "--link", "libtwo.a").status == 0
    assert cc("user.c", "libsum.a")().status == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("print(1);", "a library needs a function to export"),
        ("export def geo_free() {}", "geo.toy:1:12: error: the library has `geo_free` already"),
        ("extern def absent(); export def f() {}", "nothing defines the C function `absent`"),
    ],
)
def test_what_cannot_be_a_library(text, message, folder):
    Path("geo.toy").write_text(text)
    ran = toyc("--shared", "geo.toy")
    assert ran.status == 1
    assert message in ran.stderr
    assert not Path("geo.h").exists()


def test_only_its_own_header_is_replaced(geo):
    assert toyc("--shared", "geo.toy").status == toyc("--shared", "geo.toy").status == 0
    Path("libgeo.so").unlink()
    Path("geo.h").write_text("// mine")
    assert "geo.h is in the way" in toyc("--shared", "geo.toy").stderr
    assert (Path("geo.h").read_text(), Path("libgeo.so").exists()) == ("// mine", False)
    Path("out").mkdir()
    assert toyc("--shared", "geo.toy", "-o", "out/geo.so.1").status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["geo.h", "geo.so.1"]


def test_the_header_is_an_output_wherever_the_library_goes(geo):
    assert toyc("--static-lib", "geo.toy", "-o", "/dev/null", "--depfile", "geo.d").status == 0
    assert Path("geo.d").read_text().startswith("/dev/null geo.h:")
    assert "double area(double r);" in Path("geo.h").read_text()


def test_two_modules_cannot_export_one_name(folder):
    Path("other.toy").write_text("export def f() {}")
    Path("main.toy").write_text("use other; export def f() {}")
    assert "main.toy:1:23: error: two modules export `f`" in toyc("--shared", "main.toy").stderr


@pytest.mark.slow
def test_every_target_has_both_kinds(geo, need):
    def built(kind):
        builds = json.loads(toyc(kind, "--target=all", "--json", "geo.toy").stdout)["builds"]
        return {each["target"]: Path(each["output"]) for each in builds}

    shared, static = built("--shared"), built("--static-lib")
    assert {path.name for path in static.values()} == {"libgeo.a"}
    names = {
        "linux": "libgeo.so",
        "macos": "libgeo.dylib",
        "windows": "geo.dll",
        "wasi": "geo.wasm",
    }
    own = {"area", "depth", "geo_free", "greet", "middle", "note", "raise_all"}
    for target in TARGETS:
        path = shared[target.name]
        assert (path.name, path.with_name("geo.h").exists()) == (names[target.system], True)
        extra = {"geo_alloc", "memory"} if target.system == "wasi" else set()
        assert exported(path, target, need) == own | extra, target.name


def exported(path, target, need):
    """Without what the linker adds, which starts with `_`."""
    if target.system == "wasi":
        wasmtime = pytest.importorskip("wasmtime")
        names = [each.name for each in wasmtime.Module.from_file(wasmtime.Engine(), path).exports]
    elif target.system == "windows":
        listed = execute(need("llvm-readobj-22"), "--coff-exports", path).stdout
        names = re.findall(r"Name: (\w+)", listed)
    else:
        table = "-D" if target.system == "linux" else "-g"
        names = execute(need("llvm-nm-22"), table, "-Uj", path).stdout.split()
    names = [name.removeprefix(target.conventions.symbol_prefix) for name in names]
    return {name for name in names if name[0] != "_"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "kind"),
    [
        *((target, "--static-lib") for target in RUNNABLE_TARGETS),
        ("aarch64-linux-gnu", "--shared"),
        ("x86_64-windows-gnu", "--shared"),
    ],
)
def test_c_uses_a_library_on_each_target(target, kind, geo):
    row = find_target(target)
    assert toyc(kind, "--target", target, "geo.toy") == (0, "", "")
    # toyc has this target's C library built, so it links the program. TOY only starts it.
    Path("start.toy").write_text(
        "use os; extern def user(count: i32, words: [string]) -> i32;"
        'let words := ["user"]; words.extend(os.args()); exit(int(user(i32(words.len()), words)));'
    )
    Path("user.c").write_text(USER.replace("int main", "int user"))
    library = row.library_name("geo", is_shared=kind == "--shared")
    words = ["--link", "user.c", "--link", library, "-o", "user.exe"]
    assert toyc("--target", target, "start.toy", *words) == (0, "", "")

    def user(*words):
        return execute_for(target, "./user.exe", *words, env={"LD_LIBRARY_PATH": "."})

    assert user() == (0, OUTPUT, "")
    assert user("panic")[::2] == (101, OVERFLOW)
    status, _, message = user("recurse")
    assert (status, message.splitlines()[0]) == (101, "panic: stack overflow")
