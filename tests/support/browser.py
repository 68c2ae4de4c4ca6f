"""Driving a page in Chromium, which is kept off the network."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_HANG_MILLISECONDS = 120_000

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}

expect.set_options(timeout=30_000)


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@contextmanager
def quiet_context(browser, home, **how):
    """Its pages must say nothing on the console, and ask for nothing that is not under `home`."""
    noise = []
    how.setdefault("viewport", {"width": 1600, "height": 1000})

    def note_request(sent):
        if not sent.url.startswith((home, "blob:", "data:")):
            noise.append(sent.url)

    with browser.new_context(**how) as context:
        context.set_default_timeout(_HANG_MILLISECONDS)
        context.on("console", lambda message: noise.append(message.text))
        context.on("weberror", lambda error: noise.append(error.error.stack))
        context.on("request", note_request)
        try:
            yield context
        finally:
            assert noise == []


def open_page(context, address):
    page = context.new_page()
    page.goto(address)
    page.wait_for_selector("body.ready")
    return page


@contextmanager
def explorer_page(browser, path, choices="", **how):
    """A page that `--html` wrote, opened as a file."""
    with quiet_context(browser, path.as_uri(), **how) as context:
        yield open_page(context, f"{path.as_uri()}#{choices}")


def pane(page, name):
    return page.locator(f'.pane[data-id="{name}"]')


def source_line(page, number):
    return pane(page, "source").locator(f'.row:has(.gutter:text-is("{number}"))')


def texts(locator):
    return [" ".join(text.split()) for text in locator.all_text_contents()]


def press_stage(page, name):
    page.locator("#stages").get_by_role("button", name=name, exact=True).click()


def pick_step(page, name):
    page.locator(".strip .chip").filter(has_text=name).first.click()


def copied(page):
    """What Ctrl-C gives."""
    page.evaluate(
        "addEventListener('copy', e => self.taken = e.clipboardData.getData('text/plain'))"
    )
    page.keyboard.press("Control+c")
    return page.evaluate("self.taken")
