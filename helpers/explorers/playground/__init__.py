"""The explorer that trains, and the way from its weights into PyTorch."""

from collections.abc import Mapping
from typing import Any

import torch
import traitlets
from torch import Tensor

from ...nets.cells import Cell, GRUCell, LSTMCell, RNNCell, Values
from ...nets.layers import Recurrent
from ...nets.models import SequenceModel
from ...validation import require_one_of
from ..engine.controls import Choice, Control, Slider
from ..engine.explorer import Explorer, Preset


class ReLUCell(RNNCell):
    """The vanilla cell, with max(0, a) in place of tanh."""

    def step(self, x: Tensor, h: Tensor) -> Values:
        return {"h": torch.relu(x @ self.W.T + h @ self.U.T + self.b)}


CELLS = {
    "RNN": RNNCell,
    "ReLU RNN": ReLUCell,
    "LSTM": LSTMCell,
    "GRU": GRUCell,
}
#: The inputs and outputs of each task.
SIZES = {
    "adding": (2, 1),
    "cued recall": (9, 8),
    "counting": (2, 2),
    "parity": (2, 2),
}


def as_model(entry: Mapping[str, Any]) -> SequenceModel:
    """The network whose weights are laid out as training/passes.js says."""
    (inputs, outputs), H = SIZES[entry["task"]], entry["units"]
    with torch.random.fork_rng(devices=[]):
        layer = Recurrent(CELLS[entry["cell"]], inputs, H)
        model = SequenceModel(layer, outputs, every_step=outputs == 2).double()
    cell = layer.cells[0]
    assert isinstance(cell, Cell)
    flat = torch.tensor(entry["weights"], dtype=torch.float64)
    rows = flat.view(-1, (H + inputs + 2) // 2 * 2)
    U, W, b = rows[:, :H], rows[:, H : H + inputs], rows[:, H + inputs]
    size = len(cell.b)
    weights = {"W": W[:size], "U": U[:size], "b": b[:size]}
    if isinstance(cell, GRUCell):
        past = slice(3 * H, 4 * H)
        weights |= {"U": torch.cat([U[: 2 * H], U[past]]), "d": b[past]}
    cell.load_state_dict(weights)
    model.head.load_state_dict({"weight": U[-outputs:], "bias": b[-outputs:]})
    return model


class Playground(Explorer):
    """Once a race has paused or ended, `runners` has a dict for A and one
    for B, with its settings, "status", "losses" and "weights"."""

    runners: traitlets.List[dict[str, Any]] = traitlets.List().tag(sync=True)

    def model(self, side: str) -> SequenceModel:
        """Model "A" or "B", as it now stands, made of the book's cells."""
        require_one_of("side", side, ("A", "B"))
        if not self.runners:
            raise ValueError(
                "nothing has been trained at these settings: press Play, and "
                "then Pause or let the race end"
            )
        return as_model(self.runners["AB".index(side)]).float()


def _model_controls(side: str, colour: str) -> list[Control]:
    group: dict[str, Any] = {"group": f"model {side}", "colour": colour}
    starts = (
        "default",
        "bias -2",
        "bias 0",
        "bias 1",
        "bias 3",
        "bias 5",
        "chrono",
    )
    labels = ("PyTorch's default", "−2", "0", "1", "3", "5", "chrono")
    rates = ("0.0003", "0.001", "0.003", "0.01", "0.03", "0.1", "0.3")
    return [
        Choice(f"cell_{side}", "cell", tuple(CELLS), **group),
        Slider(f"units_{side}", "units", 4, 32, 4, **group),
        Choice(f"start_{side}", "gate bias", starts, labels, **group),
        Choice(f"rate_{side}", "learning rate", rates, **group),
        Choice(f"clip_{side}", "clip at", ("none", "0.1", "1", "10"), **group),
    ]


def _both(**settings: Any) -> dict[str, Any]:
    """Each is one value for both models, or a pair."""
    return {
        f"{name}_{side}": value[n] if isinstance(value, tuple) else value
        for name, value in settings.items()
        for n, side in enumerate("AB")
    }


def explore_playground(**settings: Any) -> Playground:
    """Two networks race to learn a task, in the browser."""
    controls = [
        Choice("task", "task", tuple(SIZES), group="task"),
        Slider("length", "length", 4, 200, 2, group="task"),
        Slider("seed", "seed", 1, 50, 1, group="task"),
        Slider("first", "first dot, %", 1, 100, 1, group="task"),
        Slider("second", "second dot, %", 1, 100, 1, group="task"),
        *_model_controls("A", "hidden"),
        *_model_controls("B", "cell"),
    ]
    presets = [
        Preset(
            "The RNN stalls",
            "Press Play. Both have about 1,200 weights. Watch B's gates find "
            "the two dots, just as its loss falls.",
            {"task": "adding", "length": 100, "seed": 1}
            | {"first": 20, "second": 70}
            | _both(cell=("RNN", "LSTM"), units=(32, 16), start="chrono")
            | _both(rate=("0.01", "0.03"), clip="1"),
        ),
        Preset(
            "The bias decides",
            "Two LSTMs differ only in their forget bias. One has a gradient "
            "that reaches the mark.",
            {"task": "cued recall", "length": 20}
            | _both(cell="LSTM", units=16, rate="0.03")
            | _both(start=("bias 0", "bias 3")),
        ),
        Preset(
            "Clipping rescues",
            "Two ReLU RNNs differ only in clipping. The one with it learns, "
            "and the other usually does not.",
            {"length": 40}
            | _both(
                cell="ReLU RNN", units=16, rate="0.01", clip=("none", "1")
            ),
        ),
        Preset(
            "The RNN wins",
            "Over six steps there is little to remember. At this rate the "
            "RNN finishes first.",
            {"task": "counting", "length": 6, "first": 50, "second": 100}
            | _both(start="default", rate="0.03"),
        ),
    ]
    return Playground(
        "playground",
        "Two networks train on one task, with their losses, gradients and "
        "gates drawn as they learn.",
        controls,
        presets,
        settings,
    )
