"""A challenge is unsolved at every preset, and notices a solution."""

import pytest
from playwright.sync_api import expect

from helpers.explorers.engine.unit import OPEN, SHUT, weights

from ..explorers.chapters import reference_for
from .visit import Figure

# page: (a solution, a change to it that just misses)
ANSWERS = {
    # sigmoid(7)^100 = 0.913, sigmoid(7 - 12) = 0.007, sigmoid(7 - 11) = 0.018
    "02-lstm/forget-gate": ({"b_f": 7, "W_f": 12}, {"W_f": 11}),
    "02-lstm/whole-cell": (
        weights(f=OPEN, i=(-12, 0, -6), g=(0, 0, 5)),
        {"b_f": 3},
    ),
    # h = tanh(3h) holds at 0.99, and h = tanh(1.2h) at only 0.66
    "03-gru/whole-cell": (weights(r=OPEN, z=SHUT, g=(8, 3, 0)), {"U_g": 1.2}),
    # the shortest span is 2 + (span - 2) / 64
    "08-training/initialization": ({"bias": 0, "span": 190}, {"span": 200}),
}


def solved(figure):
    return "Solved" in figure.root.locator(".challenge").text_content()


def unsolved_figure(page):
    (figure,) = Figure.all_on(page)
    for preset in figure.spec["presets"]:
        figure.press(preset["label"])
        assert not solved(figure), preset["label"]
    return figure


@pytest.mark.parametrize("name", ANSWERS)
def test_a_solution_is_noticed_and_a_near_miss_is_not(visit, name):
    figure = unsolved_figure(visit(name))
    solution, slip = ANSWERS[name]
    figure.set_all(solution)
    assert solved(figure)
    figure.set_all(slip)
    assert not solved(figure)


def test_the_verdict_can_be_watched_beside_the_controls(visit):
    (figure,) = Figure.all_on(visit("02-lstm/forget-gate", 1366, 650))
    # sigmoid(7.4)^100 = 0.9407, and sigmoid(7.4 - 12) = 0.00995
    figure.set_all({"b_f": 7.4, "W_f": 12})
    figure.press("Challenge")
    caption = figure.root.locator(".notes .shown")
    expect(caption).to_contain_text("Solved: keeps 94.0%, leaves 0.9%")
    for part in (caption, figure.field("b_f")):
        expect(part).to_be_in_viewport(ratio=1)
    figure.set_all({"W_f": 11})
    expect(caption).to_contain_text("Not yet")


def test_the_inputs_on_show_have_no_say(visit):
    figure = unsolved_figure(visit("02-lstm/whole-cell"))
    figure.set_all({"inputs": "0"} | weights(i=SHUT))  # counts none of none
    assert not solved(figure)
    figure.set_all(ANSWERS["02-lstm/whole-cell"][0] | {"inputs": "0.5 -0.5"})
    assert solved(figure)
    figure.field("inputs").fill("0,0,-1")
    assert "Not yet" in figure.root.locator(".challenge").text_content()
    figure.field("inputs").fill("0 0 -1")
    assert solved(figure)


@pytest.mark.parametrize(
    "name, near_miss",
    [
        # It fails on a leading -1.
        ("03-gru/whole-cell", weights(z=(-12, -12, -3), g=(8, 6, 0.5))),
        # sigmoid(-4.4) drips in at each 0: 0.06 in five steps, 0.24 in twenty.
        (
            "02-lstm/whole-cell",
            weights(f=OPEN, i=(-12, 0, -4.4), g=(0, 0, 5)),
        ),
    ],
)
def test_what_works_only_on_easy_inputs_is_not_a_solution(
    visit, name, near_miss
):
    (figure,) = Figure.all_on(visit(name))
    figure.set_all(near_miss)
    assert not solved(figure)


def test_the_gradient_survives_only_at_some_weights(visit):
    figure = unsolved_figure(visit("01-long-range/vanishing-gradients"))
    figure.set_all(
        {"length": 10, "drive": 0, "matrix": 0}
    )  # these have no say
    reference, verdicts = reference_for("gradient-decay"), []
    for scale in range(100, 180, 5):
        figure.set_all({"scale": scale / 100})
        values = figure.values() | {"length": 100}
        powers = [
            reference(values | {"drive": drive}, figure.spec["data"])["powers"]
            for drive in (0.5, 0.6)
        ]
        verdicts.append(solved(figure))
        assert verdicts[-1] == all(abs(each[99]) <= 1 for each in powers)
    assert any(verdicts) and not verdicts[0]
