"""The LSTM and the GRU in NumPy, each with a backward pass derived by hand.

Weights are a dict of arrays with the names and layout of the torch cells'
`state_dict`. A name that starts with d is the loss's gradient by that value.
"""

from collections.abc import Callable

import numpy as np
from numpy import ndarray

from ..validation import require_shape

Arrays = dict[str, ndarray]
Step = Callable[[Arrays, ndarray, Arrays], Arrays]
StepBack = Callable[[Arrays, ndarray, Arrays, Arrays, Arrays], Arrays]


def sigmoid(a: ndarray) -> ndarray:
    """1 / (1 + exp(-a)), in a form that cannot overflow."""
    return (1 + np.tanh(a / 2)) / 2


def lstm_step(w: Arrays, x: ndarray, old: Arrays) -> Arrays:
    """x (batch, I) and the old h and c -> every new value, (batch, H)."""
    a = x @ w["W"].T + old["h"] @ w["U"].T + w["b"]
    a_i, a_f, a_g, a_o = np.split(a, 4, axis=1)
    f, i, o = sigmoid(a_f), sigmoid(a_i), sigmoid(a_o)
    g = np.tanh(a_g)
    c = f * old["c"] + i * g
    h = o * np.tanh(c)
    return {"f": f, "i": i, "g": g, "o": o, "c": c, "h": h}


def lstm_step_back(
    w: Arrays, x: ndarray, old: Arrays, new: Arrays, later: Arrays
) -> Arrays:
    """Gradients of the new h and c -> those of all that the step read."""
    f, i, g, o, c = (new[name] for name in "figoc")
    dh, tanh_c = later["h"], np.tanh(c)
    dc = later["c"] + dh * o * (1 - tanh_c**2)
    da_o = dh * tanh_c * o * (1 - o)
    da_f = dc * old["c"] * f * (1 - f)
    da_i = dc * g * i * (1 - i)
    da_g = dc * i * (1 - g**2)
    da = np.hstack([da_i, da_f, da_g, da_o])
    return {
        "W": da.T @ x,
        "U": da.T @ old["h"],
        "b": da.sum(axis=0),
        "x": da @ w["W"],
        "h": da @ w["U"],
        "c": dc * f,
    }


def gru_step(w: Arrays, x: ndarray, old: Arrays) -> Arrays:
    """PyTorch's form. x (batch, I) and the old h -> every new value."""
    x_r, x_z, x_g = np.split(x @ w["W"].T + w["b"], 3, axis=1)
    h_r, h_z, h_g = np.split(old["h"] @ w["U"].T, 3, axis=1)
    r = sigmoid(x_r + h_r)
    z = sigmoid(x_z + h_z)
    u = h_g + w["d"]
    g = np.tanh(x_g + r * u)
    h = z * old["h"] + (1 - z) * g
    return {"r": r, "z": z, "u": u, "g": g, "h": h}


def gru_step_back(
    w: Arrays, x: ndarray, old: Arrays, new: Arrays, later: Arrays
) -> Arrays:
    """The gradient of the new h -> those of all that the step read."""
    r, z, u, g = (new[name] for name in "rzug")
    dh = later["h"]
    da_z = dh * (old["h"] - g) * z * (1 - z)
    da_g = dh * (1 - z) * (1 - g**2)
    da_r = da_g * u * r * (1 - r)
    du = da_g * r
    via_W = np.hstack([da_r, da_z, da_g])
    via_U = np.hstack([da_r, da_z, du])
    return {
        "W": via_W.T @ x,
        "U": via_U.T @ old["h"],
        "b": via_W.sum(axis=0),
        "d": du.sum(axis=0),
        "x": via_W @ w["W"],
        "h": via_U @ w["U"] + dh * z,
    }


def forward(step: Step, w: Arrays, x: ndarray, start: Arrays) -> list[Arrays]:
    """x (batch, time, I) -> the tape: `start`, then each step's values."""
    _require_fit(w, x, start)
    tape = [start]
    for t in range(x.shape[1]):
        tape.append(step(w, x[:, t], tape[-1]))
    return tape


def backward(
    step_back: StepBack, w: Arrays, x: ndarray, tape: list[Arrays], dy: ndarray
) -> Arrays:
    """Gradients of the weights, of x and of the starting state.

    dy (batch, time, H) is what the loss sends straight to each step's h.
    """
    batch, time, hidden = len(x), len(tape) - 1, w["U"].shape[1]
    require_shape("x", x.shape, batch=None, time=time, features=None)
    require_shape("dy", dy.shape, batch=batch, time=time, hidden=hidden)
    dw = {name: np.zeros_like(value) for name, value in w.items()}
    later = {name: np.zeros_like(value) for name, value in tape[0].items()}
    dx = []
    for t in reversed(range(time)):
        later["h"] = later["h"] + dy[:, t]
        found = step_back(w, x[:, t], tape[t], tape[t + 1], later)
        for name in dw:
            dw[name] += found[name]
        dx.append(found["x"])
        later = {name: found[name] for name in later}
    return dw | later | {"x": np.stack(dx[::-1], axis=1)}


def _require_fit(w: Arrays, x: ndarray, start: Arrays) -> None:
    (rows, inputs), hidden = w["W"].shape, w["U"].shape[1]
    require_shape("x", x.shape, batch=None, time=None, features=inputs)
    require_shape("U", w["U"].shape, rows=rows, hidden=hidden)
    require_shape("b", w["b"].shape, rows=rows)
    for name, part in start.items():
        require_shape(name, part.shape, batch=len(x), hidden=hidden)
