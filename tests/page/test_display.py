"""check, setup and the plot helpers."""

from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
import torch

import helpers
from helpers.page import plots
from tools.book.site.figures import inline


def test_check_prints_its_verdict_and_does_not_raise(capsys):
    helpers.check("one", torch.tensor(1) < 2)
    helpers.check("two", np.float64(3) < 2)
    assert capsys.readouterr().out == "✓ one\n✗ DOES NOT HOLD: two\n"


@pytest.mark.parametrize("verdict", [0.3, [False, False], torch.ones(2) > 0])
def test_check_refuses_what_is_merely_truthy(verdict):
    with pytest.raises(ValueError, match="single True or False"):
        helpers.check("a claim", verdict)


def test_a_wrong_seed_is_named(monkeypatch):
    monkeypatch.setenv("BOOK_SEED", "x")
    with pytest.raises(ValueError, match="BOOK_SEED must be"):
        helpers.setup()


def test_labels_of_lines_that_end_together_do_not_overlap():
    helpers.setup()
    figure, ax = plt.subplots()
    for name in "abc":
        ax.plot([0, 1], label=name)
    helpers.label_lines(ax)
    boxes = sorted(tuple(t.get_window_extent().intervaly) for t in ax.texts)
    plt.close(figure)
    assert len(boxes) == 3
    assert all(low[1] <= high[0] for low, high in zip(boxes, boxes[1:]))


def test_a_label_pushed_aside_is_tied_to_its_line():
    helpers.setup()
    figure, ax = plt.subplots()
    for name, end in {"a": 0.5, "b": 0.51, "alone": 0.1}.items():
        ax.plot([0, end], label=name)
    ax.set_ylim(0, 1)
    limits = ax.get_xlim()
    helpers.label_lines(ax)
    (tie,) = ax.get_lines()[3:]
    (label,) = (text for text in ax.texts if text.get_text() == "b")
    plt.close(figure)
    assert tie.get_ydata() == pytest.approx([0.51, label.get_position()[1]])
    assert tie.get_color() == label.get_color() and ax.get_xlim() == limits


def test_a_table_keeps_a_readers_text_as_text():
    made = helpers.table(["label", "share"], [["<b>&", "50%"]])
    assert made.split() == ["label", "share", "<b>&", "50%"]
    assert "<td>&lt;b&gt;&amp;</td>" in made._repr_html_()


def test_a_contest_is_displayed_as_a_table():
    shown = helpers.load_contest("peephole")._repr_html_()
    assert "<th>Best rate</th>" in shown and "<td>diagonal</td>" in shown


def test_a_label_with_maths_reads_in_order_on_the_page(monkeypatch):
    shown = []
    monkeypatch.setattr(plots, "display", lambda data, **_: shown.append(data))
    helpers.setup()
    figure, ax = plt.subplots()
    ax.set(xlabel="the largest $n_t$ so far")
    helpers.show_figure(figure, "A caption.", alt="Empty axes.")
    svg = ElementTree.fromstring(inline(shown[0]["image/svg+xml"], "", "a"))
    labels = ["".join(text.itertext()) for text in svg.iter("text")]
    assert "the largest nt so far" in [" ".join(x.split()) for x in labels]
