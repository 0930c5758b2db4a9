"""Tokens, the text model, its stored form, and the shipped corpora."""

import math
import re

import numpy as np
import pytest
import torch
from torch.testing import assert_close

from helpers.data import datasets
from helpers.data.networks import stored_text_model
from helpers.nets.text_model import TextModel
from helpers.nets.vocabulary import UNKNOWN, Vocabulary
from helpers.tasks import labelling, language
from helpers.tasks.labelling import clues
from tools.book.definitions import defined_on
from tools.data.words import split_words
from tools.remake.weights import write_text_model

page = defined_on("07-applications/text-generation")
sample = page.sample


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_words_and_their_clues():
    words = split_words("Don’t say 'café_2'!😀")
    assert words == ["Don't", "say", "'", "café", "_", "2", "'", "!", "😀"]
    assert clues("McCoy1999") == ["mccoy1999", "…999", "#AaAa"]


@pytest.mark.parametrize("readout", ["last", "mean", "every"])
def test_training_unpacked_gives_the_packed_gradients(readout):
    model = TextModel(Vocabulary("abc"), ["x", "y"], 3, 4, readout).double()
    tokens = torch.tensor([[2, 4, 3, 3], [3, 2, 0, 0], [4, 0, 0, 0]])

    def gradients(training):
        scores = model.train(training)(tokens)
        real = scores[tokens > 0] if readout == "every" else scores
        return torch.autograd.grad(real.sin().sum(), [*model.parameters()])

    assert_close(gradients(True), gradients(False))


def test_rare_and_reserved_tokens_are_unknown():
    vocabulary = Vocabulary.commonest("aaabbc", 10)
    assert vocabulary.encode(["b", "a", "c", ""]).tolist() == [3, 2, 1, 1]


@pytest.mark.parametrize(
    "readout, both", [("last", False), ("mean", True), ("every", True)]
)
def test_padding_changes_no_score(readout, both):
    model = TextModel(Vocabulary("abc"), "xy", 4, 5, readout, both, 0.5, 0.5)
    short, long = list("ab"), list("cab?a")
    alone = model.eval()(labelling.encode(model, [short]))[0]
    padded = model(labelling.encode(model, [short, long]))[0]
    assert_close(padded[:2], alone)


def test_a_stored_model_is_within_half_a_step_of_rounding(
    tmp_path, monkeypatch
):
    model = TextModel(Vocabulary("a\n😀"), "xy", 4, 5, "mean", True)
    np.savez(tmp_path / "study.npz", **write_text_model("model", model))
    monkeypatch.setattr(datasets, "STORED", tmp_path)
    loaded = stored_text_model("study")
    assert loaded.vocabulary.tokens == model.vocabulary.tokens
    assert (loaded.labels, loaded.readout) == (["x", "y"], "mean")
    for ours, theirs in zip(loaded.parameters(), model.parameters()):
        assert (ours - theirs).abs().max() <= theirs.abs().max() / 253


def fixed_odds(*chances):
    model = page.new_language_model("ab" * 500, 2, 2).requires_grad_(False)
    model.head.weight.zero_()
    model.head.bias.copy_(torch.tensor(chances).log())
    return model


def test_bits_are_those_of_the_odds():
    model = fixed_odds(1 / 8, 1 / 8, 1 / 2, 1 / 4)
    found = language.bits_per_character(model, "a" + "ab?" * 1000)
    assert found == pytest.approx((1 + 2 + 3) / 3)


@pytest.mark.parametrize("heat, share", [(1, 2 / 3), (0.5, 4 / 5), (0, 1)])
def test_sampling_follows_the_odds_at_a_temperature(heat, share):
    model = fixed_odds(0.3, 0.4, 0.2, 0.1)
    text = "".join(sample(model, "😀", 50, heat, count=100))
    assert set(text) <= set("ab")
    assert text.count("a") / 5000 == pytest.approx(share, abs=0.03)


def test_a_language_model_learns_a_cycle():
    text = "abcab " * 200
    model = page.new_language_model(text, 16, 64)
    assert page.fit_language(model, text, 300, 20)[-1] < math.log(1.2)
    assert sample(model, "abcab a", 8, 0) == ["bcab abc"]


@pytest.mark.parametrize("text", ["", "too short", "a" * 5000])
def test_unusable_text_is_named(text):
    with pytest.raises(ValueError, match="at least 900 characters to train"):
        page.new_language_model(text, 16, 64)


def test_naive_bayes_on_an_example_worked_by_hand():
    texts = ["c b c", "c c s", "c m", "t j c"]
    examples = [(t.split(), "no" if "t" in t else "yes") for t in texts]
    # 3/4 (3/7)^k (1/14)^2 against 1/4 (2/9)^(k + 2): "yes" from k = 2.
    asked = [["c"] * k + ["t", "j", "unseen"] for k in (1, 2, 3)]
    assert labelling.naive_bayes(examples, asked) == ["no", "yes", "yes"]


def test_accuracy_counts_words_when_they_are_tagged():
    examples = [(["a", "b", "c"], ["X", "Y", "Z"]), (["d"], ["X"])]
    assert labelling.accuracy([["X", "Y", "Z"], ["Y"]], examples) == 3 / 4


def test_a_string_is_not_taken_for_a_list_of_words():
    model = TextModel(Vocabulary("ab"), "xy", 2, 2, "last")
    assert labelling.encode(model, [["z"]]).item() == UNKNOWN
    with pytest.raises(ValueError, match="lists of words"):
        labelling.label(model, ["not split"])


@pytest.mark.parametrize(
    "name, names",
    [
        ("newsgroups", "train test"),
        ("phrases", "text"),
        ("tagged", "train validation test"),
    ],
)
def test_no_text_is_in_two_parts(name, names):
    parts = [datasets.read_examples(name, part) for part in names.split()]
    texts = [tuple(words) for part in parts for words, _ in part]
    assert len(set(texts)) == len(texts) > 3000


def test_the_texts_are_as_described():
    poems = datasets.read_text("quatrains").splitlines()
    assert all(re.fullmatch(r"(\w{7}，\w{7}。){2}", poem) for poem in poems)
    austen = datasets.load_austen()
    assert "\nIt is a truth universally acknowledged, that a single" in austen
    assert '"' not in austen and austen.count("“") > 5000


def test_the_stored_weights_are_under_6_mb():
    assert sum(p.stat().st_size for p in datasets.STORED.iterdir()) < 6e6


def test_strings_are_not_taken_for_lists_of_words():
    plain, split = [("not good", "con")], [(["not", "good"], "con")]
    for call in [
        lambda: labelling.naive_bayes(plain, [["good"]]),
        lambda: labelling.naive_bayes(split, ["good"]),
        lambda: labelling.new_classifier(plain, 10, width=2, units=2),
    ]:
        with pytest.raises(ValueError, match=r"list of words.*split\(\)"):
            call()
