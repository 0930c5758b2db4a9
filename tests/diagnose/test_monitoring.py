import copy
import itertools

import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence
from torch.testing import assert_close

import helpers


def loss_of(layer, x, form):
    """x is batch first; `form` says how the layer gets it."""
    if form == "packed":
        packed = pack_padded_sequence(x, [2, 5, 4], True, enforce_sorted=False)
        return layer(packed)[0].data.square().sum()
    if form == "unbatched":
        return layer(input=x[0])[0].square().sum()
    x = x if layer.batch_first else x.transpose(0, 1)
    return layer(x)[0].square().sum()


@pytest.mark.parametrize(
    "kind, both, first, form",
    list(
        itertools.product(
            [nn.RNN, nn.LSTM, nn.GRU],
            [False, True],
            [False, True],
            ["padded", "packed", "unbatched"],
        )
    ),
)
def test_records_what_autograd_finds(kind, both, first, form):
    layer = kind(2, 4, 2, batch_first=first, bidirectional=both).double()
    x = torch.randn(3, 5, 2).double()
    with helpers.GradientMonitor(layer) as monitor:
        loss_of(layer, x, form).backward()
    assert not x.requires_grad

    names, weights = zip(*layer.named_parameters())
    loss = loss_of(layer, x.requires_grad_(), form)
    dx, *gradients = torch.autograd.grad(loss, [x, *weights])
    assert_close(monitor.steps, {"layer": [dx.norm(dim=(0, 2))]})
    for level in ("l0", "l1"):
        some = [g.flatten() for n, g in zip(names, gradients) if level in n]
        wanted = torch.cat(some).norm().item()
        assert monitor.layers[f"layer {level}"] == [pytest.approx(wanted)]


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.LSTM(2, 4, batch_first=True),
        lambda: helpers.FastGRU(2, 4),
        lambda: helpers.Recurrent(helpers.LSTMCell, 2, 4),
    ],
)
def test_training_is_unchanged_and_seen_before_clipping(make):
    plain = nn.Sequential(nn.Linear(2, 2), helpers.SequenceModel(make(), 1))
    watched, batch = copy.deepcopy(plain), helpers.adding_task(8, 6)

    def fit(model):
        return helpers.train(model, lambda: batch, nn.MSELoss(), 5, clip=1e-3)

    with helpers.GradientMonitor(watched) as monitor:
        assert fit(watched) == pytest.approx(fit(plain))
        helpers.predict(watched, batch[0])
    fit(watched)
    assert {len(norms) for norms in monitor.layers.values()} == {5}
    assert min(monitor.layers["1.head"]) > 1e-3
    lines, heat = helpers.plot_gradient_flow(monitor).axes[:2]
    assert len(lines.lines) == 3
    assert heat.images[0].get_array().shape == (6, 5)


@pytest.mark.filterwarnings("ignore:Data has no positive values")
def test_plots_a_run_that_is_nan_with_batches_of_unlike_length():
    layer = nn.GRU(1, 2)
    with helpers.GradientMonitor(layer) as monitor:
        for steps in (3, 5):
            layer(torch.full((steps, 1), torch.nan))[0].sum().backward()
    heat = helpers.plot_gradient_flow(monitor).axes[1]
    assert heat.images[0].get_array().shape == (5, 2)


def test_misuse_is_named():
    with pytest.raises(ValueError, match="no parameters"):
        helpers.GradientMonitor(nn.GRU(1, 1).requires_grad_(False))
    with pytest.raises(ValueError, match="nothing is recorded"):
        helpers.plot_gradient_flow(helpers.GradientMonitor(nn.GRU(1, 1)))
