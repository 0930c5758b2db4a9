"""The playground really trains, and only while it is asked to and seen."""

import numpy as np
import pytest
from playwright.sync_api import expect

from ..support.races import finish, recipes_of
from .test_tools import copied_link
from .visit import STRAYS, Figure

PAGE = "04-comparison/playground"
PHONE = {"width": 390, "height": 700, "has_touch": True, "is_mobile": True}


def race_on(page):
    (figure,) = Figure.all_on(page)
    return figure


def updates(figure):
    return figure.state()["numbers"]["updates"]


def wait_for_update(figure, count):
    reached = f"el => el.explorer.numbers.updates[1] >= {count}"
    figure.root.page.wait_for_function(reached, arg=figure.part())


def play_to_the_end(figure):
    figure.press("Play")
    wait_for_update(figure, 1)
    expect(figure.root.locator(".play")).to_have_text("Play", timeout=90_000)


def assert_stands_still(figure):
    expect(figure.root.locator(".play")).to_have_text("Play", timeout=30_000)
    figure.root.page.wait_for_timeout(300)
    before = updates(figure)[1]
    figure.root.page.wait_for_timeout(700)
    assert updates(figure)[1] - before <= 5  # those already under way


def test_a_race_on_a_phone_is_the_same_from_its_link(visit):
    figure = race_on(visit(PAGE, **PHONE))
    figure.root.get_by_role("button", name="The RNN wins").tap()
    figure.set_all({"seed": 7})
    height = figure.part().bounding_box()["height"]
    play_to_the_end(figure)
    assert figure.part().bounding_box()["height"] == pytest.approx(
        height, abs=1
    )
    assert figure.part(".explorer").evaluate(STRAYS) == []
    ends = finish(recipes_of(figure.values()))
    assert updates(figure) == [len(runner["losses"]) for runner in ends]
    assert figure.root.get_by_text("✓ learned").count() == 2
    other = race_on(visit(copied_link(figure)))
    play_to_the_end(other)
    assert other.state() == figure.state()


def test_step_pause_restart_and_the_example(visit):
    figure = race_on(visit(PAGE))
    opening = figure.drawing()
    figure.press("Step")
    wait_for_update(figure, 5)
    assert updates(figure) == [5, 5] and len(figure.root.page.workers) == 1
    before = figure.state()["numbers"]
    figure.root.locator(".pad").click(position={"x": 2, "y": 9})
    assert figure.values()["first"] == 1 and updates(figure) == [5, 5]
    assert not np.allclose(
        figure.state()["numbers"]["gates_B"], before["gates_B"]
    )
    figure.press("Reset")
    assert figure.drawing() == opening
    figure.press("Play")
    wait_for_update(figure, 15)
    figure.press("Pause")
    assert_stands_still(figure)
    figure.press("Restart")
    assert figure.drawing() == opening


@pytest.mark.parametrize("leave", ["scrollTo(0, 1e5)", "el.remove()"])
def test_it_stops_when_it_is_out_of_sight(visit, leave):
    figure = race_on(visit(PAGE))
    button, whole = figure.part(".play"), figure.part()
    figure.press("Play")
    wait_for_update(figure, 5)
    whole.evaluate(f"el => {leave}")
    stopped = "button => button.textContent === 'Play'"
    figure.root.page.wait_for_function(stopped, arg=button)
    assert updates(figure)[0] < 1000


def test_a_run_that_diverges_says_so(visit):
    figure = race_on(visit(PAGE, **PHONE))
    figure.press("Try 4")
    figure.press("Step")
    expect(figure.root.get_by_text("diverged at update 2")).to_be_visible()
    dots = figure.root.locator(".chart").first.locator("[d$=h0]")
    assert dots.count() == 2  # where each model's loss has got to
    expect(figure.root.get_by_text("✗", exact=True)).to_be_visible()
    assert "NaN" not in figure.drawing() and "Inf" not in figure.drawing()
    expect(figure.root.get_by_text("B rose to")).to_be_visible()
    assert updates(figure)[1] == 5
    assert figure.part(".explorer").evaluate(STRAYS) == []


def test_a_prompt_with_the_same_settings_keeps_what_was_trained(visit):
    figure = race_on(visit(PAGE))
    figure.press("Step")
    wait_for_update(figure, 5)
    figure.press("Try 2")
    assert updates(figure) == [5, 5]


def test_the_dot_that_is_held_follows_past_the_other(visit):
    figure = race_on(visit(PAGE))
    first, second = figure.root.locator(".knob").all()
    first.scroll_into_view_if_needed()
    start, end = first.bounding_box(), second.bounding_box()
    mouse = figure.root.page.mouse
    mouse.move(start["x"] + 5, start["y"] + 5)
    mouse.down()
    mouse.move(end["x"] + 60, end["y"] + 5, steps=8)
    mouse.up()
    assert figure.values()["first"] > figure.values()["second"] == 70
