"""The page, as a reader uses it in Chromium."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support.browser import explorer_page, pane, source_line, texts
from support.command import ROOT
from support.explorer import SQUARING_LINE, write_page

import toyc
from toyc.compiler.highlight import grammar
from toyc.ir.passes.context import Pass

pytestmark = pytest.mark.slow

TARGET = "x86_64-linux-gnu"
ASM = f"asm:{TARGET}"


@pytest.fixture(scope="module")
def primes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("primes")
    passes = ["fold", "fold", "fold", "simplify", "inline", "prune"]
    return write_page(folder, targets=[TARGET, "wasm32-wasi"], passes=passes)


@pytest.fixture
def visit(browser, primes):
    with ExitStack() as pages:

        def visit(choices, path=primes, **how):
            return pages.enter_context(explorer_page(browser, path, choices, **how))

        yield visit


def test_pointing_at_a_line_lights_it_in_every_pane_and_back(visit):
    became = {
        "tokens": "*",
        "ast": "Binary *",
        "typed": "Declare var multiple",
        "tac": "mul n, n",
        "passes": "mul n_1, n_1",
        "graph": "mul n_1, n_1",
        f"llvm:{TARGET}": "mul",
        f"llvm-opt:{TARGET}": "mul",
        ASM: "imul",
    }
    page = visit(f"panes={','.join(became)}&step=1", viewport={"width": 3400, "height": 1000})
    source_line(page, SQUARING_LINE).hover()
    for name, text in became.items():
        expect(pane(page, name).locator(".row.lit", has_text=text).first).to_be_in_viewport()
    assert set(texts(page.locator(".row.lit .gutter"))) == {str(SQUARING_LINE)}

    page.locator("h1").hover()
    expect(page.locator(".row.lit")).to_have_count(0)
    pane(page, ASM).locator(f'.row:has(.gutter:text-is("{SQUARING_LINE}"))').first.hover()
    expect(pane(page, "source").locator(".row.lit")).to_contain_text("n * n")


def test_clicking_a_value_lights_its_definition_and_uses(visit):
    page = visit("panes=ssa")
    pane(page, "ssa").locator(".row", has_text="lt n_1").locator(".value").nth(1).click()
    assert texts(page.locator(".code:has(.definition)")) == [
        "func @count_primes(limit: int) -> int {"  # And not the `limit` of @start.
    ]
    assert texts(page.locator(".code:has(.use)")) == [
        "t0 = lt limit, 0",
        "crossed = fill limit, false",
        "t1 = lt n_1, limit",
        "t4 = lt multiple_1, limit",
    ]
    page.keyboard.press("Escape")
    expect(page.locator(".definition, .use, .held")).to_have_count(0)


def test_the_stepper_shows_differences_counts_and_remarks(visit):
    page = visit("panes=passes")
    current = page.locator(".chip[aria-current]")
    expect(current).to_contain_text("fold")
    removed, added = (texts(page.locator(f".{change} .code")) for change in ("removed", "added"))
    assert "t0 = mul 100, 10" in removed
    assert any(text.endswith("array int, 10, 1000") for text in added)
    before, after = map(int, re.findall(r"\d+", page.locator(".count").text_content()))
    assert before - after == len(removed) - len(added) > 0
    expect(page.locator(".remark", has_text="1000").locator(".gutter")).to_have_text("19")

    page.keyboard.press("]")
    expect(current).to_contain_text("simplify")  # The two idle runs of `fold` are passed over.
    page.locator(".chip.folded").first.click()
    page.locator(".chip.idle").last.click()
    expect(page.locator(".count")).to_contain_text("unchanged")
    expect(page.locator(".added, .removed")).to_have_count(0)

    page.get_by_label("Previous pass").click()
    page.get_by_label("Open this step in a pane of its own").click()
    expect(pane(page, "step-2").locator("h2")).to_have_text("after fold")
    expect(pane(page, "step-2")).to_contain_text("array int, 10, 1000")


def test_a_line_that_the_difference_has_folded_away_can_still_be_found(visit):
    page = visit("panes=passes&function=count_primes")
    source_line(page, 13).hover()
    expect(page.locator(".fold.lit")).to_have_count(1)
    source_line(page, 13).click()
    expect(pane(page, "passes").locator(".row.held")).to_contain_text("add multiple_1, n_1")


def test_the_graph_nests_loops_and_follows_the_stepper(visit):
    page = visit("panes=graph&function=count_primes&step=1")
    expect(page.locator(".block")).to_have_count(12)
    expect(page.locator(".edge.back")).to_have_count(2)

    def labels_in(frame):
        box = frame.bounding_box()
        return {
            label.text_content()
            for label in page.locator(".block .label").all()
            if 0 < label.bounding_box()["x"] - box["x"] < box["width"]
            and 0 < label.bounding_box()["y"] - box["y"] < box["height"]
        }

    outer, inner = map(labels_in, page.locator(".loop rect:not(.tab)").all())
    assert inner == {"while", "body_1"}
    assert outer == {"for", "body", "then", "done_1", "done_2", "next", *inner}

    width = page.locator(".frame").bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert page.locator(".frame").bounding_box()["width"] > width
    page.keyboard.press("]")
    page.keyboard.press("]")
    expect(pane(page, "graph").locator(".detail")).to_contain_text("after simplify")
    assert page.locator(".block").count() < 12


def test_the_picker_narrows_each_pane_and_follows_an_inlined_function(visit):
    page = visit("panes=tac,tac-opt")
    page.get_by_label("Function").select_option("count_primes")
    assert texts(pane(page, "tac").locator(".function")) == ["@count_primes"]
    expect(pane(page, "tac-opt").locator(".banner")).to_contain_text("into start")
    assert texts(pane(page, "tac-opt").locator(".function")) == ["@start"]


def test_targets_stand_side_by_side(visit):
    page = visit(f"panes={ASM}")
    page.get_by_label("Target").select_option("wasm32-wasi")
    expect(page.locator(".badge")).to_have_text([TARGET, "wasm32-wasi"])
    expect(pane(page, "asm:wasm32-wasi")).to_contain_text(".functype")


def test_a_branch_of_the_tree_closes_and_opens_for_a_held_line(visit):
    page = visit("panes=ast")
    loops = pane(page, "ast").locator(".row", has_text="While")
    pane(page, "ast").locator(".row", has_text="Function").locator(".twig").click()
    expect(loops).to_have_count(0)
    source_line(page, 11).click()
    expect(loops).to_be_in_viewport()


def test_the_keyboard_alone_is_enough_and_a_reload_keeps_the_choices(visit):
    page = visit("panes=", color_scheme="dark")

    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    dark = background()
    for key in "5nnt":
        page.keyboard.press(key)
    page.reload()
    page.wait_for_selector("body.ready")
    assert background() != dark
    expect(page.get_by_label("Function")).to_have_value("count_primes")
    for key in "jjj":
        page.keyboard.press(key)
    assert texts(pane(page, "ssa").locator(".held .code"))[0] == "t0 = lt limit, 0"
    for key in "ljv":
        page.keyboard.press(key)
    assert texts(page.locator(".use")) == ["t0"]
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()


def test_source_text_stays_text(visit, tmp_path):
    markup = "</script><!-- <b id=bold>$data &amp; \U0001f600</b>"
    path = write_page(tmp_path, f'print("{markup}", 42); // {markup}', "<i id=slanted>.toy")
    page = visit("panes=tokens,ast,typed,tac,passes,graph", path)
    for name in ("source", "tokens", "ast", "tac", "passes", "graph"):
        expect(pane(page, name).locator(".string")).to_have_text(f'"{markup}"')
    expect(pane(page, "source").locator(".number")).to_have_text("42")
    expect(page.locator("#bold, #slanted")).to_have_count(0)
    assert page.title().startswith("<i id=slanted>.toy")


def test_the_page_and_the_terminal_colour_alike(visit):
    notations = {"tokens": "tokens", "typed": "tree", "ssa": "tac", f"llvm:{TARGET}": "llvm"}
    notations[ASM] = "asm"
    page = visit(f"panes={','.join(notations)}")
    read = """rows => rows.map(({row, lastChild}) =>
        [row.text, [...lastChild.children].map(each => [each.className, each.textContent])])"""
    for name, notation in notations.items():
        rows = pane(page, name).locator(".row").evaluate_all(read)
        assert len(rows) > 40
        for text, spans in rows:
            pieces = grammar(notation).pieces(text)
            assert spans == [[kind, text[a:b]] for a, b, kind in pieces]


def test_each_function_of_a_kaleidoscope_program_shows_at_every_step(visit, tmp_path):
    toyc.explore(ROOT / "examples/roots.kal", tmp_path / "page.html")
    page = visit("panes=ast,passes,graph", tmp_path / "page.html")
    for _ in range(page.locator("#function option").count()):
        page.locator(".chip.stage").first.click()
        expect(page.locator(".block").first).to_be_attached()
        while "tac-opt" not in page.locator(".chip[aria-current]").text_content():
            page.keyboard.press("]")
        page.keyboard.press("n")


def test_a_long_program_is_drawn_only_where_it_is_looked_at(visit, tmp_path):
    tests = "".join(f"if n % 7 == {i % 7} {{\n    n += {i};\n}}\n" for i in range(700))
    path = write_page(tmp_path, f"var n := 1;\n{tests}print(n);\n", opt_level=0, targets=[TARGET])
    assert path.stat().st_size < 1_500_000
    page = visit(f"panes=tokens,tac,graph,{ASM}", path)
    assert page.locator(".row").count() < 1000
    pane(page, "source").locator(".scroller").evaluate("e => e.scrollTop = e.scrollHeight")
    source_line(page, 2100).click()
    for name in ("tokens", "tac", "graph", ASM):
        expect(pane(page, name).locator(".row.held", has_text="699").first).to_be_in_viewport()


def test_the_graph_shows_the_chosen_analysis_at_the_chosen_step(visit):
    page = visit("panes=graph&function=count_primes&step=0")
    notes, picker = pane(page, "graph").locator(".row.note"), page.get_by_label("Analysis")
    expect(notes).to_have_count(0)
    picker.select_option("liveness")
    expect(notes.first).to_have_text("live in: limit")
    picker.select_option("ranges")
    expect(notes).to_have_count(0)  # This step is not in SSA form.
    pane(page, "graph").get_by_label("Next pass").click()
    expect(notes.filter(has_text="count: 0..=0")).to_have_count(1)
    assert "analysis=ranges" in page.url


def test_the_page_of_a_pass_that_failed_opens_on_its_report(visit, tmp_path):
    def vandal(module, context):
        module.entry.blocks[0].instrs.pop()

    with pytest.raises(toyc.PluginError):
        write_page(tmp_path, passes=["fold", Pass("<b>vandal", "", vandal)])
    page = visit("analysis=liveness&function=start", tmp_path / "page.html")
    expect(pane(page, "graph").locator(".block").first).to_be_visible()
    expect(page.locator(".row.note")).to_have_count(0)
    expect(page.locator(".chip.failed[aria-current]")).to_contain_text("<b>vandal")
    expect(page.locator(".failure")).to_contain_text("`<b>vandal` left invalid TAC")
    expect(pane(page, "passes").locator(".row.removed")).to_contain_text("jump")
