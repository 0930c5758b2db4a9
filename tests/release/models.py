"""Models as a reader builds them, by the released names alone."""

from functools import partial

import torch
from helpers.text import Vocabulary
from helpers.text_model import TextModel
from torch import nn

import helpers

CELLS = {
    **{
        name: getattr(helpers, name)
        for name in helpers.__all__
        if name.endswith("Cell") and name != "Cell"
    },
    "reset before": partial(helpers.GRUCell, reset="before"),
    "full peepholes": partial(helpers.PeepholeLSTMCell, form="full"),
    "norm per gate": partial(helpers.LayerNormLSTMCell, form="per-gate"),
    "coupled": partial(helpers.AblatedLSTMCell, coupled=True),
}


def stacked(cell):
    layer = helpers.Recurrent(cell, 3, 2, num_layers=2, bidirectional=True)
    return helpers.SequenceModel(layer, 2, every_step=True)


def text_model():
    return TextModel(Vocabulary("abc"), ["x", "y"], 3, 2)


MODELS = {
    **{name: partial(stacked, cell) for name, cell in CELLS.items()},
    "FastLSTM": lambda: helpers.SequenceModel(helpers.FastLSTM(3, 2), 2),
    "FastGRU": lambda: helpers.SequenceModel(helpers.FastGRU(3, 2), 2),
    "TextModel": text_model,
}
TRACED = {
    "LSTM": partial(nn.LSTM, 3, 4, 2, bidirectional=True, proj_size=2),
    "GRU": partial(nn.GRU, 3, 2, bias=False),
}


def answer(name, model):
    """What a model says to a fixed input."""
    if name == "TextModel":
        return model.eval()(torch.tensor([[2, 4, 1, 3], [3, 2, 0, 0]]))
    return model.eval()(torch.arange(24.0).view(2, 4, 3).sin())


def contents(trace):
    last = trace.layers - 1, trace.directions - 1
    gates = {name: trace.gate(name, *last) for name in trace.names}
    return gates | {"y": trace.output, "by lag": trace.gradient_by_lag()}
