"""Typed text is split as the training text was. The corpora are the judge."""

import re
from collections import Counter

import pytest

from helpers.data.datasets import load_phrases, read_examples
from helpers.explorers.applications import explore_tagger
from tools.data import recipes as data_recipes
from tools.data.words import split_phrase, split_sentence

from ..support.typed_corpus import as_typed

# The corpus leaves "cannot", "No." and "I." whole, and tags all 54 of them in
# its training part as nouns. Typed text is split there on purpose.
MISTAKEN = re.compile(
    r"\b[Cc]an(?=not\b)|(?<!\S)(?:No(?=\.(?! ?\d))|I(?=\.(?!\S)))"
)


@pytest.mark.parametrize(
    "typed, wanted",
    [
        (
            "Mr. Lee can’t pay $1,200 or 3.5%.",
            "Mr. Lee ca n't pay $1,200 or 3.5 % .",
        ),
        ("I'd've WON'T, cannot", "I 'd 've WO N'T , can not"),
        ("So do I.", "So do I ."),
        ("No. He left No. 4.", "No . He left No. 4 ."),
        ("the Joneses' dog's o'clock", "the Joneses ' dog 's o'clock"),
        ("J. Lee (U.S.), at 9:30 a.m.", "J. Lee ( U.S. ) , at 9:30 a.m."),
        ("well-known 12-hour and/or", "well-known 12 - hour and / or"),
        ("“Wait…” she—‘no’--[sic]", "\" Wait ... \" she -- ' no ' -- [ sic ]"),
        ("AT&T, 14th, 2008-11-09.", "AT&T , 14th , 2008-11-09 ."),
        ("See www.apa.org. I...", "See www.apa.org . I ..."),
        (" \n", ""),
    ],
)
def test_sentences_are_split_in_the_corpus_style(typed, wanted):
    assert split_sentence(typed) == wanted.split()


def test_the_held_out_corpus_is_recovered_from_its_typed_form():
    """The rule was drawn from the training part. The corpus is of two minds
    about hyphens and curly apostrophes, so no rule could recover it all."""
    plain = str.maketrans("‘’“”–", "''\"\"-") | {0x2014: "--", 0x2026: "..."}
    same, settled, found, total = [], [], 0, 0
    for words, _ in read_examples("tagged", "test"):
        wanted = " ".join(words).translate(plain)
        wanted = MISTAKEN.sub(r"\g<0> ", wanted).split()
        split = split_sentence(as_typed(words))
        same.append(split == wanted)
        if not {"-", "’"} & set(words):
            settled.append(split == wanted)
        found += (Counter(split) & Counter(wanted)).total()
        total += len(wanted)
    assert found / total > 0.98
    assert sum(same) / len(same) > 0.9
    assert sum(settled) / len(settled) > 0.98


def test_phrases_are_split_as_the_recipe_splits_them(tmp_path, monkeypatch):
    typed = ["Not BAD!!!", "It’s 3.5x... ok. !", "Why?.", "wow! (É_2)", "!."]
    for side, phrases in {"Pros": typed, "Cons": []}.items():
        text = "\n".join(f"<{side}>{phrase}</{side}>" for phrase in phrases)
        (tmp_path / f"Integrated{side}.txt").write_text(text, encoding="utf-8")
    monkeypatch.setattr(data_recipes, "nltk_corpus", lambda *_: tmp_path)
    made = data_recipes.phrases(tmp_path)["text"].tobytes().decode()
    split = filter(None, map(split_phrase, typed))
    assert set(made.splitlines()) == {f"pro\t{' '.join(w)}" for w in split}


def test_every_shipped_phrase_is_recovered():
    for words, _ in load_phrases()[2]:
        assert split_phrase(" ".join(words).title() + "!") == words


def test_every_tag_has_a_plain_name_of_its_own():
    data = explore_tagger().spec["data"]
    names = [data["meanings"][tag] for tag in data["labels"]]
    assert len(set(names)) == len(names)
    assert all(name.islower() and len(name) <= 14 for name in names)
