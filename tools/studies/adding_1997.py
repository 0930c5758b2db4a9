"""The adding problem of Hochreiter and Schmidhuber (1997) at T = 100.

The task, the stopping rule and the test are the paper's (section 5.4), and
the networks have about its 93 weights. The cells and the training are today's.
Every trained network is kept.
"""

import torch
from torch import nn

import helpers
from helpers.data.weights import write_weights
from helpers.tasks.synthetic import adding_task_1997

from . import store

UNITS = {"LSTM": 3, "GRU": 4}
SEEDS = range(3)
LENGTH, BATCH, UPDATES = 100, 32, 6250


def run(kind: str, seed: int, limit: int) -> tuple[helpers.SequenceModel, int]:
    """A model, and the sequences that it needed. At `limit` it gave up."""
    torch.manual_seed(seed)
    layer = getattr(nn, kind)(2, UNITS[kind], batch_first=True)
    helpers.init_chrono(layer, LENGTH)
    model = helpers.SequenceModel(layer, 1)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    recent, seen = torch.ones(2000), 0
    while seen < limit and (recent.max() >= 0.04 or recent.mean() >= 0.01):
        x, y = adding_task_1997(BATCH, LENGTH)
        error = (model(x) - y).flatten()
        optimizer.zero_grad()
        error.square().mean().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        recent = torch.cat([recent[BATCH:], error.detach().abs()])
        seen += BATCH
    return model, seen


def study(updates: int = UPDATES) -> dict:
    arrays: dict = {"limit": updates * BATCH}
    for kind in UNITS:
        arrays[f"{kind} sequences"] = []
        for seed in SEEDS:
            model, seen = run(kind, seed, updates * BATCH)
            arrays[f"{kind} sequences"].append(seen)
            arrays |= write_weights(f"{kind} {seed}", model)
            print(kind, seed, seen, flush=True)
    return arrays


if __name__ == "__main__":
    store("adding_1997", study)
