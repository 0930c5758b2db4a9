"""LSTMs and GRUs trained on a^n b^n for n up to 20. Every one is kept."""

import torch
from torch import nn

from helpers.data.weights import write_weights
from helpers.tasks.experiments import COUNTING_UNITS, learn_counting

from . import store

SEEDS = range(5)


def study(updates: int = 3000) -> dict:
    arrays: dict = {}
    for kind, units in COUNTING_UNITS.items():
        for seed in SEEDS:
            torch.manual_seed(seed)
            layer = getattr(nn, kind)(3, units, batch_first=True)
            model = learn_counting(layer, 20, updates)
            arrays |= write_weights(f"{kind} {seed}", model)
            print(kind, seed, flush=True)
    return arrays


if __name__ == "__main__":
    store("counting", study)
