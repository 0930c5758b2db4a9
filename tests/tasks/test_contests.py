"""The sweep, on trials whose best setting is known."""

import math

import pytest
import torch

from helpers import Contest, contest, load_contest


def bowl(rival, lr):
    """Least at the rate that is the rival's name. The test is misleading."""
    distance = abs(math.log10(lr / float(rival)))
    return {"validation": distance, "test": -distance}


def given(better="higher", **seeds):
    runs = {
        rival: {1.0: [{"validation": s, "test": s} for s in scores]}
        for rival, scores in seeds.items()
    }
    return Contest(runs, better)


def test_each_rival_gets_its_own_best_by_validation():
    found = contest(bowl, ["0.003", "0.03"], better="lower")
    assert [found.best(rival) for rival in found.runs] == [0.003, 0.03]
    assert list(found.sweep("0.03")) == [0.001, 0.003, 0.01, 0.03, 0.1]


@pytest.mark.parametrize(
    "rival, tried",
    [
        ("0.3", "0.001 to 1"),
        ("0.1", "0.001 to 0.3"),
        ("0.0001", "3e-05 to 0.1"),
    ],
)
def test_the_grid_widens_until_the_best_is_inside(rival, tried):
    found = contest(bowl, [rival], better="lower")
    assert found.best(rival) == float(rival) and not found.on_edge(rival)
    assert found.table().endswith(f" {tried}")


def test_a_best_that_stays_on_the_edge_is_named():
    found = contest(bowl, ["1000"], better="lower", widen=2)
    assert found.best("1000") == 1 and "1 (edge)" in repr(found)


def test_a_flat_score_takes_the_middle_and_does_not_widen():
    flat = {"validation": 1, "test": 1}
    found = contest(lambda *_: flat, ["a"], better="higher")
    assert found.best("a") == 0.01 and len(found.sweep("a")) == 5


def test_every_trial_starts_from_its_own_seed():
    def draw(rival, lr):
        return {"validation": 0, "test": torch.rand(())}

    found = contest(draw, ["a", "b"], better="higher", seeds=[7, 8])
    wanted = [
        torch.rand((), generator=torch.Generator().manual_seed(seed)).item()
        for seed in (7, 8)
    ]
    for rival in "ab":
        assert all(s.tolist() == wanted for s in found.sweep(rival).values())


@pytest.mark.parametrize("better", ["higher", "lower"])
@pytest.mark.parametrize("diverged", [math.nan, math.inf])
def test_a_setting_that_diverges_is_never_chosen(better, diverged):
    def trial(rival, lr):
        return {"validation": 1 if lr == 0.03 else diverged, "test": 0}

    assert contest(trial, ["a"], better=better).best("a") == 0.03


@pytest.mark.parametrize(
    "a, b, wins",
    [
        ([5, 6, 7], [1, 2, 3], True),
        ([3, 9, 9], [1, 2, 3], False),  # one seed only draws
        ([3.1, 3.2, 6], [0, 2.9, 3], False),  # a clean sweep, but a small gap
        ([1, 1, 1], [1, 1, 1], False),
        ([1, 2, 3], [0, 0, math.nan], True),
        ([9, 9, math.nan], [1, 2, 3], False),
    ],
)
def test_a_win_needs_a_gap_wider_than_the_spread(a, b, wins):
    higher = given(a=a, b=b)
    lower = given("lower", a=[-s for s in a], b=[-s for s in b])
    for found in (higher, lower):
        assert found.beats("a", "b") is wins and not found.beats("b", "a")
        assert found.ties("a", "b") is found.ties("b", "a") is (not wins)


@pytest.mark.parametrize(
    "change, message",
    [
        ({"better": "max"}, "better must be one of"),
        ({"rivals": "0.01"}, "list of names"),
        ({"rivals": []}, "number of rivals"),
        ({"seeds": [1, 1]}, "different seeds"),
        ({"grid": (0.002, 0.1)}, "1 or 3 times a power of ten"),
        ({"grid": (0, 0.1)}, "1 or 3 times a power of ten"),
        ({"grid": (0.1, 0.001)}, "factor of 10"),
        ({"trial": lambda *_: 0.9}, "a trial must return"),
        ({"trial": lambda *_: {"test": 1}}, "a trial must return"),
    ],
)
def test_bad_arguments_are_named(change, message):
    arguments = {"trial": bowl, "rivals": ["0.01"], "better": "lower"}
    with pytest.raises(ValueError, match=message):
        contest(**arguments | change)


def test_unknown_names_are_refused():
    found = given(a=[1, 2])
    for call, word in [
        (lambda: found.scores("b"), "rival"),
        (lambda: found.scores("a", "loss"), "name"),
        (lambda: found.scores("a", at=0.5), "at"),
        (lambda: load_contest("nothing"), "name"),
    ]:
        with pytest.raises(ValueError, match=f"{word} must be one of"):
            call()
