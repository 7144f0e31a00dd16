"""Playwright fixtures for page tests. Import `browser` and `page` into a test module to use them."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE_VIEWPORT = {"width": 360, "height": 640}
LANDSCAPE_VIEWPORT = {"width": 640, "height": 360}
DESKTOP_VIEWPORT = {"width": 1280, "height": 800}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium. The scope is the module because Playwright occupies the thread's event loop."""
    if not (executable_path := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable_path)


@contextmanager
def open_page(browser, viewport=PHONE_VIEWPORT, **context_options):
    """Yield a page in a new context. Fail on a script error, a CSP violation or a request to a second origin."""
    with browser.new_context(viewport=viewport, **context_options) as context:
        page, errors, request_urls = context.new_page(), [], []
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        page.on("request", lambda request: request_urls.append(request.url))
        yield page
        assert not errors
        origins = {urlsplit(url)[:2] for url in request_urls if not url.startswith(("data:", "blob:"))}
        assert origins <= {urlsplit(page.url)[:2]}


@pytest.fixture
def page(browser):
    """A page with the phone viewport, and the checks of `open_page`."""
    with open_page(browser) as page:
        yield page
