"""Dates, queues, grouped digits and searching from the end give what Python's do."""

import heapq
import itertools
from collections import deque
from datetime import datetime, timedelta
from random import Random

from support.command import execute
from support.programs import build_text


def lines_of(text, folder, words):
    """What a program prints, which is given the words of each line of its input as `words`."""
    setup, _, body = text.rpartition("---")
    loop = f'while let Some(line) := io.read_line() {{ let words := line.split(" "); {body} }}'
    stdin = "".join(" ".join(map(str, line)) + "\n" for line in words)
    run = execute(build_text(f"use io; {setup} {loop}", folder), stdin=stdin)
    assert (run.status, run.stderr) == (0, "")
    return run.stdout.splitlines()


def test_utc(tmp_path):
    random = Random(1)
    moments = [random.randrange(-62_135_596_800, 253_402_300_800) for _ in range(5000)]
    moments += range(-3_000_000_000, 14_000_000_000, 86_399)
    text = "use time; --- print(time.utc(words[0].to_float()?));"
    assert lines_of(text, tmp_path, zip(moments)) == [
        (datetime(1970, 1, 1) + timedelta(seconds=each)).isoformat() + "Z" for each in moments
    ]


def test_a_deque_and_a_heap(tmp_path):
    text = """
    use collections.{Deque, Heap};
    let (queue, heap): (Deque[int], Heap[int]) := (Deque.new(), Heap.new());
    ---
    let n := words[1].to_int()?;
    match words[0] {
        "appendleft" => { queue.push_front(n); heap.push(n); }
        "append" => { queue.push_back(n); heap.push(n); }
        "popleft" => print(queue.pop_front().unwrap_or(-1), heap.pop().unwrap_or(-1)),
        _ => print(queue.pop_back().unwrap_or(-1), heap.pop().unwrap_or(-1)),
    }"""
    random, queue, heap, steps, expected = Random(1), deque(), [], [], []
    for turn in range(6000):
        weights = [3, 3, 2, 2] if turn // 500 % 2 else [2, 2, 3, 3]
        [action] = random.choices(["appendleft", "append", "popleft", "pop"], weights)
        steps.append((action, n := random.randrange(50)))
        if action.startswith("append"):
            getattr(queue, action)(n)
            heapq.heappush(heap, n)
        else:
            expected.append(
                f"{getattr(queue, action)()} {heapq.heappop(heap)}" if heap else "-1 -1"
            )
    assert lines_of(text, tmp_path, steps) == expected


def test_grouped_digits(tmp_path):
    specs = ["{w},", "0{w},", "<0{w},", "^{w},"]
    holes = [f"{{{value}:{spec}}}" for value in "nx" for spec in specs]
    line = "|".join([*holes, "{x:0{w},.{p}f}", "{x:0{w},.{p}e}"])
    text = f"""---
    let (n, x) := (words[0].to_int()?, words[1].to_float()?);
    let (w, p) := (words[2].to_int()?, words[3].to_int()?);
    print(f"{line}");"""
    numbers = [(0, 0.0), (-12, -999.996), (123456, 1e15), (-(2**63), 1e300), (1000, float("-inf"))]
    rows = [(*pair, w, w % 3) for pair, w in itertools.product(numbers, range(1, 15))]
    assert lines_of(text, tmp_path, rows) == [
        line.format(n=n, x=x, w=w, p=p) for n, x, w, p in rows
    ]


def test_rfind(tmp_path):
    random = Random(1)
    pairs = [
        ["".join(random.choices("ab", [9, 1], k=random.randrange(most))) for most in (600, 7)]
        for _ in range(3000)
    ]
    text = "--- print(words[0].rfind(words[1]).unwrap_or(-1));"
    assert lines_of(text, tmp_path, pairs) == [str(whole.rfind(part)) for whole, part in pairs]
