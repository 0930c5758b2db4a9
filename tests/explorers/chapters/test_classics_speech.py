"""What the explorers of CTC and of spoken digits promise."""

import math
import re
from functools import cache
from itertools import groupby, product

import numpy as np
import pytest
import torch

import helpers
from helpers.data.weights import read_weights
from tools.book.definitions import defined_on

from . import preset, prompt

CTC = defined_on("11-classics/ctc")
SPEECH = defined_on("11-classics/spoken-digits")
ONE_FRAME, WINDOW, ONE_WAY, TWO_WAY = range(4)


def typed(values):
    """The probabilities (frames, symbols), and the label as numbers."""
    letters = re.findall("[a-z]", values["label"].lower())[:4]
    text = values["frames"].lower().replace("–", "-")
    words = re.findall("[a-z-]+", text)[:7] or ["-"]
    symbols = sorted([*dict.fromkeys(["-", *letters, *"".join(words)])][:6])
    odds = [[word.count(s) + 0.1 for s in symbols] for word in words]
    odds = torch.tensor(odds, dtype=torch.float64)
    return odds / odds.sum(1, keepdim=True), tuple(map(symbols.index, letters))


def lattice(values, data):
    y, label = typed(values)
    chances = {
        path: math.prod(row[k] for row, k in zip(y.tolist(), path))
        for path in product(sorted({0, *label}), repeat=len(y))
        if CTC.spell(path) == label
    }
    best = sorted(chances.values(), reverse=True)[:6]
    alpha = CTC.forward_pass(y.log(), CTC.with_blanks(label)).exp()
    return {
        "y": y,
        "alpha": alpha,
        "share": CTC.shares(y.log(), label) if chances else 0 * alpha,
        "p": sum(chances.values()),
        "count": len(chances),
        # Paths that tie may come in any order.
        "paths": lambda paths: (
            [chances[tuple(path)] for path in paths] == pytest.approx(best)
        ),
    }


@preset("lattice", "Many paths")
@prompt("lattice", 1)
def test_a_double_letter_has_fewer_paths(scene):
    assert scene()["count"] == math.comb(6 + 3, 2 * 3) == 84
    assert scene(label="see")["count"] == 28
    assert scene()["share"].sum(axis=1) == pytest.approx(1)


@preset("lattice", "A double letter")
def test_every_path_has_a_blank_inside_the_double_letter(scene):
    assert scene()["share"][:, 4].sum() >= 1
    assert scene(frames="s e e")["count"] == 0


@preset("lattice", "Greedy goes wrong")
@prompt("lattice", 2)
def test_many_paths_beat_the_likeliest_one(scene):
    assert (scene()["y"].argmax(axis=1) == 0).all()
    assert (scene()["count"], round(float(scene()["p"]), 2)) == (6, 0.69)
    nothing = scene(label="")
    assert (nothing["count"], round(float(nothing["p"]), 2)) == (1, 0.21)


@preset("lattice", "Too few frames")
@prompt("lattice", 3)
def test_one_more_frame_makes_one_path(scene):
    assert scene()["count"] == 0
    found = scene(frames=scene.values["frames"] + " s")
    blank, e, s = range(3)
    assert found["count"] == 1 and found["paths"]([[s, e, blank, e, s]])
    assert max(found["y"][2, blank], found["y"][3, e]) < 0.05


@cache
def listener(rival):
    model = SPEECH.rivals[rival]().requires_grad_(False)
    model.load_state_dict(
        read_weights(helpers.load_stored("listeners"), rival)
    )
    return model


def recordings(values):
    chosen = []
    for k, digit in enumerate(re.findall("[0-9]", values["digits"])[:5]):
        own = [each for each in SPEECH.test if each[1] == int(digit)]
        chosen.append(own[(int(values["take"]) - 1 + k) % 4])
    return chosen


def spikes(values, data):
    x, lengths, _ = SPEECH.join([recordings(values)])
    heard = math.ceil(int(lengths) * values["heard"] / 100)
    given = x[:, :heard], torch.tensor([heard])
    y = [listener(rival)(*given)[0].exp() for rival in SPEECH.rivals]
    return {"y": torch.stack(y)}


spikes.tolerance = 1e-4


def written(y):
    return "".join(str(k) for k, _ in groupby(y.argmax(axis=1)) if k != 10)


@preset("spikes", "Four digits")
@prompt("spikes", 1)
def test_each_lstm_has_its_own_place_for_a_short_spike(scene):
    places = {ONE_WAY: [], TWO_WAY: []}
    for take, k in product(scene.notches("take"), places):
        y, words = scene(take=take)["y"][k], scene.values | {"take": take}
        assert len(written(y)) == len(scene.values["digits"])
        speaking = y.argmax(axis=1) != 10
        assert speaking.mean() < 0.25
        starts = np.flatnonzero(np.diff(speaking, prepend=0) == 1)
        sizes = np.array([len(x) for x, _ in recordings(words)])
        places[k] += [*1 + (starts - sizes.cumsum()) / sizes]
    assert 0.3 < np.median(places[ONE_WAY]) < 0.6
    assert 0.7 < np.median(places[TWO_WAY]) < 1.1


@preset("spikes", "Cut short")
@prompt("spikes", 2)
def test_only_two_networks_never_change_their_minds(scene):
    whole, changes = scene(heard=100)["y"], []
    for heard in scene.notches("heard"):
        y = scene(heard=heard)["y"]
        gaps = abs(y - whole[:, : y.shape[1]])
        changes.append(gaps.max(axis=(1, 2)))
        assert gaps[WINDOW, :-10].max(initial=0) < 1e-4
    most = np.max(changes, axis=0)
    assert most[[ONE_FRAME, ONE_WAY]].max() < 1e-4
    assert most[[WINDOW, TWO_WAY]].min() > 0.5


@preset("spikes", "The same digit")
@prompt("spikes", 3)
def test_one_frame_cannot_count_the_sevens(scene):
    found = [scene(take=take)["y"] for take in scene.notches("take")]
    assert {written(y[k]) for y in found for k in (ONE_WAY, TWO_WAY)} == {
        "777"
    }
    assert written(found[0][ONE_FRAME]) == "77"
    last_word = found[0][ONE_FRAME][-15:]  # its 12 frames, and the pause
    assert written(last_word) == ""
