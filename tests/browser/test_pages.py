"""What must hold for every page of the built book."""

import pytest

from .visit import PAGES, SETTLED, WITH_EXPLORERS

OUTSIDE_CODE = """() => {
  const copy = document.querySelector("article.bd-article").cloneNode(true);
  copy.querySelectorAll("pre, code, script, mjx-container").forEach(
    (part) => part.remove());
  return copy.textContent;
}"""
IN_EXPLORER = "document.activeElement.closest('[data-explorer]') !== null"
# Marks in the margin that lie on another mark, a figure or a table.
CROWDED = """() => {
  const marks = [...document.querySelectorAll(".fold > summary")]
    .filter((mark) => mark.checkVisibility());
  const others = document.querySelectorAll("figure.live, figure svg, table");
  return marks.filter((mark) => [...marks, ...others].some((other) => {
    const a = mark.getBoundingClientRect(), b = other.getBoundingClientRect();
    return other !== mark && other.checkVisibility() &&
      a.left < b.right && b.left < a.right &&
      a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  })).map((mark) => mark.parentElement.querySelector("header").textContent);
}"""


def tab_reaches_the_explorer(page, presses):
    """From the title, or from its heading if it comes after a whole recipe."""
    page.locator("article h1, #its-gates h2").last.click(
        position={"x": 2, "y": 5}
    )
    for _ in range(presses):
        page.keyboard.press("Tab")
        if page.evaluate(IN_EXPLORER):
            return True
    return False


@pytest.mark.parametrize("name", PAGES)
def test_page_draws_cleanly_on_a_phone_and_suits_a_keyboard(visit, name):
    page = visit(name, width=390, color_scheme="dark", maths=True)
    if name in WITH_EXPLORERS:
        assert tab_reaches_the_explorer(page, presses=10)
    page.evaluate(
        "document.querySelectorAll('article details')"
        ".forEach((fold) => (fold.open = true))"
    )
    article = page.locator("article.bd-article")
    assert article.locator("h1").count() == 1
    assert article.locator(".math:not(:has(mjx-container))").count() == 0
    assert article.locator("span.math [tabindex='0']").count() == 0
    unspoken = "mjx-container:not(:has(mjx-assistive-mml math))"
    assert article.locator(unspoken).count() == 0
    assert article.locator("mjx-merror").count() == 0
    assert article.locator("mjx-mtext[style*='red']").count() == 0
    assert "$" not in page.evaluate(OUTSIDE_CODE)
    for image in article.locator("img").all():
        assert image.evaluate("image => image.naturalWidth") > 0
        assert len(image.get_attribute("alt").split()) > 5
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.set_viewport_size({"width": 1366, "height": 650})
    page.evaluate(SETTLED)
    page.locator("details.fold").evaluate_all(
        "all => all.forEach((f) => (f.open = false))"
    )
    assert page.evaluate(CROWDED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 1366
