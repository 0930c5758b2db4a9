import copy
import math

import pytest
import torch
from torch import nn
from torch.testing import assert_close

import helpers


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_forget_bias_sums_to_the_target_everywhere_and_nothing_else_moves(
    kind,
):
    layer = kind(3, 4, num_layers=2, bidirectional=True)
    before = copy.deepcopy(layer.state_dict())
    helpers.init_forget_bias(layer, 2.5)
    after = layer.state_dict()
    keep = slice(4, 8)  # second in PyTorch's (i, f, g, o) and (r, z, n)
    for suffix in ["l0", "l0_reverse", "l1", "l1_reverse"]:
        total = after[f"bias_ih_{suffix}"] + after[f"bias_hh_{suffix}"]
        assert total[keep].tolist() == [2.5] * 4
    for name, value in before.items():
        if name.startswith("bias"):
            value[keep] = after[name][keep]
        assert torch.equal(value, after[name])


@pytest.mark.parametrize(
    "make, gate", [(helpers.LSTMCell, "f"), (helpers.GRUCell, "z")]
)
def test_forget_bias_sets_the_resting_gate_of_the_books_cells(make, gate):
    cell = make(2, 3)
    helpers.init_forget_bias(cell, math.log(9))
    assert_close(cell(torch.zeros(1, 2))[gate], torch.full((1, 3), 0.9))


def test_chrono_spreads_the_spans_and_couples_the_input_gate():
    layer = nn.LSTM(1, 500)
    helpers.init_chrono(layer, 100)
    values = helpers.from_torch(layer)(torch.zeros(1, 1))
    spans = 1 / (1 - values["f"])
    assert 2 <= spans.min() < 5 and 97 < spans.max() <= 100.01
    assert_close(values["f"] + values["i"], torch.ones(1, 500))


@pytest.mark.parametrize(
    "layer, message",
    [
        (nn.LSTM(1, 1, bias=False), "no biases"),
        (nn.RNN(1, 1), "LSTM or a GRU"),
    ],
)
def test_a_layer_with_nothing_to_set_is_refused(layer, message):
    with pytest.raises(ValueError, match=message):
        helpers.init_forget_bias(layer, 1)
