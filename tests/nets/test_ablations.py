"""Each ablation against PyTorch's LSTM, rigged to lack the same part."""

import pytest
import torch
from torch import nn
from torch.testing import assert_close

import helpers


def case(**options):
    torch.manual_seed(0)
    cell = helpers.AblatedLSTMCell(3, 4, **options).double()
    x, state = torch.randn(2, 3).double(), torch.randn(2, 2, 4).double()
    return cell.requires_grad_(False), x, tuple(state)


def built_in(cell, shrink_candidate=1):
    """A gate that the cell lacks is held open, or mirrors f if coupled."""
    theirs = nn.LSTMCell(3, 4).double().requires_grad_(False)
    for parameter in theirs.parameters():
        parameter.zero_()
    targets = [theirs.weight_ih, theirs.weight_hh, theirs.bias_ih]
    for target, source in zip(targets, [cell.W, cell.U, cell.b]):
        for name, block in zip("ifgo", target.chunk(4)):
            if name in cell.blocks:
                scale = shrink_candidate if name == "g" else 1
                block.copy_(scale * source[cell.rows(name)])
            elif name == "i" and cell.coupled:
                block.copy_(-source[cell.rows("f")])
            elif block.ndim == 1:
                block.fill_(100)
    return theirs


@pytest.mark.parametrize(
    "options, blocks",
    [
        ({}, 4),
        ({"without": "forget gate"}, 3),
        ({"without": "input gate"}, 3),
        ({"without": "output gate"}, 3),
        ({"without": ["forget gate", "output gate"]}, 2),
        ({"coupled": True}, 3),
        ({"coupled": True, "without": "output gate"}, 2),
    ],
)
def test_removed_and_coupled_gates(options, blocks):
    cell, x, state = case(**options)
    new = cell(x, state)
    assert_close((new["h"], new["c"]), built_in(cell)(x, state))
    assert helpers.count_parameters(cell) == blocks * 4 * (3 + 4 + 1)


def test_without_the_candidates_tanh():
    """tanh(k a) / k tends to a, so scale the candidate and the cell by k."""
    cell, x, (h, c) = case(without="candidate tanh")
    _, small = built_in(cell, shrink_candidate=1e-6)(x, (h, 1e-6 * c))
    assert_close(cell(x, (h, c))["c"], small / 1e-6)


def test_without_the_outputs_tanh():
    cell, x, state = case(without="output tanh")
    h, c = built_in(cell)(x, state)
    assert_close(cell(x, state)["h"], h / c.tanh() * c)


def test_bad_choices_are_named():
    with pytest.raises(ValueError, match="'forget gate', 'input gate'"):
        case(without="forget")
    with pytest.raises(ValueError, match="coupled=True needs both"):
        case(without="input gate", coupled=True)
