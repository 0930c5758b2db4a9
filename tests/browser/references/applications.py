"""These run the stored models themselves, not the weights in the page."""

from functools import cache

import torch

import helpers
from helpers.datasets import load_bicycles
from helpers.forecasting import Forecasting
from helpers.forecasting import forecast as run_forecast
from helpers.labelling import encode
from helpers.stored_models import stored_model
from helpers.text_model import stored_text_model
from tools.words import as_in_austen, curl_quotes, split_phrase, split_sentence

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
    """The book's page traces the two-way tagger on its tokens."""
    model = stored("taggers", "two-way")
    x = model.embed(encode(model, [data["tokens"]])).sum(dim=2)
    direction = int(values["part"].endswith("backwards"))
    gate = helpers.trace(model.layer, x).gate(values["show"], 0, direction)
    return {"unit": values["row"], "values": gate[0, :, int(values["row"])]}
