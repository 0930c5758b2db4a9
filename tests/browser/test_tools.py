"""Links to an explorer, and the guide's own."""

import html
import re
from itertools import combinations
from urllib.parse import parse_qs

from tools.book import notebooks

from ..support.stored_explorers import specs_in
from .buttons import (
    assert_in_view,
    assert_saves_what_it_shows,
    copied_link,
    remark_of,
)
from .visit import BOOK, SITE, Figure, address_of

BOXES = """svg => [...svg.querySelectorAll("text")].map((text) => {
  text.style.fontFamily = "monospace";
  return text.getBoundingClientRect().toJSON();
})"""


def test_a_saved_figure_does_not_overprint_in_a_wider_typeface(visit, browser):
    page = visit("07-applications/tagging")
    (figure,) = Figure.all_on(page)
    with page.expect_download() as download:
        figure.press("Save figure")
    with browser.new_page() as viewer:
        viewer.set_content(download.value.path().read_text(encoding="utf-8"))
        boxes = viewer.locator("svg").first.evaluate(BOXES)
    pairs = combinations(sorted(boxes, key=lambda box: box["x"]), 2)
    overlaps = [a["right"] - b["x"] for a, b in pairs if a["y"] == b["y"]]
    assert max(overlaps) < 2


def test_a_link_goes_to_the_clipboard_and_keeps_text_as_text(visit):
    allowed = ["clipboard-read", "clipboard-write"]
    page = visit("07-applications/sentiment", permissions=allowed)
    (figure,) = Figure.all_on(page)
    (name,) = (c["name"] for c in figure.spec["controls"] if "most" in c)
    typed = "<img src=x onerror=alert(1)> 100% & #1 + 中文\n😀"
    figure.field(name).fill(typed)
    link = copied_link(figure)
    assert page.evaluate("navigator.clipboard.readText()") == link
    (other,) = Figure.all_on(visit(link, maths=True))
    assert other.values()[name] == typed
    assert other.root.locator("img").count() == 0
    assert_in_view(other.root.locator(".presets"))
    assert_saves_what_it_shows(other)


def test_a_damaged_link_opens_and_says_what_it_left_out(visit):
    address = address_of("01-long-range/dynamics") + "#explorer=cobweb"
    page = visit(f"{address}&U=2&x=99&t=NaN&start=%E0%A4&<b>=1&__proto__=1")
    (figure,) = Figure.all_on(page)
    assert figure.values() == figure.spec["start"] | {"U": 2}
    assert remark_of(figure).endswith("x, t, start, <b>, __proto__.")
    page.goto(f"{address}&preset=Latch&x=0.5")
    page.wait_for_function("el => el.explorer.values.x", arg=figure.part())
    assert figure.values()["start"] == 0.06 and not remark_of(figure)


def test_the_guides_links_name_real_presets_and_decks():
    guide = (BOOK / "instructors.md").read_text(encoding="utf-8")
    links = [*map(html.unescape, re.findall(r'href="(.*?)"', guide))]
    decks = {link for link in links if "#" not in link}
    assert decks == {f"../slides/{p.name}" for p in SITE.glob("slides/*.html")}
    for link in {*links} - decks:
        page, _, fragment = link.partition(".html#")
        cells = notebooks.read(BOOK / f"{page}.ipynb")["cells"]
        specs = {s["name"]: s for cell in cells for s in specs_in(cell)}
        (name,), (label,) = parse_qs(fragment).values()
        assert label in [each["label"] for each in specs[name]["presets"]]
