"""The page tells the truth and stays out of the way, for a student with a small screen."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support.browser import (
    LAPTOP,
    PHONE,
    copied,
    explorer_page,
    open_page,
    pane,
    pick_step,
    press_stage,
    source_line,
    texts,
)
from support.command import ROOT
from support.explorer import write_page

import toyc

pytestmark = pytest.mark.slow

TARGET, WASM = "x86_64-linux-gnu", "wasm32-wasi"
LLVM, ASM = f"llvm:{TARGET}", f"asm:{TARGET}"
OPTIONS = toyc.Options(targets=[TARGET])
SUDOKU = ROOT / "examples/sudoku.toy"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")

    def page_of(name):
        if not (path := folder / f"{name}.html").exists():
            toyc.explore(ROOT / "examples" / name, path, toyc.Options(targets=[TARGET, WASM]))
        return path

    return page_of


@pytest.fixture
def visit(browser, pages):
    with ExitStack() as opened:

        def visit(choices="", example="sudoku.toy", path=None, viewport=LAPTOP, **how):
            path = path or pages(example)
            return opened.enter_context(
                explorer_page(browser, path, choices, viewport=viewport, **how)
            )

        yield visit


def pick_function(page, name):
    page.get_by_label("Function", exact=True).select_option(name)


def scroll(page, name, row):
    pane(page, name).locator(".scroller").evaluate("(e, row) => e.scrollTop = row * 19", row)


def row_at(page, name, index):
    rows = pane(page, name).locator(".sheet")
    find = "([sheet, index]) => [...sheet.children].find(each => each.index === index)"
    return page.wait_for_function(find, arg=[rows.element_handle(), index]).as_element()


def scrolled(locator, side):
    return locator.evaluate(f"e => e.scroll{side}")


# ---- Copying and searching


@pytest.mark.parametrize("stage", ["llvm", "ast", "asm", "tokens", "tac"])
def test_rows_that_were_never_drawn_together_are_copied_as_the_stage_prints_them(visit, stage):
    name = {"llvm": LLVM, "asm": ASM}.get(stage, stage)
    printed = toyc.dump(SUDOKU, stage, OPTIONS)[stage]
    page = visit(f"panes={name}")
    row_at(page, name, 0).query_selector(".code").click(position={"x": 0.5, "y": 9})
    scroll(page, name, 180)
    box = row_at(page, name, 199).bounding_box()
    page.keyboard.down("Shift")
    page.mouse.click(LAPTOP["width"] - 30, box["y"] + 9)
    page.keyboard.up("Shift")
    assert copied(page) == "\n".join(printed.split("\n")[:200])
    page.keyboard.press("Control+a")
    assert copied(page) == printed.removesuffix("\n") + "\n"


def test_a_drag_that_scrolls_keeps_its_start(visit):
    page = visit("panes=ast")
    start = row_at(page, "ast", 1).query_selector(".code").bounding_box()
    page.mouse.move(start["x"] + 0.5, start["y"] + 9)
    page.mouse.down()
    page.mouse.move(start["x"] + 200, start["y"] + 100)
    scroll(page, "ast", 280)
    page.mouse.move(LAPTOP["width"] - 30, row_at(page, "ast", 299).bounding_box()["y"] + 9, steps=3)
    page.mouse.up()
    assert copied(page).split("\n") == toyc.dump(SUDOKU, "ast")["ast"].split("\n")[1:300]


def test_a_copy_has_what_a_closed_branch_hides(visit):
    page = visit("panes=ast")
    pane(page, "ast").locator(".row", has_text="Class").locator(".twig").first.click()
    pane(page, "ast").locator(".scroller").press("Control+a")
    assert copied(page) == toyc.dump(SUDOKU, "ast")["ast"]


def test_search_finds_rows_that_are_not_drawn(visit):
    wanted = [
        line for line in toyc.dump(SUDOKU, "llvm", OPTIONS)["llvm"].split("\n") if "%digit" in line
    ]
    page = visit(f"panes={LLVM}")
    page.keyboard.press("Control+f")
    page.keyboard.type("%digit")
    expect(pane(page, LLVM).locator("button.found")).to_have_text(f"{len(wanted)} rows")
    for text in [*wanted, wanted[0]]:
        page.keyboard.press("Enter")
        expect(page.locator(".cursor mark").first).to_be_in_viewport()
        assert page.locator(".cursor .code").text_content() == text
    page.keyboard.press("Escape")
    expect(page.locator("mark")).to_have_count(0)


def test_search_opens_a_fold(visit):
    page = visit("panes=passes")
    page.keyboard.type("/trailing_zeros")
    expect(pane(page, "passes").locator("mark")).to_be_in_viewport()


# ---- Remarks, and what has gone


def remarks_of(step, function):
    class Listener(toyc.Observer):
        def remark(self, remark):
            told.append(remark)

    told = []
    toyc.dump(SUDOKU, "tac-opt", toyc.Options(remarks=True), Listener())
    return {r.message for r in told if (r.pass_name, r.function.name) == (step, function)}


def test_a_function_has_its_own_remarks_and_the_reasons_for_its_checks(visit):
    page = visit("panes=passes")
    pick_step(page, "ranges")
    everywhere = texts(page.locator(".remark"))
    assert any(text.startswith("80proved the shift") and "in parse" in text for text in everywhere)
    pick_function(page, "Board.solve")
    own = texts(page.locator(".remark"))
    assert (
        len(own) == sum(text.endswith(" in Board.solve") for text in everywhere) < len(everywhere)
    )
    assert remarks_of("ranges", "Board.solve") <= {*texts(page.locator(".remark .code"))}
    assert "45kept the overflow check: nothing shows that the result fits; `t6` is in 0..=1" in own
    pick_step(page, "version")
    expect(page.locator(".remark", has_text="its loop has a call").first).to_be_attached()
    pick_step(page, "tac-opt")
    last = texts(page.locator(".remark"))
    assert last[last.index("45the overflow check remains") + 1].startswith("45kept the overflow")


@pytest.mark.parametrize(
    ("name", "lines"), [("Board.toggle", range(21, 28)), ("groups_of", [68, 69])]
)
def test_an_inlined_function_is_followed_to_where_it_went(visit, name, lines):
    page = visit(f"panes=passes,tac-opt,graph,{ASM}", viewport={"width": 1920, "height": 720})
    pick_step(page, "reuse")
    pick_function(page, name)
    for shown in ("passes", "tac-opt", "graph", ASM):
        banner = pane(page, shown).locator(".banner")
        expect(banner).to_contain_text(re.compile(f" put {name} into .*Board.solve"))
        movers = "inline and LLVM" if shown == ASM else "inline"  # LLVM inlines `parse`.
        assert banner.text_content().startswith(f"{movers} put")
        expect(pane(page, shown).locator(".own").first).to_be_in_viewport()
        assert {int(n) for n in texts(pane(page, shown).locator(".own .gutter"))} <= {*lines}
    expect(page.locator(".remark").first).to_be_in_viewport()
    assert {int(n) for n in texts(page.locator(".remark .gutter"))} <= {*lines}
    pane(page, "tac-opt").locator(".banner").get_by_text("inline").click()
    expect(page.locator(".remark", has_text=f"inlined `{name}`").first).to_be_in_viewport()
    expect(pane(page, "passes").locator(".own.added").first).to_be_attached()


def test_a_line_with_no_code_left_says_which_pass_removed_it(visit):
    page = visit(f"panes=tac-opt,{ASM}", "first.toy")
    source_line(page, 2).click()
    for name in ("tac-opt", ASM):
        notice = pane(page, name).locator(".absence")
        expect(notice).to_have_text("Line 2 has no code here: fold removed it.")
    notice.get_by_text("fold").click()
    expect(page.locator(".chip[aria-current]")).to_contain_text("fold")
    expect(page.locator(".removed.held").first).to_be_in_viewport()
    source_line(page, 4).click()
    expect(page.locator(".absence:visible")).to_have_count(0)


def test_a_lambda_is_followed_into_the_library(visit):
    page = visit("panes=tac-opt", "words.toy")
    source_line(page, 9).click()
    expect(page.locator(".absence:visible")).to_contain_text("Line 9 is in array.map")
    pick_function(page, "words_in.lambda")
    expect(page.locator(".banner:visible")).to_contain_text("put words_in.lambda into array.map")
    expect(page.locator(".own.held").first).to_be_in_viewport()


def test_a_line_of_another_function_says_whose_it_is(visit):
    page = visit("panes=tac&function=main")
    source_line(page, 92).click()
    scroll(page, "source", 0)
    source_line(page, 17).click()
    expect(page.locator(".absence:visible")).to_have_text("Line 17 is in Board.choices.")
    pick_function(page, "")
    press_stage(page, "tac-opt")
    source_line(page, 16).click()
    expect(page.locator(".absence:visible")).to_contain_text("inline removed it")  # Not `prune`.
    press_stage(page, "tac-opt")
    source_line(page, 14).click()
    expect(page.locator(".absence:visible")).to_have_text("Line 14 makes no code.")


# ---- Panes and the address


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_new_pane_comes_into_view_and_the_others_are_named(visit, viewport):
    page = visit(viewport=viewport)
    for name in ("tac", "tac-opt", "asm"):
        press_stage(page, name)
        expect(pane(page, ASM if name == "asm" else name)).to_be_in_viewport(ratio=0.99)
    page.locator("#beyond").get_by_title("Go to passes").click()
    expect(pane(page, "passes")).to_be_in_viewport(ratio=0.99)
    press_stage(page, "asm")  # It is open, but out of sight.
    expect(pane(page, ASM)).to_be_in_viewport(ratio=0.99)
    press_stage(page, "asm")
    expect(pane(page, ASM)).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_dragged_widths_are_kept(visit):
    page = visit()

    def widths():
        return [pane(page, name).bounding_box()["width"] for name in ("source", "passes")]

    before, grip = widths(), pane(page, "passes").locator(".grip").bounding_box()
    page.mouse.move(grip["x"] + 4, 300)
    page.mouse.down()
    page.mouse.move(grip["x"] + 104, 300)
    page.mouse.up()
    dragged = widths()
    assert dragged == pytest.approx([before[0], before[1] + 100], abs=1)
    for name in ("tac", "tac-opt", "asm"):
        press_stage(page, name)
    assert widths() == dragged
    page.reload()
    page.wait_for_selector("body.ready")
    assert widths() == dragged


def view_of(page):
    return {
        "pickers": page.locator("select").evaluate_all("all => all.map(each => each.value)"),
        "panes": page.locator(".pane").evaluate_all("all => all.map(each => each.dataset.id)"),
        "step": texts(page.locator(".chip[aria-current]")),
        "held": texts(pane(page, "source").locator(".held .gutter")),
        "exact": texts(pane(page, "graph").locator(".exact")),
        "blocks": texts(page.locator(".block .label")),
    }


def test_the_address_gives_the_same_view_and_back_gives_the_one_before(visit):
    page = visit()
    actions = [
        lambda: source_line(page, 23).click(),
        lambda: page.get_by_label("Target").select_option(WASM),
        lambda: pick_step(page, "reuse"),
        lambda: pick_function(page, "Board.toggle"),
        lambda: pane(page, "graph").locator(".own").nth(2).locator(".opcode").click(),
    ]
    views = []
    for act in actions:
        views.append(view_of(page))
        act()
        assert (
            view_of(open_page(page.context, page.evaluate("location.href")))
            == view_of(page)
            != views[-1]
        )
    for view in reversed(views):
        page.evaluate("new Promise(done => { onpopstate = () => done(); history.back(); })")
        assert view_of(page) == view


def test_nonsense_in_the_address_gives_the_usual_view(visit):
    wrong = (
        "step=99&function=x&target=x&file=x&graph=x&line=x:9&row=9:9:x&value=[&widths=a=b&theme=x"
    )
    assert view_of(visit(wrong)) == view_of(visit())


def test_holding_a_key_down_does_not_flood_the_history(visit):
    page = visit("panes=tac")
    length = page.evaluate("history.length")
    for _ in range(250):
        page.keyboard.press("k" if _ > 200 else "j")
    line = texts(pane(page, "source").locator(".held .gutter"))[0]
    page.wait_for_url(re.compile(f"line=sudoku.toy%3A{line}"))
    assert page.evaluate("history.length") == length


# ---- The very thing


WIDE = {"width": 1920, "height": 720}


def test_an_instruction_in_the_graph_is_found_in_every_pane(visit):
    page = visit("panes=passes,tac-opt,graph&function=Board.solve", viewport=WIDE)
    pick_step(page, "reuse")
    pane(page, "graph").locator(".result:text-is('t72')").click()
    for name in ("passes", "tac-opt"):
        exact = pane(page, name).locator(".sheet .exact")
        expect(exact).to_be_in_viewport()
        assert texts(exact.locator(".code")) == ["t72 = length t71"]
        assert pane(page, name).locator(".sheet .held").count() > 1  # Its line has other copies.
    expect(source_line(page, 17).locator(".token")).to_be_in_viewport()


def test_a_block_in_the_graph_is_found_in_every_pane(visit):
    page = visit("panes=passes,tac-opt,graph&graph=Board.solve", viewport=WIDE)
    pick_step(page, "simplify")  # which leaves some functions alone
    for name in ("Board.solve", "Board.choices"):
        page.get_by_label("Graph to draw").select_option(name)
        block = page.locator(".block").last
        block.locator(".row").first.click()
        rows = texts(block.locator(".code"))
        exact = pane(page, "passes").locator(".sheet .exact:not(.removed)")
        assert texts(exact.locator(".code")) == rows
        expect(exact.first).to_be_in_viewport()
        expect(pane(page, "tac-opt").locator(".exact").first).to_be_in_viewport()
        expect(pane(page, "source").locator(".held").first).to_be_in_viewport()


def test_each_remark_leads_to_its_own_copy_of_a_check(visit):
    page = visit("panes=passes,tac-opt,graph", viewport=WIDE)
    pick_step(page, "tac-opt")
    remarks = page.locator(".remark", has_text="check remains")
    seen = set()
    for remark in remarks.all():
        remark.click()
        found = [
            pane(page, name).locator(":is(.sheet, .block) .exact")
            for name in ("passes", "tac-opt", "graph")
        ]
        for each in (*found, pane(page, "source").locator(".token")):
            expect(each).to_be_in_viewport()
        [text] = {texts(each.locator(".code"))[0] for each in found}
        assert re.match(r"check_|\w+ = add ", text)
        seen.add(found[1].evaluate("({row}) => `${row.section.name} ${row.index}`"))
    assert len(seen) == remarks.count() > 5


def test_nothing_else_is_taken_for_a_check_that_has_gone(visit):
    page = visit("panes=passes,tac-opt", "primes.toy")
    pick_step(page, "ranges")
    page.locator(".remark", has_text="proved the bounds").first.click()
    assert texts(page.locator(".sheet .exact .code")) == ["check_index n, limit"]
    expect(pane(page, "tac-opt").locator(".held").first).to_be_in_viewport()


# ---- The graph

CROSSINGS = """() => {
    const blocks = [...document.querySelectorAll(".block")].map((box) => {
        const [left, top] = [parseFloat(box.style.left), parseFloat(box.style.top)];
        return [left + 2, top + 2, left + box.offsetWidth - 2, top + box.offsetHeight - 2];
    });
    const inside = ({ x, y }) => blocks.some(([l, t, r, b]) => x > l && x < r && y > t && y < b);
    const overlap = (a, b) => a !== b && a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    let count = blocks.filter((one) => blocks.some((other) => overlap(one, other))).length;
    for (const path of document.querySelectorAll(".edge path")) {
        const length = path.getTotalLength();
        for (let at = 0; at < length; at += 9) count += inside(path.getPointAtLength(at));
    }
    return count;
}"""


@pytest.mark.parametrize("example", ["words.toy", "sudoku.toy", "maze.toy", "julia.kal"])
def test_no_edge_runs_under_a_block(visit, example):
    page = visit("panes=passes,graph", example)
    graphs = page.get_by_label("Graph to draw")
    for stage in page.locator(".chip.stage").all():
        stage.click()
        for name in texts(graphs.locator("option")):
            graphs.select_option(name)
            assert page.evaluate(CROSSINGS) == 0, name


def test_a_back_edge_shows_its_outcome(visit, tmp_path):
    loops = (
        "a:\n x = lt 1, 2\n branch x, b, c\nb:\n branch x, b, d\nd:\n branch x, c, a\nc:\n return"
    )
    page = visit(
        "panes=graph&step=0",
        path=write_page(tmp_path, f"func @start() {{\nentry:\n jump a\n{loops}\n}}", "p.tac"),
    )
    assert texts(page.locator(".edge.back.true text")) == ["T"]
    assert texts(page.locator(".edge.back.false text")) == ["F"]
    colours = page.locator(".edge.back").evaluate_all(
        "all => all.map(e => getComputedStyle(e).color)"
    )
    assert len({*colours}) == 2
    assert page.evaluate(CROSSINGS) == 0


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_graph_opens_legible_at_its_entry(visit, viewport):
    page = visit("panes=graph", viewport=viewport)
    page.keyboard.press("l")
    row = page.locator(".block .row").first
    expect(row).to_be_in_viewport()
    assert row.bounding_box()["height"] / 19 * 12 >= 11


def test_the_graph_zooms_at_the_pointer_and_is_dragged_by_a_block(visit):
    page = visit()
    row = page.locator(".block .row").nth(2)
    box = row.bounding_box()
    page.mouse.move(box["x"], box["y"])
    page.keyboard.down("Control")
    for turn in (-100, -100, 100, 100, 100, 100):
        height = row.bounding_box()["height"]
        page.mouse.wheel(0, turn)
        page.wait_for_function(
            "([e, h]) => e.getBoundingClientRect().height != h", arg=[row.element_handle(), height]
        )
        now = row.bounding_box()
        assert (now["x"], now["y"]) == pytest.approx((box["x"], box["y"]), abs=4)
    page.keyboard.up("Control")
    page.mouse.move(now["x"] + 20, now["y"] + 4)
    page.mouse.down()
    page.mouse.move(now["x"] - 40, now["y"] + 104, steps=5)
    page.mouse.up()
    moved = row.bounding_box()
    assert (moved["x"], moved["y"]) == pytest.approx((now["x"] - 60, now["y"] + 100), abs=1)
    assert page.evaluate("getSelection().toString()") == ""
    expect(page.locator(".held")).to_have_count(0)


# ---- The keyboard


def test_the_picker_leaves_the_keys_to_the_page(visit):
    page = visit("panes=passes")
    picker = page.get_by_label("Function", exact=True)
    picker.focus()
    picker.select_option("Board.solve")
    step = texts(page.locator(".chip[aria-current]"))
    page.keyboard.type("]g")
    assert texts(page.locator(".chip[aria-current]")) != step
    expect(pane(page, "graph")).to_be_visible()
    expect(picker).to_have_value("Board.solve")


def test_the_keys_scroll_sideways_and_go_on_from_a_page_down(visit):
    page = visit()
    scroller = pane(page, "source").locator(".scroller")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("e => e.scrollLeft > 0", arg=scroller.element_handle())
    page.keyboard.press("j")
    scroller.evaluate("e => e.addEventListener('scrollend', () => e.rest = e.scrollTop)")
    page.keyboard.press("PageDown")
    page.wait_for_function("e => e.rest > 400", arg=scroller.element_handle())
    top = scrolled(scroller, "Top")
    page.keyboard.press("j")
    assert scrolled(scroller, "Top") == top
    expect(page.locator(".cursor")).to_be_in_viewport()


def test_the_focus_can_always_be_seen(visit):
    page = visit("panes=ast,passes,graph")
    is_shown = """() => {
        const e = document.activeElement, { x, y } = e.getBoundingClientRect();
        const ring = e.matches(".scroller")
            ? getComputedStyle(e.parentNode, "::after").borderTopWidth
            : getComputedStyle(e).outlineWidth;
        const top = document.elementFromPoint(x + 6, y + 6);
        const isOnTop = top?.closest(".pane") === e.closest(".pane");
        return ring === "2px" && isOnTop ? e.className : null;
    }"""
    stops = []
    while not page.get_by_label("Zoom in").evaluate("e => e === document.activeElement"):
        page.keyboard.press("Tab")
        stops.append(page.evaluate(is_shown))
    for _ in stops[1:]:
        page.keyboard.press("Shift+Tab")
        stops.append(page.evaluate(is_shown))
    assert None not in stops and {"scroller", "remarks", "viewport"} <= {*stops}


def test_the_keys_walk_the_remarks_and_the_blocks(visit):
    page = visit("panes=passes,graph&function=Board.solve")
    pick_step(page, "ranges")
    remarks = page.locator(".remark")
    for key, index in [("r", 0), ("r", 1), ("j", 2), ("R", 1), *(("r", n) for n in range(2, 14))]:
        page.keyboard.press(key)
        expect(remarks.nth(index)).to_contain_class("exact")
        expect(remarks.nth(index)).to_be_in_viewport()
        expect(page.locator(".difference .exact").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.keyboard.type("ljj")
    assert texts(page.locator(".block .exact .label")) == texts(page.locator(".block .label"))[1:2]


# ---- Several files


def test_rows_tell_their_file_and_each_file_has_its_own_dumps(visit, tmp_path):
    for name, factor in (("geo", 12345), ("sums", 54321)):
        (tmp_path / f"{name}.toy").write_text(
            f"\npub def f(n: int) -> int {{ return n ^ {factor}; }}"
        )
    (tmp_path / "main.toy").write_text("use geo; use sums;\nprint(geo.f(1), sums.f(2));")
    toyc.explore(tmp_path / "main.toy", tmp_path / "page.html", toyc.Options(opt_level=0))
    page = visit("panes=tokens,ast,tac", path=tmp_path / "page.html")
    assert {*texts(pane(page, "tac").locator(".gutter"))} >= {"main:2", "geo:2", "sums:2"}
    pane(page, "tac").locator(".row", has_text="54321").locator(".opcode").click()
    for name in ("source", "tokens", "ast"):
        expect(pane(page, name).get_by_label("File")).to_have_value("sums.toy")
        expect(pane(page, name).locator(".held", has_text="54321")).to_be_in_viewport()
    pane(page, "ast").get_by_label("File").select_option("geo.toy")
    for name in ("source", "tokens", "ast"):
        expect(pane(page, name).locator(".row:has-text('12345') .gutter")).to_have_text(["2"])


def test_the_numbers_of_a_tac_program_are_those_of_its_source_pane(visit, tmp_path):
    dump = toyc.dump(ROOT / "examples/primes.toy", "tac", toyc.Options(with_std=True))["tac"]
    page = visit("panes=tac", path=write_page(tmp_path, dump, "primes.tac"))
    rows = [texts(row.locator(".gutter, .code")) for row in pane(page, "tac").locator(".row").all()]
    numbered = [(int(number), code) for number, code in rows if number]
    assert len(numbered) > 30
    for number, code in numbered:
        assert dump.split("\n")[number - 1].strip().startswith(code)


# ---- Colours

LEAST_CONTRAST = """() => {
    const brush = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (...colours) => {
        for (brush.fillStyle of colours) brush.fillRect(0, 0, 1, 1);
        const linear = (c) => ((c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        const [r, g, b] = Array.from(brush.getImageData(0, 0, 1, 1).data, linear);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const found = new Map();
    for (const each of document.body.querySelectorAll(":is(#bar, #panes) *:not(svg *, option)")) {
        if (![...each.childNodes].some((node) => node.data?.trim())) continue;
        const layers = [];
        for (let up = each; up; up = up.parentElement) {
            const { backgroundColor, backgroundImage } = getComputedStyle(up);
            const tint = /^linear-gradient\\((rgba?\\(.*?\\))/.exec(backgroundImage)?.[1];
            layers.unshift(backgroundColor, tint ?? "#0000");
        }
        const [text, back] = [luminance(getComputedStyle(each).color), luminance(...layers)];
        found.set(Math.max(text / back, back / text), each.outerHTML);
    }
    const least = Math.min(...found.keys());
    return [least, found.get(least)];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("light", ["", "held", "lit", "own", "added", "removed"])
def test_all_text_has_enough_contrast_under_every_light(visit, scheme, light):
    choices = f"panes=typed,passes,graph,{LLVM},{ASM}&step=18&analysis=ranges&search=cell"
    page = visit(choices, color_scheme=scheme)
    page.keyboard.press("r")
    page.locator(".row").evaluate_all(
        "(all, name) => all.forEach(e => e.className += ' ' + name)", light
    )
    least, where = page.evaluate(LEAST_CONTRAST)
    assert least >= 4.5, where
