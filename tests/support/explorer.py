"""Writing an explorer page, and reading back what is in it."""

import base64
import json
import re
import zlib

import toyc

PRIMES = """\
// The sieve of Eratosthenes.
def count_primes(limit: int) -> int {
    let crossed := [false; limit];
    var count := 0;
    for n in 2..limit {
        if crossed[n] {
            continue;
        }
        count += 1;
        var multiple := n * n;
        while multiple < limit {
            crossed[multiple] := true;
            multiple += n;
        }
    }
    return count;
}

for limit in [10, 100 * 10] {
    let found := count_primes(limit);
    print(f"{found} below {limit}");
}
"""
SQUARING_LINE = 10


def write_page(folder, text=PRIMES, name="primes.toy", **options):
    path = folder / "page.html"
    toyc.explore(toyc.Text(text, name), path, toyc.Options(**options))
    return path


def unpack(packed):
    return json.loads(zlib.decompress(base64.b64decode(packed)))


class Recorded:
    """The data in a page."""

    def __init__(self, path):
        found = re.search('type="application/json">(.*?)</script>', path.read_text("utf-8"))
        self.data = json.loads(found[1])
        self.history = unpack(self.data["history"])

    def rows(self, stage, target=None):
        """The text, file and line of each row of a stage that is not TAC."""
        listing = self.listing(stage, target)
        pairs = zip(listing["lines"], listing["places"], strict=True)
        return [(text, *self.data["places"][place]) for text, place in pairs]

    def listing(self, stage, target=None):
        if packed := self.data["sources"][0]["dumps"].get(stage):
            return unpack(packed)
        stages = [each for each in self.data["stages"] if each["name"] == stage]
        return unpack(next(s for s in stages if target in (None, s.get("target")))["packed"])

    def replay(self):
        """Each step, with the text of every function after it."""
        functions = {}
        for step in self.history["steps"]:
            for change in step["changes"]:
                lines = functions.setdefault(change["name"], [])
                for start, removed, added in reversed(change["edits"]):
                    lines[start : start + removed] = [self.history["lines"][n] for n in added]
            yield step, {name: [*filter(None, lines)] for name, lines in functions.items() if lines}
