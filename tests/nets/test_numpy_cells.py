"""The hand-written backward passes against PyTorch and finite differences."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from torch import nn

import helpers
from helpers.nets import numpy_cells as cells

KINDS = {
    "LSTM": (cells.lstm_step, cells.lstm_step_back, "hc"),
    "GRU": (cells.gru_step, cells.gru_step_back, "h"),
}
each_kind = pytest.mark.parametrize("kind", KINDS)


def random_case(kind, seed, steps=None):
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    batch, inputs, units = rng.integers(1, 5, 3).tolist()
    steps = steps or int(rng.integers(1, 40))
    layer = getattr(nn, kind)(inputs, units, batch_first=True).double()
    weights = helpers.from_torch(layer).state_dict()
    w = {name: value.numpy() for name, value in weights.items()}
    x = rng.normal(size=(batch, steps, inputs))
    start = {name: rng.normal(size=(batch, units)) for name in KINDS[kind][2]}
    return layer, w, x, start, rng.normal(size=(batch, steps, units))


def outputs(kind, w, x, start):
    tape = cells.forward(KINDS[kind][0], w, x, start)
    return np.stack([values["h"] for values in tape[1:]], axis=1)


def gradients(kind, w, x, start, dy):
    step, step_back, _ = KINDS[kind]
    tape = cells.forward(step, w, x, start)
    return cells.backward(step_back, w, x, tape, dy)


@each_kind
@pytest.mark.parametrize("seed", range(8))
def test_equals_pytorchs_layer_and_its_autograd(kind, seed):
    layer, w, x, start, dy = random_case(kind, seed)
    given = {
        name: torch.tensor(value, requires_grad=True)
        for name, value in (start | {"x": x}).items()
    }
    state = tuple(given[name][None] for name in start)
    y, _ = layer(given["x"], state if kind == "LSTM" else state[0])
    y.backward(torch.tensor(dy))
    assert_allclose(outputs(kind, w, x, start), y.detach(), rtol=0, atol=1e-12)
    W, U, b, second_b = (parameter.grad for parameter in layer.parameters())
    wanted = {name: value.grad for name, value in given.items()}
    wanted |= {"W": W, "U": U, "b": b}
    if kind == "GRU":
        wanted["d"] = second_b.chunk(3)[2]
    found = gradients(kind, w, x, start, dy)
    assert found.keys() == wanted.keys()
    for name, value in wanted.items():
        assert_allclose(found[name], value, rtol=0, atol=1e-9, err_msg=name)


@each_kind
def test_equals_finite_differences(kind):
    _, w, x, start, dy = random_case(kind, seed=0, steps=6)
    found = gradients(kind, w, x, start, dy)
    for name, array in (w | start | {"x": x}).items():
        for index in np.ndindex(array.shape):
            losses, middle = [], array[index]
            for array[index] in (middle + 1e-6, middle - 1e-6):
                losses.append((outputs(kind, w, x, start) * dy).sum())
            array[index] = middle
            slope = (losses[0] - losses[1]) / 2e-6
            assert found[name][index] == pytest.approx(slope, abs=1e-7)


@each_kind
def test_huge_inputs_overflow_nothing(kind):
    _, w, x, start, dy = random_case(kind, seed=1)
    with np.errstate(over="raise", invalid="raise"):
        found = gradients(kind, w, 1e6 * x, start, dy)
    assert all(np.isfinite(value).all() for value in found.values())


@each_kind
def test_wrong_shapes_are_named_and_never_broadcast(kind):
    _, w, x, start, dy = random_case(kind, seed=0, steps=6)
    with pytest.raises(ValueError, match="x must have shape"):
        outputs(kind, w, x[0], start)
    with pytest.raises(ValueError, match="h must have shape"):
        outputs(kind, w, x, start | {"h": start["h"][:1]})
    with pytest.raises(ValueError, match="b must have shape"):
        outputs(kind, w | {"b": w["b"][:1]}, x, start)
    with pytest.raises(ValueError, match="dy must have shape.*time=6"):
        gradients(kind, w, x, start, dy[:, -1])
