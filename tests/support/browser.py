"""Driving a page in Chromium, which is kept off the network."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_HANG_MILLISECONDS = 120_000


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@contextmanager
def explorer_page(browser, path, choices="", **how):
    """The page once it is ready. It must say nothing on the console, and ask for no other file."""
    noise = []
    how.setdefault("viewport", {"width": 1600, "height": 1000})
    with browser.new_context(offline=True, **how) as context:
        context.set_default_timeout(_HANG_MILLISECONDS)
        page = context.new_page()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error.stack))
        page.on("request", lambda sent: sent.is_navigation_request() or noise.append(sent.url))
        page.goto(f"{path.as_uri()}#{choices}")
        assert noise == []
        page.wait_for_selector("body.ready")
        yield page
    assert noise == []
