"""Photograph the built book's explorers.

Each notebook keeps a still of its explorer, which stands in for it until the
cell is run. The landing page and the README show a few of them.
"""

import sys

from playwright.sync_api import Page, sync_playwright

from ..translation.words import in_english, say, speaking
from . import notebooks
from .browser import MISSING, find_browser
from .notebooks import ROOT
from .refresh import compact, explorers_of, set_still

SITE = ROOT / "_build/html/book"
CHINESE_SITE = ROOT / "_build/html/zh/book"
#: The landing page's pictures: the section, and the preset that is shown.
FEATURED = {
    "playground": ("04-comparison/playground", "The RNN stalls"),
    "translator": ("10-attention/attention", "Word order"),
    "forecast": ("07-applications/forecasting", "A working day"),
}
# One grey on no background, as the plots have, suits both themes.
EITHER_THEME = """html, body, figure.live { background: none !important; }
[data-explorer] { --pst-color-text-base: #858a92; }"""
PLAIN = """.transport, .key, .readouts, .tools { display: none !important; }
.steady { background: none !important; } .steady:empty { display: none; }"""


def store_stills(page: Page) -> None:
    for path in notebooks.all_notebooks():
        notebook = notebooks.read(path)
        for name, cell, _ in explorers_of(notebook):
            page.goto((SITE / f"{notebooks.page_name(path)}.html").as_uri())
            scene = page.locator(f"[data-explorer={name}] .scene")
            page.wait_for_timeout(1000)  # the generator is still writing
            set_still(cell, compact(scene.screenshot(animations="disabled")))
            notebooks.write(path, notebook)


def feature(page: Page, name: str, section: str, preset: str) -> None:
    """Sphinx shows NAME.zh_CN.png in place of NAME.png, in Chinese."""
    site, suffix = (SITE, "") if in_english() else (CHINESE_SITE, ".zh_CN")
    page.goto((site / f"{section}.html").as_uri())
    page.add_style_tag(content=EITHER_THEME)
    explorer = page.locator(f"[data-explorer={name}]")
    explorer.get_by_role("button", name=say(preset)).click()
    if name == "playground":
        explorer.get_by_role("button", name=say("Play"), exact=True).click()
        explorer.get_by_text("✗").wait_for(timeout=120_000)
    explorer.locator(".drawing").screenshot(
        path=ROOT / f"book/_static/pictures/{name}{suffix}.png",
        omit_background=True,
        style=PLAIN,
    )


def main() -> None:
    with sync_playwright() as playwright:
        path = find_browser() or sys.exit(MISSING)
        browser = playwright.chromium.launch(executable_path=path)
        store_stills(browser.new_page(viewport={"width": 1100, "height": 650}))
        page = browser.new_page(
            viewport={"width": 500, "height": 900}, device_scale_factor=1.5
        )
        for name, (section, preset) in FEATURED.items():
            for language in ("en", "zh"):
                with speaking(language=language, page=section):
                    feature(page, name, section, preset)
        page = browser.new_page(viewport={"width": 1366, "height": 650})
        page.goto((SITE / "02-lstm/whole-cell.html").as_uri())
        page.locator(".scene").screenshot(path=ROOT / "docs/flagship.png")


if __name__ == "__main__":
    main()
