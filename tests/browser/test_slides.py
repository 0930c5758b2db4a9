"""Every slide can be read on a projector, and a clicker turns it."""

import pytest

from tools.book import notebooks

from ..support.stored_explorers import specs_in
from .drive import assert_equals_python
from .slides import FAULTS, TURN_TO
from .visit import BOOK, SITE, Figure

CHAPTERS = sorted(path.name for path in BOOK.glob("[01]*"))
LECTURES = ["one-lecture", *(f"lecture-{n}" for n in range(1, 8))]


def deck(visit, name, edition=""):
    address = (SITE / edition / f"slides/{name}.html").as_uri()
    return visit(address, width=1280, height=720, maths=True)


def place(page):
    return page.evaluate("Reveal.getIndices().h")


@pytest.mark.parametrize("edition", ["", "zh"], ids=["English", "Chinese"])
@pytest.mark.parametrize("name", CHAPTERS + LECTURES)
def test_every_slide_fits(visit, name, edition):
    page, faults = deck(visit, name, edition), {}
    kinds = page.evaluate("Reveal.getSlides().map((s) => s.classList[0])")
    assert (kinds[0], kinds[-1]) == ("cover", "remember")
    for n, kind in enumerate(kinds):
        # A lecture's other slides are also in the chapters' decks.
        if name in CHAPTERS or kind in ("cover", "remember"):
            page.evaluate(TURN_TO, n)
            faults[n + 1] = page.evaluate(FAULTS)
    assert {n: found for n, found in faults.items() if found} == {}


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_explorer_has_a_slide(chapter):
    markup = (SITE / f"slides/{chapter}.html").read_text(encoding="utf-8")
    shown = sum(
        len(specs_in(cell))
        for path in (BOOK / chapter).glob("*.ipynb")
        for cell in notebooks.read(path)["cells"]
    )
    assert markup.count("<div data-explorer=") == shown


def test_small_text_and_a_long_headline_are_found(visit):
    page = deck(visit, "00-start")
    page.evaluate(TURN_TO, 0)
    page.add_style_tag(content="h2 + p { font-size: 17px !important }")
    page.add_style_tag(
        content="h2 { white-space: pre !important; width: 9em }"
    )
    found = " ".join(page.evaluate(FAULTS))
    assert "17.0 pixels" in found and "too long" in found


def test_a_clicker_works_after_a_control_has_been_used(visit):
    page = deck(visit, "00-start")
    (figure,) = Figure.all_on(page)
    for _ in range(page.locator("section").count()):
        if page.locator("section.present [data-explorer]").count():
            break
        page.keyboard.press("ArrowRight")
    before, here = figure.values(), place(page)
    figure.field("U").press("ArrowLeft")
    moved = figure.values()
    assert moved != before and place(page) == here
    assert_equals_python(figure)
    page.keyboard.press("PageDown")
    assert (place(page), figure.values()) == (here + 1, moved)
    page.keyboard.press("PageUp")
    figure.root.locator(".presets button").last.click()
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    assert place(page) == here + 1


def test_the_speakers_window_shows_the_prose(visit):
    page = deck(visit, "00-start")
    page.evaluate(TURN_TO, 2)
    words = page.evaluate("Reveal.getSlideNotes()")
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    notes = opening.value.locator(".speaker-controls-notes .value")
    notes.locator("math").first.wait_for()
    assert notes.inner_html() == words and len(words) > 500
    opening.value.close()
