"""The gates and states of a recurrent layer, which the layer throws away."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pad_packed_sequence

from ..nets.cells import Cell, State, Values
from ..nets.convert import cell_with, cells_of
from ..nets.layers import LAYER_NAMES, Layer, Recurrent, sweep_stack
from ..validation import require_one_of

#: A trace spells out the cells' letters. Any other value keeps its name.
NAMES = {
    "i": "input",
    "f": "forget",
    "r": "reset",
    "z": "update",
    "g": "candidate",
    "o": "output",
    "c": "cell",
    "h": "hidden",
}


@dataclass(repr=False)
class _Run:
    """A copy of all that decides a layer's result, with the batch first."""

    kind: str
    directions: int
    cells: list[Cell]  # for each layer and direction, in PyTorch's order
    starts: list[State]
    x: Tensor
    lengths: Tensor

    def sweeps(self, x: Tensor) -> Iterator[Values]:
        """Each cell's values for the input x, in x's precision."""
        cells = [copy.deepcopy(cell).to(x) for cell in self.cells]
        starts = [tuple(part.to(x) for part in s) for s in self.starts]
        runs = sweep_stack(cells, self.directions, x, starts, self.lengths)
        for values, _ in runs:
            known = {NAMES[k]: values.pop(k) for k in NAMES if k in values}
            yield known | values

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A trace pickled by the first release holds weights, not cells."""
        if weights := state.pop("weights", None):
            with torch.random.fork_rng(devices=[]):
                state["cells"] = [cell_with(state["kind"], w) for w in weights]
            state["starts"] = [tuple(s.values()) for s in state["starts"]]
        vars(self).update(state)


class Trace:
    """Every inner value of one run of a layer. `helpers.trace` makes it.

    `output` is (batch, time, features), `lengths` is (batch,), and `names`
    lists what `gate` accepts. Past a sequence's length every value is zero.
    """

    def __init__(self, run: _Run) -> None:
        self._run, self._values = run, list(run.sweeps(run.x))
        self.names, self.lengths = tuple(self._values[0]), run.lengths
        self.directions = run.directions
        self.layers = len(self._values) // run.directions
        top = self._values[-run.directions :]
        self.output = torch.cat([values["hidden"] for values in top], dim=2)

    def __repr__(self) -> str:
        return (
            f"Trace({self._run.kind}, layers={self.layers}, directions="
            f"{self.directions}, output={tuple(self.output.shape)})"
        )

    def gate(self, name: str, layer: int = 0, direction: int = 0) -> Tensor:
        """(batch, time, hidden). Direction 1 reads backwards, and its steps
        are still in the input's order."""
        require_one_of("name", name, self.names)
        require_one_of("layer", layer, range(self.layers))
        require_one_of("direction", direction, range(self.directions))
        return self._values[layer * self.directions + direction][name]

    def gradient_by_lag(self) -> Tensor:
        """How far back the last output looks: (batch, time), in float64.

        Entry k is the length of the gradient, by the input k steps earlier,
        of the top layer's last forward state along a fixed direction of
        length 1. Lags beyond the start of a sequence are NaN.
        """
        with torch.inference_mode(False), torch.enable_grad():
            x = self._run.x.cpu().double().clone().requires_grad_()
            h = list(self._run.sweeps(x))[-self.directions]["hidden"]
            last = h[range(len(x)), self.lengths - 1]
            (dx,) = torch.autograd.grad(last.sum() / last.shape[1] ** 0.5, x)
        steps = self.lengths[:, None] - 1 - torch.arange(x.shape[1])
        sizes = dx.norm(dim=2).gather(1, steps.clamp(min=0))
        return sizes.where(steps >= 0, torch.nan)


def trace(
    layer: nn.Module,
    x: Tensor | PackedSequence,
    state: Any = None,
    *,
    lengths: Tensor | Sequence[int] | None = None,
) -> Trace:
    """Run a recurrent layer as in evaluation, and keep its inner values.

    The layer is PyTorch's or the book's. `x` and `state` are whatever it
    accepts itself, and `lengths` is for a `Recurrent`. The results always have
    the batch first, with a batch of 1 for an input that has none.
    """
    if not isinstance(layer, Layer):
        inside = layer.named_modules() if isinstance(layer, nn.Module) else ()
        found = [n for n, m in inside if isinstance(m, Layer)]
        raise TypeError(
            f"layer must be {LAYER_NAMES}, got {type(layer).__name__}"
            + (
                f". Pass its .{found[0]}, and that layer's input"
                if found
                else ""
            )
        )
    if lengths is not None and not isinstance(layer, Recurrent):
        raise TypeError(
            f"{type(layer).__name__} takes no lengths. For one of PyTorch's "
            "layers, pass x as a PackedSequence"
        )
    more = {} if lengths is None else {"lengths": lengths}
    if not isinstance(x, Tensor | PackedSequence):
        raise TypeError(
            f"x must be a tensor or a PackedSequence, got {type(x).__name__}"
        )
    with torch.inference_mode(False), torch.no_grad():
        modes = {module: module.training for module in layer.modules()}
        try:
            # The layer checks its own arguments, and brings up to date any
            # weights that it derives from others, as pruning does.
            layer.eval()(x, state, **more)
            return Trace(_copy_run(layer, x, state, lengths))
        finally:
            for module, training in modes.items():
                module.training = training


def _copy_run(layer: Layer, x: Any, state: Any, lengths: Any) -> _Run:
    if isinstance(x, PackedSequence):
        x, lengths = pad_packed_sequence(x, batch_first=True)
    elif x.dim() == 2:
        x = x[None]
    elif not getattr(layer, "batch_first", True):
        x = x.transpose(0, 1)
    if lengths is None:
        lengths = [x.shape[1]] * len(x)
    cells = cells_of(layer)
    if state is not None:
        parts = [state] if torch.is_tensor(state) else state
        shaped = (p.reshape(len(cells), len(x), -1).clone() for p in parts)
        starts = list(zip(*shaped))
    else:
        starts = [cell.start(x) for cell in cells]
    return _Run(
        getattr(layer, "mode", type(cells[0]).__name__),
        2 if layer.bidirectional else 1,
        cells,
        starts,
        x.clone(),
        torch.as_tensor(lengths).cpu().clone(),
    )
