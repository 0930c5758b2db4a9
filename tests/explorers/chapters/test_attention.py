"""Chapter 10. The references are the torch networks and searches."""

import math
import re
import unicodedata
from functools import cache

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from helpers.data.networks import stored_decoder
from helpers.data.pairs import load_pronunciations
from helpers.nets.search import greedy
from tools.book.definitions import defined_on

from . import preset, prompt
from .test_applications import in_single_precision

join_english = defined_on("10-attention/attention").join_english
align = defined_on("10-attention/attention").align

beam_search = defined_on("10-attention/decoding").beam_search
scorer = defined_on("10-attention/decoding").scorer

stored = cache(stored_decoder)


def spelt(word):
    return "".join(word.lower().split())


@torch.no_grad()
def written(model, source, limit):
    """The greedy output and its alignment. Unknown tokens alone give none."""
    if not (source > 1).any():
        return {"tokens": [], "weights": []}
    tokens = greedy(model, source[None], limit)
    if not hasattr(model, "look"):
        return {"tokens": tokens[0]}
    return {
        "tokens": tokens[0],
        "weights": align(model, source[None], tokens)[0],
    }


@in_single_precision
def beam(values, data):
    model = stored("speller", "bidirectional")
    source = model.reads.encode(spelt(values["word"])[:8])
    width, penalty = int(values["width"]), values["penalty"]
    if not (source > 1).any():
        return {"source": source, "best": [], "rounds": []}
    scores, rounds, before = scorer(model, source), [], [((), 0.0)]
    for limit in range(1, int(values["t"]) + 1):
        if all(y[-1:] == (model.stop,) for y, _ in before):
            break
        found = []
        for parent, (y, so_far) in enumerate(before):
            if y[-1:] == (model.stop,):
                found.append((y, so_far, parent))
                continue
            for token, more in enumerate(scores([y])[0].tolist()):
                found.append(((*y, token), so_far + more, parent))
        found.sort(key=lambda each: -each[1] / len(each[0]) ** penalty)
        rounds.append([[k, y[-1], p] for y, p, k in found[: width + 1]])
        before = beam_search(scores, model.stop, width, penalty, limit)
    return {"source": source, "best": before[0][0], "rounds": rounds}


@in_single_precision
def sounds(values, data):
    plain = stored("speller", "bidirectional")
    source = plain.reads.encode(spelt(values["word"])[:20])
    return {
        "source": source,
        "plain": written(plain, source, 22)["tokens"],
    } | written(stored("speller", "attention"), source, 22)


@in_single_precision
def translator(values, data):
    model = stored("translator", "attention")
    sentence = unicodedata.normalize("NFKC", values["sentence"])
    read = "".join(sentence.split())[:20]
    source = model.reads.encode(read)
    known = sum(
        unicodedata.name(character, "").startswith("CJK UNIFIED")
        for character in read
        if character in model.reads.numbers
    )
    chinese = 2 * known > sum(map(str.isalpha, read))
    return {"source": source} | written(
        model, source if chinese else source[:0], 20
    )


def queries(values, data):
    def arrows(*degrees):
        angles = torch.tensor(degrees).double().deg2rad()
        return torch.stack([angles.cos(), angles.sin()], dim=1)

    q = values["length"] * arrows(values["angle"])
    k = arrows(*(values[f"k_{j}"] for j in range(1, 6)))
    lags = values["t"] - torch.arange(1, 6).double()
    mask = -values["slope"] * lags.abs()
    if values["causal"]:
        mask[lags < 0] = -math.inf
    weights = F.scaled_dot_product_attention(
        q, k, torch.eye(5).double(), mask[None]
    )
    return {"matches": k @ q[0] / 2**0.5, "weights": weights[0]}


def pairs_in(values):
    words = values["pairs"].lower().replace(",", " ").split()
    pairs = [word for word in words if re.fullmatch("[a-z][0-9]", word)]
    return pairs[: int(values["t"])]


def matrix_memory(values, data):
    D = int(values["D"])
    keys = {
        letter: np.array(vector[:D]) / np.linalg.norm(vector[:D])
        for letter, vector in data["vectors"].items()
    }
    C = np.zeros((10, D))
    for letter, digit in pairs_in(values):
        k = keys[letter]
        keep = np.eye(D) - values["delta"] * np.outer(k, k)
        C = values["f"] * C @ keep + np.outer(np.eye(10)[int(digit)], k)
    return {
        "C": C,
        "answer": C @ keys[values["read"]],
        "heard": [C @ keys[letter] for letter in dict(pairs_in(values))],
    }


def step_size(values, data):
    x, at = np.array(data["signal"]), int(values["mark"]) - 1
    step = np.logaddexp(0, values["b"] + values["W"] * np.eye(len(x))[at])
    f, clock = np.exp(-values["rate"] * step), step.cumsum()
    shares = np.tril(np.exp(-values["rate"] * abs(clock[:, None] - clock))) * (
        1 - f
    )
    return {"step": step, "f": f, "h": shares @ x, "share": shares[-1, at]}


def said(tokens):
    model = stored("speller", "attention")
    return " ".join(model.writes.tokens[n] for n in tokens if n != model.stop)


@cache
def dictionary():
    parts = load_pronunciations()
    return {"".join(x): " ".join(y) for part in parts for x, y in part}


def chance(numbers):
    return math.exp(numbers["rounds"][-1, 0, 2])


@preset("beam", "Greedy goes wrong")
def test_greedy_search_takes_the_wrong_second_sound(scene):
    assert said(scene()["best"]) == "B EH F AO R" != dictionary()["before"]
    assert round(chance(scene()), 2) == 0.14


@preset("beam", "A second chance")
@prompt("beam", 1)
def test_the_runner_up_overtakes_in_round_four(scene):
    assert said(scene(t=2)["best"]) == "B EH"
    assert said(scene(t=3)["best"]) == "B EH F"
    assert said(scene(t=4)["best"]) == "B IH F AO"
    assert said(scene(t=10)["best"]) == dictionary()["before"]
    assert round(chance(scene(t=10)), 2) == 0.3


@preset("beam", "Stops too soon")
@prompt("beam", 2)
def test_the_least_penalty_rescues_the_longer_answer(scene):
    assert said(scene()["best"]) == "Y ER Z"
    first, second = np.exp(scene()["rounds"][-1, :2, 2])
    assert second > 0.9 * first
    mended = scene(penalty=scene.notches("penalty")[1])["best"]
    assert said(mended) == "Y IH R Z" == dictionary()["years"]


@preset("beam", "No doubt")
def test_one_path_has_nearly_everything(scene):
    assert chance(scene()) > 0.9


@preset("sounds", "A short word")
def test_both_networks_manage_a_short_word(scene):
    right = dictionary()[scene.values["word"]]
    assert said(scene()["plain"]) == said(scene()["tokens"]) == right


@preset("sounds", "A long word")
def test_one_vector_muddles_the_end(scene):
    right, plain = dictionary()["straightforward"], said(scene()["plain"])
    assert said(scene()["tokens"]) == right
    assert plain == right.replace("W", "G") != right


@preset("sounds", "No such word")
def test_an_invented_word_is_sounded_out(scene):
    assert scene.values["word"] not in dictionary()
    for each in ("plain", "tokens"):
        assert re.fullmatch("F L .. M B ER EY SH AH N", said(scene()[each]))


@prompt("sounds", 1)
def test_two_sounds_look_at_one_letter(scene):
    assert said(scene()["tokens"]) == "B AA K S"
    assert list(scene()["weights"][2:4].argmax(axis=1)) == [2, 2]


@prompt("sounds", 2)
def test_one_vector_manages_the_same_letters_in_a_shorter_word(scene):
    right = dictionary()[scene.values["word"]]
    assert said(scene()["tokens"]) == right != said(scene()["plain"])
    for word in ("standing", "withstanding"):
        assert said(scene(word=word)["plain"]) == dictionary()[word]


@preset("queries", "Which city?")
@prompt("queries", 2)
def test_equal_keys_tie_for_any_query(scene):
    assert scene()["weights"] == pytest.approx([0.5, 0, 0.5, 0, 0], abs=0.01)
    for angle in scene.notches("angle"):
        paris, _, rome, *_ = scene(angle=angle)["weights"]
        assert paris == pytest.approx(rome)


@preset("queries", "The latest city")
def test_two_steps_of_the_slope_are_twentyfold(scene):
    paris, _, rome, *_ = scene()["weights"]
    assert round(rome / paris) == 20 and rome > 0.9


@preset("queries", "What weather?")
@prompt("queries", 1)
def test_the_length_says_how_firmly(scene):
    assert scene()["weights"].argmax() == 1
    assert scene(length=0)["weights"] == pytest.approx([0.25] * 4 + [0])
    assert scene(length=12)["weights"][1] > 0.99


@preset("queries", "Peeking")
def test_the_future_is_read_without_the_mask(scene):
    assert scene()["weights"][4] > 0.3
    assert scene(causal=True)["weights"][4] == 0


@prompt("queries", 3)
def test_a_slope_favours_whatever_is_recent(scene):
    assert scene()["weights"][2] > scene()["weights"][0]
    assert scene(length=0)["weights"].argmax() == 3


def recalled(scene, **moves):
    """For each letter, whether it reads back its latest digit."""
    wanted = dict(pairs_in(scene.values | moves)).values()
    return scene(**moves)["heard"].argmax(axis=1) == [*map(int, wanted)]


@preset("matrix-memory", "Three pairs")
def test_each_pair_fills_its_digits_row(scene):
    assert list(np.flatnonzero(scene()["C"].any(axis=1))) == [1, 3, 4]
    assert recalled(scene).all()


@prompt("matrix-memory", 1)
def test_mistakes_begin_at_the_ninth_pair(scene):
    first = next(t for t in range(1, 27) if not recalled(scene, t=t).all())
    assert first == 9
    assert recalled(scene, t=26).sum() == 26 - 8


@preset("matrix-memory", "Full")
@prompt("matrix-memory", 2)
def test_wider_keys_cure_it_by_degrees(scene):
    narrow, middle, wide = (recalled(scene, D=D).sum() for D in (8, 16, 32))
    assert scene.values["read"] == "b" and scene()["answer"].argmax() != 1
    assert narrow < middle < wide == 25


@preset("matrix-memory", "Overwrite")
@prompt("matrix-memory", 3)
def test_a_forget_gate_overwrites_everything_a_little(scene):
    assert scene()["answer"][[3, 7]] == pytest.approx([1, 1])
    assert all(recalled(scene, f=f)[0] for f in scene.notches("f")[:-1])
    assert scene(f=0.5, read="b")["answer"][1] == pytest.approx(0.25)


@preset("matrix-memory", "Delta rule")
def test_the_delta_rule_leaves_only_the_new_digit(scene):
    assert scene()["answer"] == pytest.approx(np.eye(10)[7])


def passed(scene, wave):
    """The share of one of the signal's two waves that is in the state."""
    t = np.arange(1, 61)
    waves = [f(w * t) for w in (1 / 7, 1.7) for f in (np.sin, np.cos)]
    fit = np.linalg.lstsq(np.transpose(waves), scene()["h"])[0]
    return np.hypot(*fit.reshape(2, 2)[wave]) / (0.6, 0.35)[wave]


@preset("step-size", "Small steps")
def test_small_steps_follow_the_slow_wave_alone(scene):
    assert passed(scene, 0) > 0.7 and passed(scene, 1) < 0.2


@preset("step-size", "Large steps")
def test_large_steps_follow_every_sample(scene):
    assert scene()["h"] == pytest.approx(scene.data["signal"], abs=0.02)


@preset("step-size", "Selective")
def test_a_selective_step_keeps_the_marked_sample(scene):
    assert scene()["share"] > 0.95


@prompt("step-size", 1)
def test_no_fixed_step_picks_out_the_mark(scene):
    assert max(scene(b=b)["share"] for b in scene.notches("b")) < 0.01


@prompt("step-size", 2)
def test_the_weight_closes_the_gate_at_the_mark(scene):
    f = scene(W=12)["f"]
    assert f[11] < 0.02 and np.delete(f, 11).min() > 0.999


@prompt("step-size", 3)
def test_only_the_product_matters(scene):
    usual, doubled = scene(), scene(rate=2, b=-2.25)
    assert round(usual["f"][0], 2) == round(doubled["f"][0], 2) == 0.82
    assert doubled["step"] == pytest.approx(usual["step"] / 2, rel=0.01)


def english(numbers):
    tokens = stored("translator", "attention").writes.tokens
    return join_english([tokens[n] for n in numbers["tokens"][:-1]])


@preset("translator", "In step")
def test_the_alignment_runs_from_left_to_right(scene):
    assert english(scene()) == "my sister likes drinking coffee."
    assert (np.diff(scene()["weights"][:5].argmax(axis=1)) > 0).all()


@preset("translator", "Word order")
@prompt("translator", 1)
def test_it_leaps_to_the_end_and_works_backwards(scene):
    assert english(scene()) == "i read books in the library yesterday."
    rows = scene()["weights"][[0, 1, 2, 5, 6]].argmax(axis=1)
    assert "".join(scene.values["sentence"][j] for j in rows) == "我看书图昨"


@preset("translator", "Cats")
@prompt("translator", 2)
def test_the_number_reaches_the_noun(scene):
    for number, words in [("三", "three cats"), ("一", "a cat")]:
        numbers = scene(sentence=f"我有{number}只猫。")
        assert english(numbers) == f"i have {words}."
        assert numbers["weights"][3].argmax() == 4


@preset("translator", "A failure")
def test_it_fails_fluently(scene):
    assert english(scene()) == "god has memory."
    assert scene()["weights"][0].argmax() == 0
