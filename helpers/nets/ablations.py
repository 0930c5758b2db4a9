"""The LSTM with parts taken out."""

from collections.abc import Iterable

import torch
from torch import Tensor

from ..validation import require_one_of
from .cells import Cell, Values

_GATES = {"forget gate": "f", "input gate": "i", "output gate": "o"}
PARTS = (*_GATES, "candidate tanh", "output tanh")


class AblatedLSTMCell(Cell):
    """An LSTM `without` one or several parts, or with `coupled` gates.

    The parts are "forget gate", "input gate", "output gate", "candidate tanh"
    and "output tanh".

    A removed gate is fixed at 1 and a removed tanh passes its argument on.
    Coupled gates have i = 1 - f. A gate that is not learned has no block of
    weights. Returns f, i, g, o, c and h; its state is (h, c).
    """

    carried = ("h", "c")

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        without: str | Iterable[str] = (),
        coupled: bool = False,
    ) -> None:
        parts = (without,) if isinstance(without, str) else tuple(without)
        for part in parts:
            require_one_of("without", part, PARTS)
        gone = {_GATES[part] for part in parts if part in _GATES}
        if coupled and gone & {"f", "i"}:
            raise ValueError(
                "coupled=True needs both the forget gate and the input gate, "
                f"got without={parts!r}"
            )
        if coupled:
            gone.add("i")
        self.blocks = tuple(name for name in "ifgo" if name not in gone)
        super().__init__(input_size, hidden_size)
        self.without, self.coupled = parts, coupled

    def step(self, x: Tensor, h: Tensor, c: Tensor) -> Values:
        stacked = x @ self.W.T + h @ self.U.T + self.b
        a = dict(zip(self.blocks, stacked.chunk(len(self.blocks), dim=-1)))
        wide_open = torch.ones_like(c)
        f = torch.sigmoid(a["f"]) if "f" in a else wide_open
        i = torch.sigmoid(a["i"]) if "i" in a else wide_open
        o = torch.sigmoid(a["o"]) if "o" in a else wide_open
        if self.coupled:
            i = 1 - f
        g = a["g"] if "candidate tanh" in self.without else torch.tanh(a["g"])
        c = f * c + i * g
        h = o * (c if "output tanh" in self.without else torch.tanh(c))
        return {"f": f, "i": i, "g": g, "o": o, "c": c, "h": h}
