"""The LSTM and the GRU with peepholes, layer normalisation or zoneout."""

import torch
from torch import Tensor, nn

from ..validation import require_between, require_count, require_one_of
from .cells import GRUCell, LSTMCell, Values


class PeepholeLSTMCell(LSTMCell):
    """An LSTM whose gates also read the cell state.

    P holds the peepholes of i, f and o, in that order. With `form`
    "diagonal" it is (3, H), and a gate reads its own unit. With "full" it is
    (3, H, H), and a gate reads every unit.
    """

    def __init__(
        self, input_size: int, hidden_size: int, form: str = "diagonal"
    ) -> None:
        super().__init__(input_size, hidden_size)
        require_one_of("form", form, ("diagonal", "full"))
        self.form = form
        axes = 1 if form == "diagonal" else 2
        self.P = self.new_parameter(3, *[hidden_size] * axes)

    def step(self, x: Tensor, h: Tensor, c: Tensor) -> Values:
        def peep(P: Tensor, c: Tensor) -> Tensor:
            return P * c if self.form == "diagonal" else c @ P.T

        a = x @ self.W.T + h @ self.U.T + self.b
        a_i, a_f, a_g, a_o = a.chunk(4, dim=-1)
        P_i, P_f, P_o = self.P.unbind()
        f = torch.sigmoid(a_f + peep(P_f, c))
        i = torch.sigmoid(a_i + peep(P_i, c))
        g = torch.tanh(a_g)
        c = f * c + i * g
        o = torch.sigmoid(a_o + peep(P_o, c))  # the new c
        h = o * torch.tanh(c)
        return {"f": f, "i": i, "g": g, "o": o, "c": c, "h": h}


def normalise(v: Tensor) -> Tensor:
    """(v - mean) / sqrt(variance + 1e-5), along the last axis."""
    return nn.functional.layer_norm(v, v.shape[-1:])


class LayerNormLSTMCell(LSTMCell):
    """An LSTM with layer normalisation, for two units or more.

    `form` "ba" normalises W x and U h apart, each over all 4H entries, with
    gains gain_W and gain_U (4H,), as Ba, Kiros and Hinton (2016) do.
    "per-gate" normalises their sum over each block of H, with gain (4H,).

    Both add b after normalising, where it cannot cancel. Both normalise c on
    its way to h, with gain_c and b_c (H,), and carry it on as it was.
    """

    def __init__(
        self, input_size: int, hidden_size: int, form: str = "ba"
    ) -> None:
        # One number, normalised, is always zero.
        require_count("hidden_size", hidden_size, least=2)
        require_one_of("form", form, ("ba", "per-gate"))
        super().__init__(input_size, hidden_size)
        self.form = form
        if form == "ba":
            self.gain_W = nn.Parameter(torch.ones(4 * hidden_size))
            self.gain_U = nn.Parameter(torch.ones(4 * hidden_size))
        else:
            self.gain = nn.Parameter(torch.ones(4 * hidden_size))
        self.gain_c = nn.Parameter(torch.ones(hidden_size))
        self.b_c = nn.Parameter(torch.zeros(hidden_size))

    def step(self, x: Tensor, h: Tensor, c: Tensor) -> Values:
        Wx, Uh = x @ self.W.T, h @ self.U.T
        if self.form == "ba":
            a = self.gain_W * normalise(Wx) + self.gain_U * normalise(Uh)
        else:
            blocks = (Wx + Uh).unflatten(-1, (4, -1))  # (batch, 4, H)
            a = self.gain * normalise(blocks).flatten(-2)
        a_i, a_f, a_g, a_o = (a + self.b).chunk(4, dim=-1)
        f = torch.sigmoid(a_f)
        i = torch.sigmoid(a_i)
        g = torch.tanh(a_g)
        o = torch.sigmoid(a_o)
        c = f * c + i * g
        h = o * torch.tanh(self.gain_c * normalise(c) + self.b_c)
        return {"f": f, "i": i, "g": g, "o": o, "c": c, "h": h}


def zone_out(old: Tensor, new: Tensor, p: float, training: bool) -> Tensor:
    """Each entry stays old with probability p; in evaluation, the mean."""
    if training:
        return torch.where(torch.rand_like(old) < p, old, new)
    return p * old + (1 - p) * new


class ZoneoutLSTMCell(LSTMCell):
    """An LSTM in which each entry of c and of h may skip its update.

    They do so independently, with probabilities `p_c` and `p_h`. The new h is
    made from the proposed c, whether or not that is accepted. The gates that
    are returned are those of the proposal.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        p_c: float = 0.15,
        p_h: float = 0.15,
    ) -> None:
        super().__init__(input_size, hidden_size)
        require_between("p_c", p_c, 0, 1)
        require_between("p_h", p_h, 0, 1)
        self.p_c, self.p_h = p_c, p_h

    def step(self, x: Tensor, h: Tensor, c: Tensor) -> Values:
        proposed = super().step(x, h, c)
        c = zone_out(c, proposed["c"], self.p_c, self.training)
        h = zone_out(h, proposed["h"], self.p_h, self.training)
        return proposed | {"c": c, "h": h}


class ZoneoutGRUCell(GRUCell):
    """A GRU in which each entry of h skips its update with probability p."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        p: float = 0.15,
        reset: str = "after",
    ) -> None:
        super().__init__(input_size, hidden_size, reset)
        require_between("p", p, 0, 1)
        self.p = p

    def step(self, x: Tensor, h: Tensor) -> Values:
        proposed = super().step(x, h)
        h = zone_out(h, proposed["h"], self.p, self.training)
        return proposed | {"h": h}
