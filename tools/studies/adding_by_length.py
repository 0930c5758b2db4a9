"""The adding problem at three lengths, by cell and by initialisation.

Every network has about 4,600 parameters and at most 1,500 updates. It stops
once its mean squared error over 20 updates is under 0.01. A set-up goes on to
the next length until all its seeds have failed. What was not run is NaN.
"""

import numpy as np
import torch
from torch import nn

from helpers.tasks.experiments import ADDING_UNITS, learn_adding

from . import store
from .recall_by_lag import SEEDS, SETUPS, new_layer

LENGTHS = (30, 100, 300)


def run(setup: str, length: int, seed: int, updates: int) -> tuple[float, int]:
    """The error on new sequences, and the updates that were made."""
    torch.manual_seed(seed)
    layer = new_layer(setup, 2, ADDING_UNITS, length)
    lr = 0.001 if isinstance(layer, nn.RNN) else 0.01
    _, error, losses = learn_adding(layer, length, updates, lr, unseen=512)
    return error, len(losses)


def study(updates: int = 1500) -> dict:
    shape = (2, len(SETUPS), len(LENGTHS), len(SEEDS))
    error, used = np.full(shape, np.nan)
    for s, setup in enumerate(SETUPS):
        for k, length in enumerate(LENGTHS):
            runs = [run(setup, length, seed, updates) for seed in SEEDS]
            error[s, k], used[s, k] = zip(*runs)
            print(setup, length, runs, flush=True)
            if used[s, k].min() == updates:
                break
    labels: dict = {"setups": SETUPS, "lengths": LENGTHS, "limit": updates}
    results = {"error": error, "updates": used}
    return labels | results


if __name__ == "__main__":
    store("adding_by_length", study)
