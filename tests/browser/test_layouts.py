"""Every explorer's controls and drawing are seen together, side by side."""

import pytest

from .fitting import SHOW, assert_fits_a_laptop, assert_side_by_side
from .visit import UNCOVERED, WITH_EXPLORERS, Figure

pytestmark = pytest.mark.parametrize("name", WITH_EXPLORERS)

NEAREST = "el => el.scrollIntoView({ behavior: 'instant', block: 'nearest' })"


def test_on_a_laptop_all_of_it_fits_the_window(visit, name):
    for figure in Figure.all_on(visit(name, width=1366, height=650)):
        assert_fits_a_laptop(figure)


def test_on_a_phone_held_sideways_the_drawing_stays_in_view(visit, name):
    page = visit(name, width=844, height=340, has_touch=True, is_mobile=True)
    for figure in Figure.all_on(page):
        assert_side_by_side(figure)
        figure.part(".scene").evaluate(SHOW)
        for control in figure.spec["controls"]:
            field = figure.reveal(control["name"])
            field.evaluate(NEAREST)
            assert figure.part(".drawing").evaluate(UNCOVERED), control["name"]
