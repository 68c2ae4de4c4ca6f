"""What the collector frees. The programs in tests/cases/collector test what it keeps."""

import resource

import pytest
from support.command import execute
from support.programs import build_text

MIB = 1 << 20

STATUS = """
use io;
def status(field: string) -> int {
    let lines := io.read_file("/proc/self/status").unwrap().lines();
    return lines.filter(fn(line) => line.starts_with(field))[0].words()[1].to_int().unwrap() * 1024;
}
"""


def measured(text, folder):
    """The numbers that a program prints, which may come from `status`."""
    run = execute(build_text(STATUS + text, folder))
    assert run.status == 0, run.stderr
    return [*map(int, run.stdout.split())]


def test_twenty_million_cycles_stay_under_32_mib(tmp_path):
    text = """
    class Node { other: Option[Node], n: int }
    let recent := [Node(None, 0); 16];
    for i in 0..20_000_000 {
        let a := Node(None, i);
        a.other := Some(Node(Some(a), i));
        recent[i % 16] := a;
    }
    print(recent[15].other.unwrap().other.unwrap().n, status("VmHWM"));
    """
    last, peak = measured(text, tmp_path)
    assert last == 19_999_999
    assert peak < 32 * MIB


def test_a_list_of_ten_million_is_marked_and_its_memory_returned(tmp_path):
    text = """
    class Node { next: Option[Node] }
    def build() -> int {
        var head: Option[Node] := None;
        for _ in 0..10_000_000 { head := Some(Node(head)); }
        var count := 0;
        while let Some(node) := head { count += 1; head := node.next; }
        return count;
    }
    print(build(), status("VmRSS"));
    var kept := "";
    for i in 0..10_000_000 { kept := str(i); }
    print(kept, status("VmRSS"));
    """
    count, before, _, after = measured(text, tmp_path)
    assert count == 10_000_000
    assert before > 70 * MIB
    assert after < 32 * MIB


def test_a_dead_reference_is_no_root(tmp_path):
    text = """
    def churn(depth: int) -> int {
        if depth == 0 { return status("VmHWM"); }
        let big := [depth; 1_000_000];
        let label := str(depth);
        let sum := big.sum() + str(label.len()).len() + big.len();
        return max(churn(depth - 1), sum + label.len());
    }
    print(churn(40));
    """
    [peak] = measured(text, tmp_path)
    assert peak < 80 * MIB


def test_appending_to_a_string_copies_little(tmp_path):
    """Copying the whole string at each turn would move a terabyte."""
    text = 'var s := ""; for i in 0..1_000_000 { s += "ab"; } print(s.len());'
    program = build_text(text, tmp_path)

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    assert execute(program, preexec_fn=limit).stdout == "2000000\n"


def test_running_out_of_memory_is_a_panic(tmp_path):
    text = """
    class Node { next: Option[Node], text: string }
    print("start");
    var head: Option[Node] := None;
    while true { head := Some(Node(head, str(head.is_some()) + "!")); }
    """
    program = build_text(text, tmp_path, opt_level=0)

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (200 * MIB, 200 * MIB))

    assert execute(program, preexec_fn=limit) == (101, "start\n", "panic: out of memory\n")


def test_stress_poisons_what_it_frees(tmp_path):
    (tmp_path / "peek.c").write_text(
        "static unsigned char *kept;\n"
        "void keep(unsigned char *bytes) { kept = bytes; }\n"
        "unsigned char peek(void) { return kept[0]; }\n"
    )
    text = """
    extern def keep(bytes: [u8]);
    extern def peek() -> u8;
    keep([7; 100]);
    print(peek(), str(peek() * 10), peek());
    """
    program = build_text(text, tmp_path, link_files=[tmp_path / "peek.c"])
    assert execute(program).stdout == "7 70 7\n"
    assert execute(program, env={"TOY_GC_STRESS": 1}).stdout == f"7 70 {0xDB}\n"


def test_large_buffers_are_reused_and_come_back_zeroed(tmp_path):
    """Without reuse, each of these arrays would cost about 250 page faults."""
    text = """
    var sum := 0;
    for i in 0..200 {
        let items := [0; 125_000 + i % 7 * 100];
        sum += items.sum();
        for j in 0..items.len() { items[j] := 1; }
        sum += items.last();
    }
    print(sum, io.read_file("/proc/self/stat").unwrap().words()[9]);
    """
    total, page_faults = measured(text, tmp_path)
    assert total == 200
    assert page_faults < 10_000


CHURN = """
def churn() { var kept := ""; for i in 0..2_000_000 { kept := str(i); } assert(kept != ""); }
"""


@pytest.mark.parametrize(
    ("make", "let_go"),
    [
        ("[1; 25_000_000]", "items.clear();"),
        ("[1; 25_000_000]", "while items.len() > 9 { items.pop(); } churn(); churn();"),
        ("[1; 25_000_000]", "while items.len() > 9 { items.pop(); } gc.collect();"),
        ("[[1; 16_000]; 1_000]", "while !items.is_empty() { items.pop(); } churn();"),
        ("[[1; 500_000]; 32]", "while !items.is_empty() { items.pop(); } churn();"),
        ("[[1; 100]; 160_000]", "items.clear(); gc.collect();"),
    ],
)
def test_memory_goes_back_to_the_system(make, let_go, tmp_path):
    text = f"""use gc;
    let items := {make};
    print(status("VmRSS"));
    {let_go}
    print(status("VmRSS"), items.len());
    """
    before, after, _ = measured(CHURN + text, tmp_path)
    assert before > 120 * MIB
    assert after < 24 * MIB


def test_what_an_array_keeps_outlasts_the_trimming_of_its_buffer(tmp_path):
    text = """use gc;
    let items := [7; 1_000_000];
    while items.len() > 100_001 { items.pop(); }
    gc.collect();
    items.push(1);
    print(items.sum());
    """
    assert measured(text, tmp_path) == [700_008]


LARGE_HEAP = """use gc;
let names: [string] := [];
for i in 0..2_000_000 { names.push(str(i + 10)); }
gc.collect();
let before := gc.stats();
"""


def test_a_large_heap_is_collected_in_many_steps(tmp_path):
    """With no time to spend, `collect_for` only says whether a collection is under way."""
    text = """
    var (busy, kept) := (0, "");
    while gc.stats().collections == before.collections {
        kept := str(busy) + "......";
        busy += int(!gc.collect_for(0.0));
    }
    print(busy, before.live, gc.stats().live, names.len() + kept.len());
    """
    busy, live_before, live_after, _ = measured(LARGE_HEAP + text, tmp_path)
    assert 100_000 < busy < 1_000_000
    assert 60 * MIB < live_before < 70 * MIB
    assert abs(live_after - live_before) < MIB


def test_a_program_may_do_all_the_collecting_between_its_frames(tmp_path):
    text = """
    var (within_frames, kept) := (0, "");
    for _ in 0..400 {
        let collections := gc.stats().collections;
        for i in 0..20_000 { kept := str(i); }
        within_frames += gc.stats().collections - collections;
        while !gc.collect_for(0.001) {}
    }
    let after := gc.stats();
    print(within_frames, after.collections - before.collections);
    print(after.allocated - before.allocated, after.held, names.len() + kept.len());
    """
    within_frames, collections, allocated, held, _ = measured(LARGE_HEAP + text, tmp_path)
    assert within_frames == 0
    assert collections >= 3
    assert 180 * MIB < allocated < 200 * MIB
    assert held < 128 * MIB


def test_a_collection_ends_though_the_program_only_stores(tmp_path):
    text = """
    var kept := "";
    while gc.collect_for(0.0) { kept := str(kept.len() + 10); }
    for _ in 0..4 { names.reverse(); }
    for _ in 0..4_000 { kept := str(kept.len() + 10); }
    print(gc.stats().collections - before.collections, kept);
    """
    assert measured(LARGE_HEAP + text, tmp_path) == [1, 12]


def test_dead_buffers_of_mixed_sizes_do_not_pile_up(tmp_path):
    text = """
    var sum := 0;
    for i in 0..30 {
        let (first, huge, last) := ([i; 9_000], [i; 5_000_000], [i; 9_000]);
        sum += first.last() + huge.last() + last.last();
    }
    print(sum, status("VmHWM"));
    """
    total, peak = measured(text, tmp_path)
    assert total == 1305
    assert peak < 100 * MIB
