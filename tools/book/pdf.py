"""Print the one-page build of the book with the system's Chromium."""

import sys

from playwright.sync_api import sync_playwright

from .browser import MISSING, find_browser
from .notebooks import ROOT

SITE = ROOT / "_build/singlehtml"
PDF = ROOT / "_build/gated-memory.pdf"
WIDTH = 940  # of the page, in pixels; explorers are drawn for it
STYLE = f"""
.bd-sidebar-primary, .bd-sidebar-secondary, .bd-header-article, .bd-header,
#jb-print-docs-body, .bd-footer-content, .prev-next-footer, .headerlink,
.copybtn {{ display: none !important; }}
article.bd-article {{ --wide: {WIDTH}px !important; }}
article .toctree-wrapper > section > :is(h2, h3) {{ font-size: 2.5rem; }}
article section section section section > :is(h3, h4) {{ font-size: 1.6rem; }}
article h1 {{ display: block !important; }}
.toctree-wrapper > section {{ break-before: page; }}
h2, h3, h4, h5, summary, p:has(> a[id]:empty) {{ break-after: avoid; }}
table.table:has(tr:nth-child(5)) {{ break-inside: auto !important; }}
img, tr, .cell_input, figure {{ break-inside: avoid; }}
pre {{ white-space: pre-wrap; }}
"""
UNFOLD = "folds => folds.forEach((fold) => (fold.open = true))"


def main() -> None:
    # Sphinx writes the page in book/, but links its assets from the top.
    whole = (SITE / "book/index.html").replace(SITE / "whole.html")
    with sync_playwright() as playwright:
        path = find_browser() or sys.exit(MISSING)
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": WIDTH + 10, "height": 1100})
        page.emulate_media(media="print", color_scheme="light")
        page.goto(whole.as_uri(), timeout=0)
        page.add_style_tag(content=STYLE)
        page.locator("details.solution, details.answer").evaluate_all(UNFOLD)
        page.evaluate("document.fonts.ready")
        page.locator("[aria-busy]").wait_for(state="detached")
        page.pdf(
            path=PDF,
            format="A4",
            scale=0.69,
            margin=dict(top="16mm", bottom="18mm", left="18mm", right="18mm"),
            print_background=True,
            display_header_footer=True,
            header_template="<i></i>",
            footer_template="<p class=pageNumber "
            'style="margin:auto;font-size:9px"></p>',
            tagged=True,
            outline=True,
        )
    print(f"Open {PDF.as_uri()}")


if __name__ == "__main__":
    main()
