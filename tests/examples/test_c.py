"""The programs in examples/c, with the system's own libraries, Python and Node."""

import gzip
import random
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support.command import ROOT, lacking, toyc

EXAMPLES = ROOT / "examples" / "c"
STRESS = {"TOY_GC_STRESS": 1}
both_ways = pytest.mark.parametrize("how", ["--run", "--interpret"])

PLAYER = """
#include <SDL2/SDL.h>

// It stands in for the wait between frames. After the meal it turns up, and looks at the window.
void SDL_Delay(Uint32 milliseconds) {
    static int frame;
    SDL_Window *window = SDL_GetWindowFromID(1);
    if (++frame == 8) SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_UP}});
    if (frame != 9) return;
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    printf("%s,", SDL_GetWindowTitle(window));
    for (int x = 12; x <= 13; x++) {
        char *row = (char *)surface->pixels + (7 * 24 + 5) * surface->pitch;
        printf(" %06x", ((Uint32 *)row)[x * 24 + 5] & 0xffffff);
    }
    puts("");
}
"""


def need_header(name):
    if not Path("/usr/include", name).exists():
        lacking(f"{name} is not installed")


@both_ways
def test_query(how, folder):
    need_header("sqlite3.h")
    with closing(sqlite3.connect("towns.db")) as database, database:
        database.execute("create table towns (name, people)")
        database.execute("insert into towns values ('Århus', 290), ('Bath', null)")

    def query(*words):
        return toyc(how, "-l", "sqlite3", EXAMPLES / "query.toy", "--", *words, env=STRESS)

    ran = query("towns.db", "insert into towns values ('Ely', 20)", "select * from towns")
    assert ran == (0, "name   people\nÅrhus  290\nBath   NULL\nEly    20\n", "")
    assert query("towns.db", "select * from cities") == (1, "", "error: no such table: cities\n")


@both_ways
def test_squeeze(how, folder):
    need_header("zlib.h")

    def squeeze(data, *words):
        ran = toyc(how, "-lz", EXAMPLES / "squeeze.toy", "--", *words, stdin=data, env=STRESS)
        return ran.status, ran.stdout.encode(errors="surrogateescape"), ran.stderr

    data = random.Random(1).randbytes(2 * 65536) + b"again " * 65536
    status, packed, _ = squeeze(data, "--level", "9")
    assert (status, gzip.decompress(packed)) == (0, data)
    assert squeeze(gzip.compress(data) + gzip.compress(b"more"), "-d") == (0, data + b"more", "")
    assert squeeze(packed[:-1], "-d")[::2] == (1, "error: the input ends too soon\n")
    assert squeeze(b"plain text", "-d") == (1, b"", "error: incorrect header check\n")


@both_ways
def test_snake(how, folder):
    need_header("SDL2/SDL.h")
    Path("player.c").write_text("#define SDL_DISABLE_IMMINTRIN_H\n" + PLAYER)
    words = [how, "-l", "SDL2", "--link", "player.c", EXAMPLES / "snake.toy", "--", "--seed", "1"]
    ran = toyc(*words, env={"SDL_VIDEODRIVER": "dummy", **STRESS})
    assert ran == (0, "Snake: 1, 6ec878 141820\nscore: 1\n", "")


@pytest.mark.parametrize(
    ("caller", "tool"),
    [
        ("main.c", "cc"),
        ("main.py", sys.executable),
        pytest.param("main.mjs", "node", marks=pytest.mark.slow),
    ],
)
def test_the_library_is_called_as_each_caller_says(caller, tool, shell, need):
    need(tool)
    for name in (caller, "spelling.toy"):
        shutil.copy(EXAMPLES / "spelling" / name, name)
    command = re.search(r'toyc [^"\n]*', Path(caller).read_text())[0]
    assert shell(command)[:2] == (0, "4 6 1\ncompyler: compiler\nbanana: no idea\n")
