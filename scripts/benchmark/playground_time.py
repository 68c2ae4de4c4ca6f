"""Wall time from a key in the playground to its TAC on the screen, against the command's."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmark.languages import TOY
from benchmark.measure import find_tool, measure
from benchmark.report import Report, Target
from benchmark.typing_time import Samples, table_of
from playground import ROOT, build, publish, serving

NATIVE, EDIT, LOAD = "--stage tac-opt", "an edit", "loading, from this machine"
LIMIT = 3
_PROGRAM = ROOT / "examples/sudoku.toy"
_EDITS_IN_A_RUN = 5
_SETTLING_MILLISECONDS = 5000
"""By then the page has also started the worker that runs programs."""

# The time from the next key until a frame has been drawn in which the pane has some text.
_WATCH = """(text) => void (self.timing = new Promise((resolve) => {
    const pane = document.querySelector('[data-id="tac-opt"]');
    addEventListener("keydown", ({ timeStamp }) => {
        const finish = () => resolve(performance.now() - timeStamp);
        const isThere = () => pane.textContent.includes(text);
        const look = () => (isThere() ? setTimeout(finish) : requestAnimationFrame(look));
        look();
    }, { once: true, capture: true });
}))"""


def time_playground(runs: int) -> Samples:
    from playwright.sync_api import sync_playwright

    samples: dict[str, list[float]] = {NATIVE: [], EDIT: [], LOAD: []}
    with (
        tempfile.TemporaryDirectory() as site,
        serving(Path(site)) as address,
        sync_playwright() as driver,
    ):
        publish(build(), Path(site))
        browser = driver.chromium.launch(executable_path=find_tool("chromium"))
        for _ in range(runs):
            with browser.new_context(viewport={"width": 1920, "height": 1080}) as context:
                page, started = context.new_page(), perf_counter()
                page.goto(address)
                page.wait_for_selector("body.ready")
                samples[LOAD].append(perf_counter() - started)
                page.get_by_label("Program", exact=True).press("Control+a")
                page.keyboard.insert_text(_PROGRAM.read_text() + 'print("edit ");')
                for _ in '");':
                    page.keyboard.press("ArrowLeft")
                page.wait_for_timeout(_SETTLING_MILLISECONDS)
                for count in range(1, _EDITS_IN_A_RUN + 1):
                    page.evaluate(_WATCH, f'"edit {"x" * count}"')
                    page.keyboard.press("x")
                    samples[EDIT].append(page.evaluate("self.timing") / 1000)
                    command = [find_tool(TOY.compiler), *NATIVE.split(), str(_PROGRAM)]
                    samples[NATIVE].append(measure(command).wall_seconds)
    return samples


def report(samples: Samples) -> Report:
    ratio = median(samples[EDIT]) / median(samples[NATIVE])
    target = Target(f"{EDIT}, against {NATIVE}", ratio, LIMIT)
    return Report({"playground": samples}, [table_of(samples)], [target])
