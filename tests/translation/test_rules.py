"""Each rule for a translation refuses what it is meant to."""

import pytest
from babel.messages.catalog import Message

from tools.translation.rules import faults, page_faults

ENGLISH = (
    "**Note.** At $f = 1$, [the forget gate](gate.ipynb) of `nn.LSTM` keeps "
    "90% for {0} of 1.5 million steps, from −2."
)
CHINESE = (
    "**注意**。当 $f = 1$ 时，`nn.LSTM` 的[遗忘门](gate.ipynb)从 −2 起，"
    "在 150 万步中有 {0} 步保留 90%。"
)


def test_a_faithful_translation_passes_in_any_order():
    assert faults(ENGLISH, CHINESE) == []


@pytest.mark.parametrize(
    "old, new, fault",
    [
        ("f = 1", "f = 0", "lacks $f = 1$"),
        ("90%", "9%", "lacks 90%"),
        ("90%", "90", "lacks 90%"),
        ("−2", "2", "lacks −2"),
        ("150 万", "15 万", "lacks 1,500,000"),
        ("nn.LSTM", "nn.GRU", "lacks `nn.LSTM`"),
        ("gate.ipynb", "cell.ipynb", "lacks (gate.ipynb)"),
        ("[遗忘门]", "遗忘门]", "lacks <a href"),
        ("{0}", "{1}", "lacks {0}"),
        ("**注意**。", "**注意。**", "lacks <strong>"),
        ("遗忘门", "忘记门", "is 遗忘门 in the glossary"),
        ("起，", "起,", "wants full-width punctuation"),
        ("在 150", "在150", "wants a space"),
        ("当 $", "当$", "wants a space"),
        ("起，", "起， ", "wants no space"),
    ],
)
def test_a_slip_is_named(old, new, fault):
    assert fault in " ".join(faults(ENGLISH, CHINESE.replace(old, new)))


def test_a_dates_month_is_a_number():
    assert faults("On 29 October 2012", "2012 年 10 月 29 日") == []
    assert faults("On 29 October 2012", "2012 年 11 月 29 日") != []


def test_a_page_keeps_to_a_term_and_gives_its_english_where_it_is_taught():
    def on(page, chinese):
        entry = Message("A half-life, a half-life and a half-life.", chinese)
        return list(page_faults(page, [entry]))

    assert on("03-gru/index", "半衰期") == []
    assert on("03-gru/index", "半寿期") != []
    assert on("02-lstm/forget-gate", "*半衰期*（half-life）") == []
    assert on("02-lstm/forget-gate", "*半衰期*") != []
