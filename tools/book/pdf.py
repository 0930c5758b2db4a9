"""Print the one-page build of the book with the system's Chromium."""

import re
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
a:not([href]) {{ color: inherit !important; text-decoration: none; }}
pre {{ white-space: pre-wrap; }}
"""
UNFOLD = "folds => folds.forEach((fold) => (fold.open = true))"


def mend_links(page: str) -> str:
    """Make every link lead into the PDF or to the web. Any other would name
    a file on the machine that printed it."""
    # Each section counts its figures and equations from 1.
    counted = re.compile(r'( id="| href="#)((?:figure|equation)-[\w-]*\d)"')
    sections = re.split('(?=<span id="document-)', page)
    page = "".join(
        counted.sub(rf'\1\2-of-{k}"', text) for k, text in enumerate(sections)
    )
    page = page.replace('href="book/index.html#', 'href="#')
    # Claims are not printed, so a link to one leads to its section.
    for text in sections[1:]:
        section = text.split('"')[1]
        for claim in re.findall(' id="(check-[^"]*)"', text):
            page = page.replace(f'href="#{claim}"', f'href="#{section}"')
    explorer = r'href="(?:\.\./)?([\w/-]+)\.html#explorer=[^"]*"'
    page = re.sub(explorer, r'href="#document-book/\1"', page)
    return re.sub(r'(<a\b[^>]*) href="(?!#|https?:)[^"]*"', r"\1", page)


def main() -> None:
    # Sphinx writes the page in book/, but links its assets from the top.
    whole = (SITE / "book/index.html").replace(SITE / "whole.html")
    whole.write_text(mend_links(whole.read_text("utf-8")), "utf-8")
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
