"""Every explorer's controls and drawing are seen together, side by side."""

import pytest

from ..support.explorer_settings import hard_settings
from .visit import STRAYS, UNCOVERED, WITH_EXPLORERS, Figure

pytestmark = pytest.mark.parametrize("name", WITH_EXPLORERS)

SHOW = "el => el.scrollIntoView({ behavior: 'instant' })"
NEAREST = "el => el.scrollIntoView({ behavior: 'instant', block: 'nearest' })"


def assert_side_by_side(figure):
    drawing = figure.part(".drawing").bounding_box()
    controls = figure.part(".controls").bounding_box()
    assert drawing["x"] + drawing["width"] <= controls["x"]
    assert drawing["width"] > 2 * controls["width"]
    assert figure.part(".explorer").evaluate(STRAYS) == []


def test_on_a_laptop_all_of_it_fits_the_window(visit, name):
    for figure in Figure.all_on(visit(name, width=1366, height=650)):
        spec = figure.spec
        scenes = [each["values"] for each in spec["presets"] + spec["prompts"]]
        for settings in [*scenes, next(hard_settings(spec))]:
            figure.set_all(settings)
            figure.part(".scene").evaluate(SHOW)
            assert_side_by_side(figure)
            for part in (".drawing", ".presets", ".controls", ".notes"):
                assert figure.part(part).evaluate(UNCOVERED), (part, settings)
        assert (
            float(figure.part(".drawing").evaluate("e => e.style.scale")) > 0.9
        )


def test_on_a_phone_held_sideways_the_drawing_stays_in_view(visit, name):
    page = visit(name, width=844, height=340, has_touch=True, is_mobile=True)
    for figure in Figure.all_on(page):
        assert_side_by_side(figure)
        figure.part(".scene").evaluate(SHOW)
        for control in figure.spec["controls"]:
            field = figure.reveal(control["name"])
            field.evaluate(NEAREST)
            assert figure.part(".drawing").evaluate(UNCOVERED), control["name"]
