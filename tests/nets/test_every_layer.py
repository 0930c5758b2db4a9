"""Every layer of the book, in every function that takes a layer."""

from functools import partial

import matplotlib.pyplot as plt
import pytest
import torch
from torch import nn
from torch.testing import assert_close

import helpers

pytestmark = pytest.mark.filterwarnings("ignore:LSTM with projections")
CELLS = [n for n in helpers.__all__ if n.endswith("Cell") and n != "Cell"]
LAYERS = {
    **{n: partial(helpers.Recurrent, getattr(helpers, n)) for n in CELLS},
    "FastLSTM": helpers.FastLSTM,
    "FastGRU": helpers.FastGRU,
    **{
        name: partial(getattr(nn, name), batch_first=True)
        for name in ("RNN", "LSTM", "GRU")
    },
    "RNN, ReLU": partial(nn.RNN, nonlinearity="relu", batch_first=True),
    "projected": partial(nn.LSTM, proj_size=2, batch_first=True),
}


@pytest.fixture(params=LAYERS)
def name(request):
    return request.param


@pytest.fixture
def layer(name):
    return LAYERS[name](3, 4).double().eval()


@pytest.fixture
def x():
    return torch.randn(2, 6, 3, dtype=torch.float64)


def test_final_state(layer, x):
    output, state = layer(x)
    assert_close(helpers.final_state(layer, state), output[:, -1])


def test_from_torch(name, layer, x):
    if name in ("RNN, ReLU", "projected"):  # the book teaches no such cell
        with pytest.raises(ValueError, match="tanh RNN.*no projection"):
            helpers.from_torch(layer)
        return
    cell = helpers.from_torch(layer)
    assert_close(helpers.unroll(cell, x)["h"], layer(x)[0])
    assert not {*map(id, cell.parameters())} & {*map(id, layer.parameters())}


def test_trace(layer, x):
    state = layer(x.flip(1))[1]
    trace = helpers.trace(layer.train(), x, state)
    output = layer.eval()(x.requires_grad_(), state)[0]
    assert_close(trace.output, output)
    last = output[:, -1]
    (dx,) = torch.autograd.grad(last.sum() / last.shape[1] ** 0.5, x)
    assert_close(trace.gradient_by_lag(), dx.norm(dim=2).flip(1))


@pytest.mark.parametrize("cell", CELLS)
def test_trace_of_a_stack_with_lengths(cell, x):
    layer = LAYERS[cell](3, 4, 2, bidirectional=True, dropout=0.5).double()
    trace = helpers.trace(layer, x, lengths=[3, 6])
    assert_close(trace.output[:1, :3], layer.eval()(x[:1, :3])[0])
    assert_close(trace.output[1:], layer(x[1:])[0])
    assert not any(trace.gate(n, 1, 1)[0, 3:].any() for n in trace.names)


def test_what_shows_a_trace(name, layer, x):
    trace = helpers.trace(layer, x)
    tables = helpers.explore_trace(trace).spec["data"]["tables"]
    assert tuple(tables["layer 0"]) == trace.names
    assert helpers.plot_gradient(trace).axes[0].lines
    if "RNN" in name:
        with pytest.raises(ValueError, match="has no gates"):
            helpers.plot_saturation(trace)
    else:
        panels = helpers.plot_saturation(trace).axes
        assert len(panels) == (
            3 if "cell" in trace.names else len(trace.names) - 2
        )
    plt.close("all")


def test_a_model_trains_under_the_monitor(layer, x):
    model, y = helpers.SequenceModel(layer, 1).double(), x[:, -1, :1]
    before = (helpers.predict(model, x) - y).norm()
    with helpers.GradientMonitor(model) as monitor:
        helpers.train(model, lambda: (x, y), nn.MSELoss(), 3)
    assert (helpers.predict(model, x) - y).norm() < before
    assert [len(row) for row in monitor.steps["layer"]] == [6, 6, 6]


@pytest.mark.parametrize(
    "init, needs",
    [
        (helpers.init_xavier, "W"),
        (helpers.init_orthogonal, "U"),
        (partial(helpers.init_chrono, span=50), "gate"),
        (partial(helpers.init_forget_bias, value=3), "gate"),
    ],
)
def test_an_initialiser_acts_or_says_what_is_missing(
    name, layer, x, init, needs
):
    if (needs, name) == ("U", "MinGRUCell"):
        with pytest.raises(ValueError, match="no recurrent layer with such"):
            init(layer)
    elif needs == "gate" and "RNN" in name:
        with pytest.raises(ValueError, match="no forget or update gate"):
            init(layer)
    else:
        before = layer(x)[0]
        init(layer)
        assert not torch.allclose(layer(x)[0], before)
