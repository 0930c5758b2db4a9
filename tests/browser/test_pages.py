"""What must hold for every page of the built book."""

import pytest

from .fitting import assert_draws_cleanly
from .visit import PAGES, WITH_EXPLORERS

IN_EXPLORER = "document.activeElement.closest('[data-explorer]') !== null"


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
    assert_draws_cleanly(page)
