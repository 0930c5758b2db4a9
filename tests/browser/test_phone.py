"""Every explorer on a phone's screen, under a real finger."""

import pytest
from playwright.sync_api import expect

from .drive import assert_equals_python
from .fitting import assert_steady
from .visit import UNCOVERED, WITH_EXPLORERS, Figure

WIDTH, HEIGHT = 390, 700

BELOW_THE_HEADER = """el => {
  const header = document.querySelector(".bd-header-article").offsetHeight;
  const top = scrollY + el.getBoundingClientRect().top - header;
  scrollTo({ top, behavior: "instant" });
}"""
CENTRE = "el => el.scrollIntoView({ block: 'center', behavior: 'instant' })"


class Finger:
    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def touch(self, kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        event = {"type": f"touch{kind}", "touchPoints": points}
        self.session.send("Input.dispatchTouchEvent", event)

    def swipe(self, x, y, right=0, down=0):
        """Returns how far the page had scrolled when the finger left it."""
        before = self.page.evaluate("scrollY")
        self.touch("Start", (x, y))
        for share in (0.3, 0.6, 1):
            self.touch("Move", (x + share * right, y + share * down))
        self.page.wait_for_timeout(120)  # at rest, so that nothing is flung
        self.touch("End")
        return self.page.evaluate("scrollY") - before


def on_a_phone(visit, name):
    page = visit(
        name, width=WIDTH, height=HEIGHT, has_touch=True, is_mobile=True
    )
    return Figure.all_on(page), Finger(page)


def show(figure):
    figure.part(".figure").evaluate(BELOW_THE_HEADER)


def spot(part, across=0.5):
    box = part.bounding_box()
    x = box["x"] + 10 + across * (box["width"] - 20)
    return x, box["y"] + box["height"] / 2


def share_of(figure, slider):
    value = figure.values()[slider["name"]]
    return (value - slider["low"]) / (slider["high"] - slider["low"])


def sliders_of(figure):
    return [c for c in figure.spec["controls"] if c["kind"] == "Slider"]


def assert_scrolling_changes_nothing(figure, finger):
    before = figure.values()
    places = [
        (part, 0.3)
        for kind in (".knob", ".pad", "select", "[type=checkbox]")
        for part in figure.root.locator(f"{kind}:visible").all()[:1]
    ]
    for slider in sliders_of(figure)[:1]:
        field, share = figure.reveal(slider["name"]), share_of(figure, slider)
        places += [(field, share), (field, (share + 0.5) % 1)]
    for part, across in places:
        part.evaluate(CENTRE)
        assert finger.swipe(*spot(part, across), right=9, down=-90) > 30
        assert figure.values() == before


def assert_handles_follow_a_finger(figure, finger):
    for slider in sliders_of(figure):
        if slider["name"] not in figure.spec.get("shown", [slider["name"]]):
            continue
        field = figure.reveal(slider["name"])
        show(figure)
        assert figure.part(".drawing").evaluate(UNCOVERED)
        share = share_of(figure, slider)
        end = float(share < 0.5)
        (x, y), (to, _) = spot(field, share), spot(field, end)
        assert finger.swipe(x, y, right=to - x, down=-8) == 0
        assert share_of(figure, slider) == pytest.approx(end, abs=0.01)
    assert_equals_python(figure)


@pytest.mark.parametrize("name", WITH_EXPLORERS)
def test_on_a_phone(visit, name):
    figures, finger = on_a_phone(visit, name)
    for figure in figures:
        assert_scrolling_changes_nothing(figure, finger)
        assert_steady(figure)
        show(figure)
        assert figure.part(".drawing").evaluate(UNCOVERED)
        assert_handles_follow_a_finger(figure, finger)


def test_a_tap_sets_an_input_and_a_swipe_from_its_dot_scrolls(visit):
    (figure,), finger = on_a_phone(visit, "02-lstm/whole-cell")
    before, dot = (
        figure.values()["inputs"],
        figure.root.locator(".knob").nth(2),
    )
    show(figure)
    x, y = spot(dot)
    finger.page.touchscreen.tap(x, y + 18)
    after = [*before[:2], -1, *before[3:]]
    assert figure.values()["inputs"] == after != before
    assert finger.swipe(*spot(dot), down=-90) > 30
    assert figure.values()["inputs"] == after


def test_a_finger_drags_a_charts_cursor_sideways(visit):
    (figure,), finger = on_a_phone(visit, "10-attention/state-space")
    show(figure)
    pad = figure.root.locator(".pad").first
    (x, y), (end, _) = spot(pad, 0.2), spot(pad, 1)
    assert finger.swipe(x, y, right=end + 4 - x, down=-8) == 0
    assert figure.values()["mark"] == 60


def test_a_tap_moves_a_slider_unless_it_is_on_the_handle(visit):
    (figure,), finger = on_a_phone(visit, "02-lstm/forget-gate")
    show(figure)
    x, y = spot(figure.field("b_f"), (2 + 12) / 24)
    finger.page.touchscreen.tap(x + 6, y)
    assert figure.values()["b_f"] == 2
    finger.page.touchscreen.tap(*spot(figure.field("b_f"), 0.25))
    assert figure.values()["b_f"] == pytest.approx(-6, abs=0.11)


def test_sideways_a_prompt_is_in_view_with_what_it_asks_for(visit):
    page = visit("02-lstm/whole-cell", width=844, height=390)
    (figure,) = Figure.all_on(page)
    figure.press("Try 1")  # It says to press Play, and to move U_i.
    for part in (".notes .shown", "button.play", "[name=U_i]"):
        expect(figure.root.locator(part)).to_be_visible()
        expect(figure.root.locator(part)).to_be_in_viewport(ratio=1)


def test_a_prompt_brings_its_figure_into_view(visit):
    (figure,), _ = on_a_phone(visit, "02-lstm/whole-cell")
    figure.root.get_by_role("button", name="Try 3").tap()
    for part in (".notes", ".stage"):
        figure.root.page.wait_for_function(
            UNCOVERED, arg=figure.part(part), timeout=20_000
        )
