import os

import pytest
from playwright.sync_api import sync_playwright

from tools.book.browser import MISSING, find_browser

from .visit import SITE, Visit

# Chromium emulates no GPU, and can reach no address but the local one.
OPTIONS = [
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def chromium_path():
    path = find_browser()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    return path


@pytest.fixture(scope="session")
def browser():
    path = chromium_path()
    assert SITE.is_dir(), "Build the book first: python3 run.py book"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OPTIONS)


@pytest.fixture
def visit(browser):
    """Opens pages; the test fails if one of them logs or fetches anything."""
    visits = []

    def open_page(address, **options):
        visits.append(Visit(browser, address, **options))
        return visits[-1].page

    yield open_page
    for opened in visits:
        opened.page.close()
    assert [fault for opened in visits for fault in opened.faults] == []
