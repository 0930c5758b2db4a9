import pytest
import torch

from helpers import accuracy, random_batch


def test_a_batch_keeps_rows_together_and_draws_them_evenly():
    x, y = random_batch(4000, torch.arange(8).view(4, 2), torch.arange(4))
    assert torch.equal(x[:, 0], 2 * y)
    assert ((y.bincount() - 1000).abs() < 4 * 750**0.5).all()


def test_accuracy_counts_steps_and_leaves_out_padding():
    scores = torch.eye(3)[torch.tensor([[0, 1, 2], [2, 2, 0]])]
    y = torch.tensor([[0, 1, 1], [2, -100, -100]])
    assert accuracy(scores, y) == 3 / 4


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda x: random_batch(2, x, x[1:]), r"got \[4, 3\]"),
        (lambda x: random_batch(2, x[:0]), "at least 1"),
        (lambda x: random_batch(2), r"got \[\]"),
        (lambda x: random_batch(0, x), "size must be"),
        (lambda x: accuracy(x, x[:, :1]), r"\(4, 3\) and \(4, 1\)"),
        (lambda x: accuracy(x, x[:, 0] - 100), "no label"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(torch.zeros(4, 3))
