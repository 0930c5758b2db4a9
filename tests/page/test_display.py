"""check, setup and the plot helpers."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import torch

import helpers


def test_check_prints_its_verdict_and_does_not_raise(capsys):
    helpers.check("one", torch.tensor(1) < 2)
    helpers.check("two", np.float64(3) < 2)
    assert capsys.readouterr().out == "✓ one\n✗ DOES NOT HOLD: two\n"


@pytest.mark.parametrize("verdict", [0.3, [False, False], torch.ones(2) > 0])
def test_check_refuses_what_is_merely_truthy(verdict):
    with pytest.raises(ValueError, match="single True or False"):
        helpers.check("a claim", verdict)


@pytest.mark.parametrize(
    "gpu, setting, wanted",
    [(True, "", "cuda"), (False, "", "cpu"), (True, "cpu", "cpu")],
)
def test_device_is_cuda_when_present(monkeypatch, gpu, setting, wanted):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: gpu)
    monkeypatch.setenv("BOOK_DEVICE", setting)
    assert helpers.setup().type == wanted


@pytest.mark.parametrize(
    "name, value, message",
    [
        ("BOOK_DEVICE", "cuda", "finds no GPU"),
        ("BOOK_DEVICE", "gpu", "one of 'cpu', 'cuda'"),
        ("BOOK_SEED", "x", "BOOK_SEED must be"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, message):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setenv(name, value)
    with pytest.raises((ValueError, RuntimeError), match=message):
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
