"""Chapter 7: the forecaster, the four networks that read text, and a trace."""

import base64
import re
from functools import cache

import numpy as np
import pytest
import torch
from torch import nn

import helpers
from helpers.data.datasets import load_austen, load_bicycles
from helpers.data.networks import stored_model, stored_text_model
from helpers.nets.vocabulary import UNKNOWN
from helpers.tasks.forecasting import Forecasting
from helpers.tasks.forecasting import forecast as run_forecast
from helpers.tasks.labelling import encode
from tools.book import notebooks
from tools.book.definitions import defined_on
from tools.data.words import (
    as_in_austen,
    curl_quotes,
    split_phrase,
    split_sentence,
)

from ...support.stored_explorers import SPECS, specs_in
from . import preset, prompt

sample = defined_on("07-applications/text-generation").sample

stored = cache(stored_text_model)


def in_single_precision(reference):
    reference.tolerance = 1e-4
    return reference


def read(model, tokens):
    return helpers.trace(model.layer, model.embed(tokens)[None])


@in_single_precision
def generator(values, data):
    model = stored("english")
    prompt = curl_quotes(as_in_austen(values["prompt"]))
    tokens = model.vocabulary.encode("\n" + prompt)
    scores = model(tokens[None])[0, -1].double()
    scores[:2] = -torch.inf
    chances = (scores / max(values["temperature"], 1e-9)).softmax(dim=0)
    return {"tokens": tokens[1:], "next": chances}


@in_single_precision
def inside(values, data):
    model = stored("english")
    tokens = model.vocabulary.encode("\n" + as_in_austen(values["text"]))
    gate = read(model, tokens).gate(values["show"])
    return {"tokens": tokens[1:], "values": gate[0, 1:, int(values["unit"])]}


@in_single_precision
def sentiment(values, data):
    model, words = stored("sentiment"), split_phrase(values["phrase"])
    if not words:
        return {"tokens": [], "judged": [], "pro": [], "gates": []}
    prefixes = [words[: k + 1] for k in range(len(words))]
    verdicts = model(encode(model, prefixes)).softmax(dim=1)
    tokens = model.vocabulary.encode(words)
    known = [
        word[0].isalnum() and word in model.vocabulary.numbers
        for word in words
    ]
    return {
        "tokens": tokens,
        "judged": [any(known[: k + 1]) for k in range(len(words))],
        "pro": verdicts[:, model.labels.index("pro")],
        "gates": read(model, tokens).gate(values["gate"])[0].mean(dim=1),
    }


@in_single_precision
def tagger(values, data):
    words = split_sentence(values["sentence"])
    if values["lower"]:
        words = [word.lower() for word in words]
    if not words:
        return {"tokens": [], "one": [], "two": []}
    found = {}
    for key in ("one", "two"):
        model = stored("taggers", f"{key}-way")
        tokens = encode(model, [words])
        found |= {"tokens": tokens[0], key: model(tokens)[0].softmax(dim=1)}
    return found


@in_single_precision
def forecast(values, data):
    series = load_bicycles()
    now = data["offset"] + data["first"] + int(values["origin"])
    horizon, model = int(values["horizon"]), stored_model("forecaster", "LSTM")
    found = run_forecast(
        model.double(), Forecasting(series), torch.tensor([now])
    )
    last_week = series.ffill().shift(168).iloc[now + 1 : now + 1 + horizon]
    return {"lstm": found[0, :horizon].clamp(min=0), "cycle": last_week}


@in_single_precision
def trace(values, data):
    """One page traces the stored tagger on its tokens. The other's network
    is trained as it runs, so what the page was given stands in for it."""
    if data["tables"] != SPECS["trace"]["data"]["tables"]:
        table = data["tables"][values["part"]][values["show"]]
        rows = np.frombuffer(base64.b64decode(table["entries"]), "<f4")
        row = rows.reshape(-1, table["units"])[:, int(values["row"])]
        return {"unit": values["row"], "values": row}
    model = stored("taggers", "two-way")
    x = model.embed(encode(model, [data["tokens"]])).sum(dim=2)
    direction = int(values["part"].endswith("backwards"))
    gate = helpers.trace(model.layer, x).gate(values["show"], 0, direction)
    return {"unit": values["row"], "values": gate[0, :, int(values["row"])]}


def day_ahead(scene, origin):
    """The time at an origin, and the three lines that start there."""
    start = scene.data["first"] + origin + 1
    actual = np.array(scene.data["known"][start : start + 24])
    return (
        scene.data["times"][scene.data["first"] + origin],
        scene(origin=origin),
        actual,
    )


def has_rush_hours(day):
    """For 24 values from midnight: 08:00 and 17:00 are busier than noon."""
    return min(day[8], day[17]) > 1.25 * day[12]


@preset("forecast", "A working day")
def test_the_network_foresees_two_rush_hours(scene):
    time, numbers, actual = day_ahead(scene, scene.values["origin"])
    assert time.startswith("Wed") and time.endswith("04:00")
    assert has_rush_hours(np.roll(actual, 5))
    assert has_rush_hours(np.roll(numbers["lstm"], 5))


@prompt("forecast", 1)
def test_from_wednesday_to_friday_last_week_often_wins(scene):
    first = scene.values["origin"]
    days = [day_ahead(scene, o) for o in range(first, first + 66, 3)]
    assert days[0][0].startswith("Wed 14 Nov")
    assert days[-1][0].startswith("Fri")
    ours, theirs = (
        np.array([np.linalg.norm(n[k] - a) for _, n, a in days])
        for k in ("lstm", "cycle")
    )
    assert (theirs < ours).mean() > 1 / 3
    assert ours.mean() > 0.9 * theirs.mean()


@prompt("forecast", 2)
@preset("forecast", "The weekend")
def test_the_weekly_hand_tells_that_saturday_is_next(scene):
    origin = scene.values["origin"]
    time, numbers, actual = day_ahead(scene, origin)
    assert time.startswith("Fri") and time.endswith("23:00")
    assert all(
        has_rush_hours(day_ahead(scene, origin - k)[2]) for k in (24, 48)
    )
    assert not has_rush_hours(actual) and not has_rush_hours(numbers["lstm"])

    problem = Forecasting(load_bicycles())
    now = torch.tensor([scene.data["offset"] + scene.data["first"] + origin])
    x = problem.inputs(now)
    x[..., -2:] = problem.inputs(now - 48)[..., -2:]  # Wednesday's hand
    level, spread = problem.scale(now)
    fooled = level + spread * stored_model("forecaster", "LSTM")(x.float())
    assert has_rush_hours(fooled[0])


@prompt("forecast", 3)
@preset("forecast", "Thanksgiving")
def test_the_evening_rush_is_given_up_after_a_quiet_morning(scene):
    origin = scene.values["origin"]
    time, numbers, actual = day_ahead(scene, origin)
    assert time == "Wed 21 Nov 2012, 23:00"
    assert has_rush_hours(numbers["lstm"]) and not has_rush_hours(actual)
    later = np.roll(scene(origin=origin + 10)["lstm"], 10)
    assert later[17] < 1.25 * later[12]
    assert later[17] < 0.75 * numbers["lstm"][17]


def continuations(scene, temperature, count):
    torch.manual_seed(0)
    opening = "\n" + scene.values["prompt"]
    return sample(stored("english"), opening, 200, temperature, count)


@pytest.fixture(scope="module")
def misspelt():
    """The share of sampled words that are not in the novels."""
    known = set(re.findall("[a-z]+", load_austen().lower()))

    def share(scene, temperature):
        texts = continuations(scene, temperature, 30)
        words = [
            w for t in texts for w in re.findall("[a-z]+", t.lower())[:-1]
        ]
        return np.mean([word not in known for word in words])

    return share


@preset("generator", "Fluent")
def test_fluent_text_is_well_spelt_and_differs_by_draw(scene, misspelt):
    temperature = scene.values["temperature"]
    assert misspelt(scene, temperature) < 0.05
    assert len(set(continuations(scene, temperature, 5))) == 5


@prompt("generator", 2)
@preset("generator", "Frozen")
def test_frozen_text_goes_round_a_loop_that_can_be_seen(scene):
    assert scene()["next"].max() == 1
    (text,) = continuations(scene, scene.values["temperature"], 1)
    assert re.search(r"(.{15,})\1", text)


@preset("generator", "Feverish")
def test_feverish_spelling_melts(scene, misspelt):
    assert misspelt(scene, scene.values["temperature"]) > 1 / 3


@prompt("generator", 3)
def test_spelling_goes_by_degrees(scene, misspelt):
    start, warm, one, hot = (
        misspelt(scene, temperature)
        for temperature in (scene.values["temperature"], 0.7, 1, 1.6)
    )
    assert start < warm < 0.05
    assert one == pytest.approx(0.1, abs=0.05)
    assert 1 / 3 < hot < 1 / 2


@preset("generator", "Mid-word")
def test_inside_a_familiar_word_there_is_little_to_decide(scene):
    assert scene.values["prompt"].endswith("acknowl")
    assert scene()["next"][stored("english").labels.index("e")] > 0.95


@prompt("generator", 1)
def test_the_start_of_a_word_is_the_least_certain(scene):
    word, bits = "disappointment", []
    for k in range(len(word)):
        p = scene(prompt=scene.values["prompt"] + word[:k])["next"]
        bits.append(-(p[p > 0] @ np.log2(p[p > 0])))
    assert np.argmax(bits) == 0 and bits[0] > 3
    assert max(bits[len("disap") :]) < 1 and bits[-1] < 0.1


def speaking(text):
    """True from an opening mark up to the closing one."""
    return np.cumsum([(c == "“") - (c == "”") for c in text]) > 0


def first_letters(text, mark):
    """Where the first word after each such mark begins."""
    return [found.end() for found in re.finditer(f"{mark} ?", text)]


@preset("inside", "The quote cell")
def test_the_quote_cell_falls_in_speech_and_returns_to_zero(scene):
    text, c = scene.values["text"], scene()["values"]
    assert stored("english").layer.hidden_size == 192
    inside = speaking(text)
    assert np.median(c[inside]) < -2
    assert np.abs(c[first_letters(text, "”")]).max() < 0.1
    assert np.abs(np.median(c[~inside])) < 0.2


@prompt("inside", 1)
def test_an_unclosed_quotation_fades_but_lasts_to_the_next_mark(scene):
    whole = scene.values["text"]
    text, cut = whole.replace("”", "", 1), whole.index("”")
    c = scene(text=text)["values"]
    (cleared,) = first_letters(text, "”")
    assert c[cut:cleared].max() / c[cut] == pytest.approx(1 / 3, abs=0.07)
    assert c[cut] < -2 and abs(c[cleared]) < 0.1
    f = scene(text=text, show="forget")["values"]
    assert f[cut:cleared].min() > 0.5 and f[cleared] < 0.1


@prompt("inside", 2)
@preset("inside", "Its forget gate")
def test_the_gates_work_at_the_first_letter_after_a_mark(scene):
    text = scene.values["text"]
    f, i = scene()["values"], scene(show="input")["values"]
    assert np.flatnonzero(f < 0.1).tolist() == first_letters(text, "”")
    assert (f > 0.8).mean() > 0.9
    starts = np.array(first_letters(text, "“"))
    assert i[starts].min() > 0.8 and i[starts - 1].max() < 0.1
    assert ((i > 0.5) & speaking(text)).sum() > len(starts)  # it tops up


def follows_speech(text, c):
    return abs(np.corrcoef(speaking(text), np.tanh(c))[0, 1]) > 0.5


@preset("inside", "A typical unit")
def test_most_units_keep_nothing_for_long_and_ignore_speech(scene):
    text, model = scene.values["text"], stored("english")
    traced = read(model, model.vocabulary.encode("\n" + text))
    f, c = (traced.gate(name)[0, 1:].T for name in ("forget", "cell"))
    half_lives = np.log(0.5) / f.log().mean(dim=1)
    alike = [
        half_life < 5 and not follows_speech(text, row.numpy())
        for half_life, row in zip(half_lives, c)
    ]
    assert alike[scene.values["unit"]] and np.mean(alike) > 0.5


@prompt("inside", 3)
def test_none_of_the_next_twenty_units_follows_the_quotations(scene):
    text, first = scene.values["text"], scene.values["unit"]
    assert first == 100 and follows_speech(text, scene(unit=137)["values"])
    for unit in range(first, first + 21):
        assert not follows_speech(text, scene(unit=unit)["values"]), unit


@preset("inside", "Straight quotes")
def test_a_straight_mark_does_nothing_but_the_words_do(scene):
    text, numbers = scene.values["text"], scene()
    marks = [k for k, character in enumerate(text) if character == '"']
    assert np.flatnonzero(numbers["tokens"] == UNKNOWN).tolist() == marks
    c = numbers["values"]
    assert all(abs(c[k + 1] - c[k - 1]) < 0.3 for k in marks)
    assert c[marks[1]] < -1 and c[marks[3]] < -1


@prompt("sentiment", 1)
@preset("sentiment", "Not good")
def test_the_verdict_turns_at_not(scene):
    words, pro = split_phrase(scene.values["phrase"]), scene()["pro"]
    at = words.index("not")
    assert words[at + 1 :] == ["good"]
    assert pro[at - 1] > 0.5 and pro[at:].max() < 0.05


@preset("sentiment", "Good")
def test_without_not_it_is_praise(scene):
    denied = scene.spec["presets"][0]["values"]["phrase"]
    assert scene.values["phrase"] == denied.replace("not ", "")
    assert scene()["pro"][-1] > 0.9


@prompt("sentiment", 2)
def test_not_is_let_in_and_the_next_word_is_not(scene):
    assert scene.values == {"phrase": "not good", "gate": "input"}
    at, after = scene()["gates"]
    assert at > 0.5 > after and at > 2 * after


@prompt("sentiment", 3)
@preset("sentiment", "Not bad")
def test_negated_blame_is_taken_for_blame(scene):
    assert scene.values["phrase"].endswith("not bad")
    others = ["not heavy", "not expensive", "no problems"]
    for phrase in [scene.values["phrase"], *others]:
        assert scene(phrase=phrase)["pro"][-1] < 0.5


@preset("sentiment", "A turn")
def test_a_complaint_after_praise_ends_in_doubt(scene):
    pro = scene()["pro"]
    assert pro[split_phrase(scene.values["phrase"]).index("but")] > 0.95
    assert 0.4 < pro[-1] < 0.6


def tags(scene, **moves):
    """The one-way network's tags, and the two-way network's."""
    numbers, labels = scene(**moves), scene.data["labels"]
    return [
        [labels[k] for k in numbers[way].argmax(axis=1)]
        for way in ("one", "two")
    ]


def places(scene, *wanted):
    words = split_sentence(scene.values["sentence"])
    return [k for k, word in enumerate(words) if word in wanted]


@preset("tagger", "Needs the future")
def test_only_two_ways_tell_one_that_from_the_other(scene):
    (one, two), where = tags(scene), places(scene, "that")
    assert [one[k] for k in where] == ["IN", "IN"]
    assert [two[k] for k in where] == ["IN", "DT"]


@prompt("tagger", 1)
def test_only_the_two_way_network_changes_its_mind(scene):
    start, (at,) = scene.values["sentence"], places(scene, "that")
    typed = [tags(scene, sentence=start + e) for e in ("", " he", " man")]
    assert [one[at] for one, _ in typed] == ["IN", "IN", "IN"]
    assert [two[at] for _, two in typed] == ["IN", "IN", "DT"]


@preset("tagger", "Needs the past")
def test_what_comes_before_tells_the_two_reports_apart(scene):
    one, _ = tags(scene)
    assert [one[k] for k in places(scene, "report")] == ["VB", "NN"]


@prompt("tagger", 3)
@preset("tagger", "Names")
def test_unknown_names_are_found_by_their_capitals(scene):
    where = places(scene, "Mei", "Lisbon", "Osaka")
    assert scene()["tokens"][where, 0].tolist() == [UNKNOWN] * 3
    for kept, lost in zip(tags(scene), tags(scene, lower=True)):
        assert all(kept[k] == "NNP" != lost[k] for k in where)


@prompt("tagger", 2)
@preset("tagger", "Nonsense")
def test_endings_tag_three_of_four_words_that_do_not_exist(scene):
    tokens = scene()["tokens"]
    where = np.flatnonzero(tokens[:, 0] == UNKNOWN)
    assert (tokens[where, 1] != UNKNOWN).all()
    for tagged in tags(scene):
        assert [tagged[k] for k in where] == ["NN", "NNS", "VBG", "RB"]


@prompt("trace", 1)
@preset("trace", "What it keeps")
def test_only_one_row_of_the_forget_gate_is_filled(scene):
    assert scene.values["show"] == "forget"
    filled = [
        (part, row)
        for part in scene.data["parts"]
        for row in scene.data["units"]
        if scene(part=part, row=row)["values"].min() > 0.5
    ]
    assert filled == [("layer 0, forwards", 23)]


@prompt("trace", 2)
def test_the_backward_values_are_in_the_order_of_the_words(scene):
    """Reading backwards, the last words owe nothing to the first."""
    whole = scene()["values"]
    scene.data = scene.data | {"tokens": scene.data["tokens"][5:]}
    assert scene()["values"] == pytest.approx(whole[5:], abs=1e-5)


@prompt("trace", 3)
def test_only_the_cell_state_leaves_the_range(scene):
    assert np.abs(scene()["values"]).max() > 1.25
    assert np.abs(scene(show="hidden")["values"]).max() < 1


@preset("trace", "What it says")
def test_the_hidden_state_is_the_layers_output(scene):
    model = stored("taggers", "two-way")
    x = model.embed(encode(model, [scene.data["tokens"]])).sum(dim=2)
    output = model.layer(x)[0][0, :, scene.values["row"]].numpy()
    assert scene()["values"] == pytest.approx(output, abs=1e-5)


@pytest.mark.parametrize(
    "kind, options, count",
    [
        (nn.GRU, dict(hidden_size=1), 1),
        (nn.GRU, dict(hidden_size=3, bidirectional=True), 2),
        (nn.LSTM, dict(hidden_size=1, num_layers=2), 2),
        (nn.LSTM, dict(hidden_size=1, bidirectional=True), 3),
    ],
)
def test_a_readers_own_layer_gets_the_prompts_that_fit(kind, options, count):
    path = notebooks.ROOT / "book/07-applications/your-own-model.ipynb"
    (cell,) = filter(specs_in, notebooks.read(path)["cells"])
    traced = helpers.trace(kind(2, **options), torch.randn(3, 2))
    names = dict(helpers=helpers, traced=traced, words=["a", "b", "c"])
    exec(notebooks.source_of(cell), names)
    assert len(names["explorer"].spec["prompts"]) == count
