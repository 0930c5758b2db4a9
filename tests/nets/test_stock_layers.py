"""The fixes of chapter 8, on stock layers of every configuration."""

import copy
import itertools

import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_sequence
from torch.testing import assert_close

import helpers

pytestmark = pytest.mark.filterwarnings("ignore:LSTM with projections")
H = 40
KINDS = [(nn.RNN, {}), (nn.GRU, {}), (nn.LSTM, {})]
KINDS += [(nn.LSTM, {"proj_size": 20})]


@pytest.fixture(
    params=itertools.product(KINDS, [1, 3], [False, True], [False, True])
)
def layer(request):
    (kind, options), levels, both, bias = request.param
    options = options | dict(bias=bias, batch_first=both == bias)
    return kind(30, H, levels, bidirectional=both, **options).double()


def changed_by(change, layer):
    before = copy.deepcopy(layer.state_dict())
    change(nn.Sequential(nn.LayerNorm(3), layer))
    after = layer.state_dict()
    return {n: w for n, w in after.items() if not torch.equal(w, before[n])}


def test_orthogonal_blocks_have_singular_values_of_one(layer):
    changed = changed_by(helpers.init_orthogonal, layer)
    assert list(changed) == [n for n in layer.state_dict() if "t_hh" in n]
    for weight in changed.values():
        values = torch.linalg.svdvals(weight.view(-1, H, weight.shape[1]))
        assert_close(values, torch.ones_like(values))


def test_xavier_blocks_have_one_gates_variance(layer):
    changed = changed_by(helpers.init_xavier, layer)
    assert list(changed) == [n for n in layer.state_dict() if "t_ih" in n]
    for weight in changed.values():
        wanted = 2 / (weight.shape[1] + H)
        assert weight.var().item() == pytest.approx(wanted, rel=0.15)


@pytest.mark.parametrize("scheme", ["forget_bias", "chrono"])
def test_bias_schemes_set_the_resting_gate_or_say_why_not(layer, scheme):
    def change(model):
        getattr(helpers, f"init_{scheme}")(model, 7.3)

    if isinstance(layer, nn.RNN) or not layer.bias:
        with pytest.raises(ValueError, match="no biases|LSTM or a GRU"):
            change(layer)
        return
    assert all(name.startswith("bias") for name in changed_by(change, layer))
    for _, _, b_ih, b_hh, *_ in layer.all_weights:
        keep = (b_ih + b_hh)[H : 2 * H]
        if scheme == "chrono":
            assert 1 <= keep.exp().min() < 2 < 5 < keep.exp().max() <= 6.3
        else:
            assert keep.tolist() == [7.3] * H


def test_final_state_of_a_padded_batch_is_that_of_each_sequence(layer):
    rows = [torch.randn(length, 30).double() for length in (2, 6, 1)]
    state = layer(pack_sequence(rows, enforce_sorted=False))[1]
    width = layer.proj_size or H
    alone = [layer(row)[0] for row in rows]
    wanted = [torch.cat([h[-1, :width], h[0, width:]]) for h in alone]
    assert_close(helpers.final_state(layer, state), torch.stack(wanted))


@pytest.mark.parametrize(
    "make", [helpers.GRUCell, helpers.FastGRU, nn.GRUCell]
)
def test_orthogonal_reaches_cells_too(make):
    (U,) = changed_by(helpers.init_orthogonal, make(2, 5)).values()
    assert_close(U.T @ U, 3 * torch.eye(5))


@pytest.mark.parametrize(
    "init", [helpers.init_orthogonal, helpers.init_xavier]
)
def test_a_model_with_no_recurrent_layer_is_refused(init):
    with pytest.raises(ValueError, match="Linear holds no recurrent layer"):
        init(nn.Linear(2, 2))
