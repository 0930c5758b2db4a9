"""The explorers that read a reader's text, or show a reader's own model."""

import json
import random
import re

import pandas as pd
import pytest
import torch
from torch import nn

import helpers
from helpers.data.datasets import read_examples
from helpers.data.networks import stored_text_model
from helpers.explorers.applications import (
    explore_bicycles,
    explore_forecast,
    explore_generator,
)
from helpers.explorers.engine.bundle import EXPLORERS, exports_of
from helpers.explorers.engine.standalone import standalone_page
from helpers.tasks.forecasting import Forecasting, forecast
from tools.book.bundles import join_modules
from tools.book.definitions import defined_on
from tools.data.words import split_phrase, split_sentence

from ..support.typed_corpus import as_typed
from .visit import Figure

fit_forecaster = defined_on("07-applications/forecasting").fit_forecaster

sample = defined_on("07-applications/text-generation").sample

MARKUP = "</script><i>a_b</i>&amp;😀"


def figure_on(page):
    (figure,) = Figure.all_on(page)
    return figure


def written(figure):
    figure.drawing()  # waits for the sampling to end
    return figure.root.locator(".written").text_content()


def words_on(figure):
    return figure.root.locator(".card .piece").all_text_contents()


def open_alone(visit, explorer, folder):
    path = folder / "alone.html"
    path.write_text(standalone_page(explorer), encoding="utf-8")
    return figure_on(visit(path.as_uri()))


@pytest.mark.parametrize(
    "name",
    ["text-generation", "inside-a-language-model", "sentiment", "tagging"],
)
def test_typed_text_stays_text_and_the_unknown_is_marked(visit, name):
    figure = figure_on(visit(f"07-applications/{name}"))
    figure.root.locator("textarea").fill(MARKUP)
    passage = figure.root.locator(".passage")
    shown = "".join(passage.locator(".piece").all_text_contents())
    assert shown.startswith(MARKUP)
    assert passage.locator("i, script").count() == 0
    unknown = passage.locator(".unknown").all_text_contents()
    assert "😀" in unknown and "a" not in unknown


def test_too_much_text_is_cut_and_the_result_is_of_what_is_left(visit):
    figure = figure_on(visit("07-applications/sentiment"))
    figure.root.locator("textarea").fill("good " * 60)
    assert "200" in figure.root.locator(".mistake").text_content()
    assert words_on(figure) == ["good"] * 40


def test_the_script_splits_text_as_python_does(visit, tmp_path):
    (words,) = join_modules([EXPLORERS / "js/nets/words.js"], tmp_path)
    rng = random.Random(0)
    parts = [*"aB7 .,:/$'’“—…-_&!\n中É😀", "n't", "'LL", "Mr", "www.", "ΑΣ"]
    texts = ["".join(rng.choices(parts, k=12)) for _ in range(3000)]
    texts += [as_typed(words) for words, _ in read_examples("tagged", "test")]
    found = visit("07-applications/index").evaluate(
        f"""(json) => {{
          const {{ splitPhrase, splitSentence }} = {exports_of(words)};
          return JSON.stringify(JSON.parse(json).map(
            (text) => [splitPhrase(text), splitSentence(text)]));
        }}""",
        json.dumps(texts),
    )
    for text, both in zip(texts, json.loads(found), strict=True):
        assert both == [split_phrase(text), split_sentence(text)], text


def test_each_card_names_its_tags_and_shows_their_chances(visit):
    figure = figure_on(visit("07-applications/tagging"))
    typed, split = "Mr. Lee can’t pay $1,200 or 3.5%.", "Mr. Lee ca n't pay "
    split += "$1,200 or 3.5 % ."
    figure.root.locator("textarea").fill(typed)
    assert words_on(figure) == split.split()
    numbers, data = figure.state()["numbers"], figure.spec["data"]
    names = [data["meanings"][tag] for tag in data["labels"]]
    assert figure.root.locator(".card > span").all_text_contents() == [
        f"{arrow} {names[p.index(max(p))]} {max(p):.0%}"
        for both in zip(numbers["one"], numbers["two"])
        for arrow, p in zip("→↔", both)
    ]
    figure.root.get_by_role("checkbox").check()
    assert words_on(figure) == split.lower().split()


def test_there_is_no_verdict_until_a_word_is_known(visit):
    figure = figure_on(visit("07-applications/sentiment"))
    for typed, verdicts in [
        ("😍😍😍", 0),
        ("blorp, :)", 0),
        ("!!!", 0),
        ("😍 GOOD!!", 2),  # on its card, and in the read-out
    ]:
        figure.root.locator("textarea").fill(typed)
        shown = figure.root.locator(".passage, .readouts").all_inner_texts()
        shown = " ".join(shown)
        assert len(re.findall(r"(pro|con) \d+%", shown)) == verdicts
        assert ("no word that the network knows" in shown) == (not verdicts)
    assert words_on(figure) == ["😍", "good"]


def test_the_tagger_says_when_it_has_only_endings_to_go_by(visit):
    figure = figure_on(visit("07-applications/tagging"))
    for typed, said in [("😍 snurfing.", True), ("the snurfing", False)]:
        figure.root.locator("textarea").fill(typed)
        shown = figure.root.locator(".passage").text_content()
        assert ("only endings and shapes" in shown) == said


@pytest.mark.parametrize("name", ["sentiment", "tagging"])
def test_a_phone_shows_the_text_box_with_its_cards(visit, name):
    figure = figure_on(visit(f"07-applications/{name}", width=390))
    assert figure.root.locator(".figure").bounding_box()["height"] <= 600
    passage = figure.root.locator(".passage")
    for preset in figure.spec["presets"]:
        figure.press(preset["label"])
        assert passage.evaluate("el => el.scrollHeight <= el.clientHeight")
    figure.root.locator("textarea").fill("so " * 60)
    box, last = (
        part.bounding_box()
        for part in (passage, passage.locator(".card").last)
    )
    assert box["y"] < last["y"] < box["y"] + box["height"] - last["height"]


def test_frozen_sampling_writes_what_torch_writes(visit):
    figure = figure_on(visit("07-applications/text-generation"))
    figure.press("Frozen")
    prompt = "\n" + figure.values()["prompt"]
    model = stored_text_model("english")
    assert [written(figure)] == sample(model, prompt, 200, temperature=0)


def test_sampling_lets_other_work_run_between_its_letters(visit):
    figure = figure_on(visit("07-applications/text-generation"))
    lengths = figure.root.locator(".explorer").evaluate(
        """async (el) => {
          const draw = el.querySelector("[name=draw]"), lengths = [];
          draw.value = 2;
          draw.dispatchEvent(new Event("input"));
          while (lengths.at(-1) !== 200) {
            await new Promise((go) => setTimeout(go));
            lengths.push(el.querySelector(".written").children.length);
          }
          return lengths;
        }"""
    )
    assert len(set(lengths)) >= 5


def test_a_readers_language_model_writes_in_the_page(visit, tmp_path):
    page_code = defined_on("07-applications/text-generation")
    model = page_code.new_language_model(
        f"春眠 {MARKUP}\n" * 60, width=5, units=7
    )
    explorer = explore_generator(model, prompt=MARKUP, temperature=0)
    figure = open_alone(visit, explorer, tmp_path)
    assert [written(figure)] == sample(model, f"\n{MARKUP}", 200, 0)


def test_a_readers_forecaster_runs_in_the_page(visit, tmp_path):
    months = pd.date_range("2000-01", periods=200, freq="MS")
    series = pd.Series(torch.arange(200.0).sin().tolist(), months, name=MARKUP)
    problem = Forecasting(series)
    model = fit_forecaster(problem, steps=5)
    explorer = explore_forecast(model, series, origin=3)
    figure = open_alone(visit, explorer, tmp_path)
    wanted = forecast(model, problem, problem.test[3:4])[0].tolist()
    assert figure.state()["numbers"]["lstm"] == pytest.approx(wanted, abs=1e-4)
    assert min(wanted) < 0
    shown = figure.root.locator(".drawing").text_content()
    assert MARKUP in shown and "months from the origin" in shown
    assert "raised to zero" not in shown


def test_no_origin_has_negative_hires_and_the_axes_have_units(visit):
    figure = figure_on(visit("07-applications/forecasting"))
    least = figure.field("origin").evaluate(
        """async (origin) => {
          const el = origin.getRootNode().host.parentElement, least = [];
          for (let k = 0; k <= origin.max; k++) {
            origin.value = k;
            origin.dispatchEvent(new Event("input"));
            await null;
            if (el.explorer.values.origin === k) {
              least.push(Math.min(...el.explorer.numbers.lstm));
            }
          }
          return least;
        }"""
    )
    assert len(least) == 336 and min(least) == 0
    lettering = figure.root.locator("svg text").all_text_contents()
    assert {"hires per hour", "noon", "Sun 25"} <= set(lettering)
    assert "raised to zero" in figure.root.locator(".key").text_content()


def test_a_forecast_stored_with_no_units_or_floor_still_draws(visit, tmp_path):
    explorer = explore_bicycles()
    for key in ("quantity", "steps", "floor"):
        del explorer.spec["data"][key]
    figure = open_alone(visit, explorer, tmp_path)
    lettering = figure.root.locator("svg text").all_text_contents()
    assert {"value", "steps from the origin", "LSTM"} <= set(lettering)
    assert "NaN" not in figure.drawing()


@pytest.mark.filterwarnings("ignore:LSTM with projections")
@pytest.mark.parametrize(
    "kind, options",
    [
        (nn.GRU, dict(hidden_size=1)),
        (nn.LSTM, dict(hidden_size=4, num_layers=2, proj_size=2)),
    ],
)
def test_a_saved_trace_opens_alone(visit, tmp_path, kind, options):
    layer, x = kind(3, **options), torch.randn(3, 3)
    tokens = [MARKUP, '"<!--', "遗忘门"]
    path = tmp_path / "mes portes é.html"
    helpers.save_trace(helpers.trace(layer, x), path, tokens)
    figure = figure_on(visit(path.as_uri(), width=390))
    assert figure.root.locator(".piece").all_text_contents() == tokens
    figure.press("What it says")
    figure.set_all({"part": layer.num_layers - 1})
    wanted = layer(x)[0][:, 0].tolist()
    values = figure.state()["numbers"]["values"]
    assert values == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("cell", [helpers.RNNCell, helpers.SLSTMCell])
def test_every_value_of_another_cell_is_drawn_in_colour(visit, tmp_path, cell):
    trace = helpers.trace(helpers.Recurrent(cell, 3, 2), torch.randn(1, 5, 3))
    path = helpers.save_trace(trace, tmp_path / "cell.html")
    figure = figure_on(visit(path.as_uri()))
    for k, name in enumerate(trace.names):
        figure.set_all({"show": k})
        wanted = trace.gate(name)[0, :, 0].tolist()
        assert figure.state()["numbers"]["values"] == pytest.approx(wanted)
        assert "undefined" not in figure.drawing()
        used = re.findall(r"var\(--(\w+)\)", figure.drawing())
        assert used and set(used) <= set(helpers.COLOURS)


@pytest.mark.parametrize(
    "name, typed, read",
    [
        ("text-generation", '"I don’t--" said "', "“I don't—” said “"),
        ("inside-a-language-model", "I don’t--yet", "I don't—yet"),
    ],
)
def test_marks_are_read_as_the_novels_have_them(visit, name, typed, read):
    figure = figure_on(visit(f"07-applications/{name}"))
    figure.root.locator("textarea").fill(typed)
    wanted = stored_text_model("english").vocabulary.encode(read).tolist()
    assert figure.state()["numbers"]["tokens"] == wanted
    assert figure.root.locator(".unknown").count() == 0
    figure.root.locator("textarea").fill("😍 😍")
    assert "no character that the network knows" in figure.drawing()


def test_any_value_under_a_tint_can_be_read(visit):
    figure = figure_on(visit("07-applications/inside-a-language-model"))
    values = figure.state()["numbers"]["values"]
    shown = figure.root.locator(".picked-value")
    figure.root.locator(".piece").nth(30).click()
    for at in (30, 31):
        number = float(shown.text_content().split()[0].replace("−", "-"))
        assert number == pytest.approx(values[at], abs=0.0051)
        figure.root.locator(".passage").press("ArrowRight")


@pytest.mark.parametrize("typed", ["Hello, how are you?", "我們學習漢語。"])
def test_the_translator_asks_for_simplified_chinese(visit, typed):
    page = visit("10-attention/attention")
    figure = Figure(page.locator("[data-explorer=translator]"))
    assert "sister" in figure.root.locator("text.ticks").all_text_contents()
    figure.field("sentence").fill(typed)
    assert figure.state()["numbers"]["tokens"] == []
    assert "Type a sentence in simplified Chinese." in figure.drawing()


def test_the_speller_marks_the_sounds_that_differ(visit):
    page = visit("10-attention/attention")
    figure = Figure(page.locator("[data-explorer=sounds]"))
    assert figure.root.locator(".differs").count() == 0
    figure.press("A long word")
    assert "G" in figure.root.locator(".differs").all_text_contents()


def test_every_pair_that_is_typed_is_written(visit):
    (figure,) = Figure.all_on(visit("10-attention/matrix-memory"))
    figure.field("pairs").fill("a1 b2 c3 d4 e5")
    assert len(figure.state()["numbers"]["heard"]) == 5
