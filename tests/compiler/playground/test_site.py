"""The playground, built and served, as a student uses it."""

import json
import re
import sys
import zipfile
import zlib
from base64 import urlsafe_b64encode
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support.browser import (
    LAPTOP,
    PHONE,
    copied,
    open_page,
    pane,
    pick_step,
    press_stage,
    quiet_context,
    texts,
)
from support.command import ROOT, execute
from support.explorer import write_page
from support.firefox import firefox

import toyc
from playground import publish, serving
from toyc.system.errors import BuildError

pytestmark = pytest.mark.slow

PLUGIN = (ROOT / "playground/plugin.py").read_text()
SUDOKU = (ROOT / "examples/sudoku.toy").read_text()


@pytest.fixture(scope="module")
def built(tmp_path_factory, need):
    assert need("npm") and need("node")
    folder = tmp_path_factory.mktemp("host") / "any" / "where"
    run = execute(sys.executable, ROOT / "scripts/playground.py", folder)
    assert run.status == 0, run.stderr
    return folder


@pytest.fixture(scope="module")
def site(built):
    with serving(built.parents[1]) as address:
        yield f"{address}any/where/"


def link(text, name="p.toy", view="", **more):
    packed = zlib.compress(json.dumps({"name": name, "text": text, **more}).encode())
    return f"#{view}&program={urlsafe_b64encode(packed).decode().rstrip('=')}"


@pytest.fixture
def visit(browser, site):
    with ExitStack() as opened:

        def visit(fragment="", viewport=LAPTOP):
            context = opened.enter_context(quiet_context(browser, site, viewport=viewport))
            return open_page(context, site + fragment)

        yield visit


def editor(page, name="Program"):
    return page.get_by_role("textbox", name=name, exact=True)


def write(page, text, name="Program"):
    editor(page, name).press("Control+a")
    page.keyboard.insert_text(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_example(page, name):
    press(page, "examples")
    page.locator(".programs").get_by_text(name).click()


def output_of_run(page):
    press(page, "Run")
    expect(page.locator(".verdict")).not_to_have_text("running…")
    return texts(page.locator(".results .code"))


def test_the_site_has_bytecode_tables_and_licences(built):
    names = zipfile.ZipFile(built / "toyc.zip").namelist()
    assert not [name for name in names if name.endswith(".py")]
    assert len([name for name in names if name.endswith(".tables")]) == 2
    assert "dataclasses.pyc" in zipfile.ZipFile(built / "python.zip").namelist()
    licences = (built / "licences.txt").read_text()
    assert all(word in licences for word in ("Pyodide", "David M. Beazley", "@codemirror/view"))


def test_it_replaces_only_an_earlier_playground(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="exists already"):
        publish({"toyc.zip": b"", "index.html": b"new"}, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    for content in (b"one", b"two"):
        publish({"toyc.zip": b"", "index.html": content}, tmp_path / "site")
    assert (tmp_path / "site/index.html").read_text() == "two"


def test_progress_shows_and_typing_works_while_it_loads(browser, site):
    with quiet_context(browser, site) as context:
        held = []
        page = context.new_page()
        page.route("**/pyodide.wasm*", lambda route: held.append(route))
        page.goto(site)
        expect(page.locator(".waiting")).to_contain_text(re.compile(r"[1-9]\.\d of \d+\.\d MB"))
        assert 0 < page.locator("progress").evaluate("e => e.position") < 1
        write(page, "print(6 * 7);")
        held[0].continue_()
        expect(pane(page, "tac-opt")).to_contain_text("print 42")
        expect(page.locator(".waiting")).to_have_count(0)


def test_errors_are_marked_while_typing_and_the_panes_wait(visit):
    page = visit(link('print("\U0001f600", 1);\n', view="panes=tac"))
    editor(page).press("Control+End")
    page.keyboard.type('print("\U0001f600", cuont);')
    expect(page.locator(".cm-lintRange-error")).to_have_text("cuont")
    expect(page.locator(".message.error")).to_contain_text("p.toy:2:12: error: unknown name")
    expect(page.locator(".message.aside")).to_contain_text("last version that compiled")
    expect(pane(page, "tac")).to_contain_text("print")
    page.locator(".message.error").click()
    page.keyboard.press("Control+Shift+ArrowRight")
    page.keyboard.type("777")
    expect(pane(page, "tac")).to_contain_text("777")
    expect(page.locator(".cm-lintRange, .message")).to_have_count(0)
    assert texts(editor(page).locator(".number")) == ["1", "777"]


def test_the_panes_follow_an_edit_and_keep_their_place(visit):
    view = "panes=ast,tac,passes,graph&graph=Board.solve"
    page = visit(link(SUDOKU, view=view), {"width": 2000, "height": 720})
    pick_step(page, "reuse")
    pane(page, "ast").locator(".row", has_text="Class").locator(".twig").first.click()
    page.get_by_label("Zoom in").click()
    pane(page, "graph").locator(".viewport").evaluate("e => e.scrollBy(30, 300)")
    for name in ("tac", "passes"):
        pane(page, name).locator(".scroller").evaluate("e => e.scrollTop = 150 * 19")
    page.locator(".cm-line").nth(16).click()
    for name in ("tac", "passes"):
        pane(page, name).locator(".scroller").evaluate("e => e.scrollBy(0, 95)")

    def sight():
        page.evaluate("new Promise(requestAnimationFrame)")
        top_row = """({ scrollTop, firstChild }) =>
            [...firstChild.children].find(({ index }) => index * 19 >= scrollTop).row.text"""
        return [
            *(
                pane(page, name).locator(".scroller").evaluate(top_row)
                for name in ("tac", "passes")
            ),
            texts(page.locator(".chip[aria-current]"))[0][:5],
            page.locator(".block").first.bounding_box(),
            page.locator(".twig[aria-expanded=false]").count(),
            texts(page.locator(".cm-line.held")),
        ]

    before = sight()
    editor(page).evaluate("e => e.cmTile.view.dispatch({ changes: { from: 0, insert: '\\n' } })")
    expect(pane(page, "tac").locator(".held .gutter").first).to_have_text("18")
    count = pane(page, "tac").locator(".detail").text_content()
    add = "e => e.cmTile.view.dispatch({ changes: { from: 0, insert: 'print(1); print(2);' } })"
    editor(page).evaluate(add)
    expect(pane(page, "tac").locator(".detail")).not_to_have_text(count)
    assert sight() == before


def test_the_editor_is_linked_to_the_panes(visit):
    page = visit()
    page.locator(".cm-line", has_text="n * 2").hover()
    expect(pane(page, "tac-opt").locator(".lit").first).to_contain_text("mul n, 2")
    pane(page, "tac-opt").locator(".row", has_text="count_1 = add").locator(".opcode").click()
    expect(page.locator(".cm-line.held")).to_contain_text("count += 1")
    expect(editor(page).locator(".token")).to_have_text("+=")
    press_stage(page, "graph")
    page.get_by_label("Analysis").select_option("liveness")
    expect(page.locator(".row.note").first).to_contain_text("live in")


def test_typing_indents_and_no_key_is_a_command(visit):
    page = visit(link("", view="panes=tac"))
    editor(page).click()
    page.keyboard.type("for g in 0..2 {\nprint([g]);\n}\nprint(1 / 1);")
    expect(pane(page, "tac")).to_contain_text("div 1, 1")
    expected = ["for g in 0..2 {", "    print([g]);", "}", "print(1 / 1);"]
    assert page.locator(".cm-line:visible").all_text_contents() == expected
    expect(page.locator(".pane")).to_have_count(2)
    page.locator("h1").click()
    page.keyboard.type("jjhh+")  # and outside the editor, no command is typed
    expect(pane(page, "tac").locator(".cursor")).to_have_count(1)
    assert page.locator(".cm-line:visible").all_text_contents() == expected


def test_each_example_compiles_and_runs(visit):
    page = visit("#panes=tac-opt")
    page.locator(".opener").first.click()
    names = texts(page.locator(".programs b"))
    page.keyboard.press("Escape")
    assert {"sudoku.toy", "roots.kal", "gcd.tac"} <= {*names}
    for name in names:
        open_example(page, name)
        last = toyc.dump(ROOT / "examples" / name, "tac-opt")["tac-opt"]
        expect(page.get_by_label("Language")).to_have_value(name[-4:])
        count = len(re.findall(r"^    ", last, re.M))
        expect(pane(page, "tac-opt").locator(".detail")).to_have_text(f"{count:,} instructions")
        if name in ("words.toy", "roots.kal", "gcd.tac"):
            typed = page.get_by_label("Input").input_value().encode()
            outcome = toyc.measure(ROOT / "examples" / name, input=typed)
            lines = [" ".join(line.split()) for line in outcome.output.decode().splitlines()]
            assert output_of_run(page) == lines
            expect(page.locator(".verdict")).to_contain_text(f"{outcome.counts.total:,} instr")


def test_the_language_the_level_and_the_passes_are_chosen(visit):
    page = visit()
    steps = pane(page, "passes").locator(".detail")
    page.get_by_label("Level").select_option("0")
    expect(steps).to_contain_text("of 3")
    page.get_by_label("Level").select_option("2")
    expect(page.locator(".chip", has_text="inline")).to_be_visible()
    press(page, "passes: usual")
    page.locator(".known [name=inline]").uncheck()
    expect(page.get_by_label("List of passes")).to_have_value("O2,-inline")
    expect(pane(page, "tac-opt")).to_contain_text("call @count_primes")
    page.get_by_label("List of passes").fill("fold,dce")
    expect(steps).to_contain_text("of 5")
    expect(page.locator(".known :checked")).to_have_count(2)
    page.keyboard.press("Escape")

    page.get_by_label("Language").select_option(".kal")
    expect(editor(page)).to_contain_text("def binary")
    write(page, "func @start() {\nentry:\n print 99\n return\n}")
    page.get_by_label("Language").select_option(".tac")  # What was written stays.
    expect(pane(page, "tac-opt")).to_contain_text("print 99")


def test_it_says_how_to_get_the_stages_that_need_llvm(visit):
    page = visit(link("print(1);", level=1, passes="fold;ls"))
    page.get_by_role("button", name="passes: fold;ls").click()
    page.get_by_label("List of passes").fill("fold")
    press_stage(page, "asm")
    expect(pane(page, "asm")).to_contain_text("toyc --stage asm -O1 --passes=fold p.toy")
    page.get_by_role("button", name="passes: fold").click()
    page.get_by_label("List of passes").fill("fold;ls")
    expect(pane(page, "asm")).to_contain_text("'--passes=fold;ls'")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        press(page, "the program")
    assert download.value.path().read_text() == "print(1);"


def test_stop_ends_an_endless_loop_and_the_page_works_meanwhile(visit):
    page = visit(link('use io; print(io.read_all()); while true { print("again"); }'))
    page.get_by_label("Input").fill("typed")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".results .error", has_text="not shown")).to_be_in_viewport()
    write(page, 'print("before"); while true {}')
    expect(pane(page, "tac-opt")).to_contain_text('"before"')
    press(page, "Stop")
    page.locator(".results .scroller").press("Control+a")
    assert copied(page).startswith("typed\nagain\n")

    page.context.set_offline(True)  # A new worker needs nothing more from the host.
    press(page, "Run")
    expect(page.locator(".results .code")).to_have_text(["before"])
    press(page, "Stop")
    expect(page.locator(".verdict")).to_have_text("stopped")
    write(page, "let a := [1]; print(a[a[0]]);")
    assert "panic: index 1 out of bounds" in output_of_run(page)[0]


def test_a_student_writes_a_pass_and_sees_its_diff_and_its_mistakes(visit):
    page = visit()
    page.get_by_role("tab", name="plugin.py").click()
    write(page, PLUGIN.replace("doubled by adding", "mine"), "Plug-in")
    expect(page.locator(".chip[aria-current]")).to_have_text("double")
    assert texts(page.locator(".added .code")) == ["multiple = add n_1, n_1"]
    expect(page.locator(".remark")).to_contain_text("mine")
    assert output_of_run(page)[-1] == "1229 below 10000"
    reference = page.get_by_role("link", name="reference").evaluate("e => e.href")
    assert "`each_function(transform)`" in page.request.get(reference).text()

    write(page, PLUGIN.replace("x = instr.args[0]", "x = instr.args[9]"), "Plug-in")
    expect(page.locator(".chip.failed")).to_contain_text("double")
    assert "".join(page.locator(".cm-lintRange-error").all_text_contents()) == "x = instr.args[9]"

    endless = PLUGIN.replace("x = instr.args[0]", "while True: pass")
    write(page, endless, "Plug-in")
    press(page, "Stop")
    expect(page.locator(".messages")).to_contain_text("Stopped")
    write(page, endless + "\n", "Plug-in")
    expect(pane(page, "source").locator(".detail")).to_have_text("compiling…")
    write(page, PLUGIN, "Plug-in")  # That ends the run that is stuck.
    expect(page.locator(".remark")).to_contain_text("doubled by adding")


def test_python_in_a_link_runs_only_when_the_reader_says_so(visit):
    def shared(word):
        return link("print(1);", plugin=f"print('{word}')\n{PLUGIN}", pluginUse="on")

    page = visit(shared("first ran"))
    page.reload()
    page.wait_for_selector("body.ready")
    press(page, "Read it")
    editor(page, "Plug-in").press("Control+End")
    page.keyboard.type("# hm")
    assert output_of_run(page) == ["1"]
    expect(page.locator(".message")).to_have_count(0)
    press(page, "let it run")
    expect(page.locator(".messages")).to_have_text("first ran")
    page.reload()
    expect(page.locator(".messages")).to_have_text("first ran")

    expect(
        open_page(page.context, page.evaluate("location.href")).locator(".consent")
    ).to_be_visible()
    page.evaluate("hash => location.hash = hash", shared("second ran"))
    expect(page.locator(".consent")).to_be_visible()
    expect(page.locator(".message")).to_have_count(0)


def test_a_link_shares_the_program_and_a_reload_loses_no_edit(visit):
    page = visit()
    pick_step(page, "ranges")
    page.get_by_label("Input").fill("some input")
    for number in (111, 222):
        write(page, f"print({number});")
        page.reload()  # at once
        expect(pane(page, "tac-opt")).to_contain_text(f"print {number}")
    page.get_by_label("Level").select_option("1")
    expect(pane(page, "passes").locator(".detail")).to_contain_text("of 10")
    other = visit(page.evaluate("location.hash"))
    expect(editor(other)).to_have_text("print(222);")
    expect(other.get_by_label("Input")).to_have_value("some input")
    assert texts(other.locator(".caption")) == texts(page.locator(".caption"))


def test_a_reload_from_a_slow_host_loses_no_edit(visit, site):
    page = visit(link("print(111);"))
    held = []
    page.route(site, lambda route: held.append(route))
    # Nothing can be asked of a page that is being reloaded, so it makes the edit by itself.
    edit_while_reloading = """async e => {
        const { hash } = location;
        location.reload();
        await new Promise((go) => setTimeout(go, 200));
        e.cmTile.view.dispatch({ changes: { from: 6, to: 9, insert: "222" } });
        while (location.hash === hash) await new Promise((go) => setTimeout(go));
    }"""
    editor(page).evaluate(edit_while_reloading)
    with page.expect_event("load"):
        held[0].continue_()
    expect(pane(page, "tac-opt")).to_contain_text("print 222")


def test_a_link_that_was_copied_earlier_gives_the_program_as_it_then_was(visit):
    page = visit(link("print(111);"))
    earlier = page.evaluate("location.href")
    write(page, "print(222);")
    expect(pane(page, "tac-opt")).to_contain_text("print 222")
    page.goto(earlier)
    expect(editor(page)).to_have_text("print(111);")
    page.wait_for_function("old => location.href !== old", arg=earlier)  # It names the new visit.
    page.reload()
    expect(editor(page)).to_have_text("print(111);")
    page.go_back()
    expect(editor(page)).to_have_text("print(222);")


def test_back_undoes_a_view_or_an_example_and_never_an_edit(visit):
    page = visit()
    press_stage(page, "tac")
    write(page, "print(333);")
    expect(pane(page, "tac")).to_contain_text("333")
    open_example(page, "first.toy")
    expect(pane(page, "tac")).to_contain_text("mul 4, 2")
    page.go_back()
    expect(pane(page, "tac")).to_contain_text("333")
    page.go_back()
    expect(pane(page, "tac")).to_have_count(0)
    expect(editor(page)).to_have_text("print(333);")
    expect(editor(open_page(page.context, page.evaluate("location.href")))).to_have_text(
        "print(333);"
    )


def test_no_path_through_the_history_loses_an_edit(visit):
    page = visit()
    press_stage(page, "tac")
    write(page, "print(666);")
    open_example(page, "gcd.tac")
    expect(pane(page, "tac")).to_contain_text("@gcd")
    editor(page).press("Control+z")  # It must not bring TOY back as TAC.
    expect(editor(page)).to_contain_text("func @gcd")
    write(page, "// Broken\nfunc")
    page.evaluate("history.go(-2)")
    expect(editor(page)).to_have_text("print(666);")
    expect(pane(page, "tac-opt")).to_contain_text("666")
    press_stage(page, "ssa")  # There is now no Forward.
    open_example(page, "Broken")
    expect(editor(page)).to_have_text("// Brokenfunc")
    expect(page.locator(".aside")).to_contain_text("show primes.toy, the last program")


def test_undo_cannot_bring_back_a_strangers_python(visit):
    page = visit()
    page.evaluate("hash => location.hash = hash", link("print(1);", plugin="print('it ran')"))
    press(page, "Read it")
    editor(page, "Plug-in").press("Control+a")
    page.keyboard.press("Delete")
    page.go_back()
    expect(editor(page, "Plug-in")).to_contain_text("double")
    editor(page, "Plug-in").press("Control+z")
    expect(editor(page, "Plug-in")).not_to_contain_text("it ran")
    expect(page.get_by_label("Use this plug-in")).not_to_be_checked()


def test_panes_outlast_changes_to_the_passes(visit):
    page = visit(viewport={"width": 1900, "height": 720})
    pick_step(page, "ranges")
    page.get_by_label("Open this step in a pane of its own").click()
    scroller = pane(page, "tac-opt").locator(".scroller")
    scroller.evaluate("e => e.scrollTop = 380")
    page.get_by_role("tab", name="plugin.py").click()
    write(page, PLUGIN + "\n", "Plug-in")
    expect(page.locator(".chip", has_text="double")).to_be_visible()
    expect(page.locator("[data-id^=step-] h2")).to_have_text("after ranges")
    write(page, PLUGIN.replace("instructions()", "instruct()"), "Plug-in")
    expect(pane(page, "tac-opt")).to_contain_text("A pass failed before this stage")
    write(page, PLUGIN, "Plug-in")
    expect(pane(page, "tac-opt")).to_contain_text("add n, n")
    assert scroller.evaluate("e => e.scrollTop") == 380
    page.get_by_role("tab").first.click()
    page.get_by_label("Level").select_option("0")
    expect(page.locator(".aside")).to_contain_text("double does not run")


def test_output_does_not_pass_for_that_of_another_program(visit):
    page = visit(link("print(1);"))
    output_of_run(page)
    write(page, "print(;")
    expect(page.locator(".results")).to_contain_class("stale")
    expect(page.locator(".message.error")).to_be_visible()
    assert output_of_run(page) == []
    write(page, "while true {}")
    press(page, "Run")
    open_example(page, "first.toy")
    expect(page.locator(".results")).to_be_hidden()
    assert output_of_run(page) == ["2"]


def test_the_search_reaches_the_editor(visit):
    page = visit()
    editor(page).press("Control+f")
    page.keyboard.type("crossed")
    expect(pane(page, "source").locator("button.found")).to_have_text("3 rows")
    expect(editor(page).locator("mark")).to_have_count(3)
    for key in ("Enter", "Enter", "Escape", "x"):
        page.keyboard.press(key)
    expect(editor(page)).to_contain_text("if x[n]")


def test_a_bad_link_is_named_and_loses_nothing(visit):
    page = visit(link("print(444);"))
    for fragment in (link("print(1);")[:-9], link(" " * 3_000_000)):
        page.evaluate("hash => location.hash = hash", fragment)
        expect(page.locator(".message.error")).to_contain_text("damaged or too large")
        editor(page).press("Space")
        expect(page.locator(".message")).to_have_count(0)
    expect(editor(page)).to_have_text("print(444);")


def test_text_and_output_stay_text(visit):
    markup = "</script><img src=x id=made>&amp;"
    plugin = PLUGIN.replace("turn x * 2 into x + x", markup) + f"print('{markup}')"
    page = visit(
        link(f'print("{markup}");\npanic("{markup}");', markup, passes=markup, plugin=plugin)
    )
    expect(page.locator(".message.error")).to_contain_text("</script><img")
    press(page, "let it run")
    page.locator(".opener").last.click()
    page.get_by_label("List of passes").fill("")
    expect(page.locator(".known")).to_contain_text(markup)
    page.keyboard.press("Escape")
    assert output_of_run(page)[0] == markup
    expect(page.locator("img, #made")).to_have_count(0)


def test_the_page_outlives_a_program_that_overflows_the_browsers_stack(browser, site):
    with browser.new_context() as context:  # Pyodide tells the console of its end.
        page = open_page(context, site + link("var x := 1;" + "if x > 0 {" * 3000 + "}" * 3000))
        expect(page.locator(".message.error")).to_contain_text("nested")
        write(page, "print(555);")
        expect(pane(page, "tac-opt")).to_contain_text("print 555")


def test_it_fits_a_phone(visit):
    page = visit(viewport=PHONE)
    for control in page.locator("#bar button, .options > *:visible, .run, .fields > *").all():
        expect(control).to_be_in_viewport(ratio=1)
    assert output_of_run(page)[0] == "4 below 10"
    press_stage(page, "tac-opt")
    expect(pane(page, "tac-opt")).to_be_in_viewport(ratio=0.99)


def test_the_explorer_and_the_playground_work_in_firefox(site, tmp_path, need):
    address = write_page(tmp_path).as_uri()
    with firefox(need("firefox"), tmp_path / "profile", [address, site]) as browser:
        browser.open(address)
        browser.click("[data-id=source] .row", "n * n")
        browser.wait_for(".block .held", "mul")
        browser.type("]/crossed")
        browser.wait_for("[data-id=source] button.found", "3 rows")

        browser.open(site + link(""))
        browser.click(".cm-content")
        browser.type("print(6 * 7);")
        browser.wait_for("[data-id=tac-opt]", "print 42")
        browser.click(".run")
        browser.wait_for(".results .code", "42")
