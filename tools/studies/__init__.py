"""Long experiments, one script each: `python -m tools.studies.NAME`.

A script's `study(updates)` returns the arrays to store. The tests call it with
one update.
"""

from collections.abc import Callable, Mapping

import numpy as np
import torch
from numpy.typing import ArrayLike

from helpers.data.results import STORED


def store(name: str, study: Callable[[], Mapping[str, ArrayLike]]) -> None:
    """Run a study, and save it where `helpers.load_stored(name)` looks."""
    torch.set_flush_denormal(True)
    arrays = study()
    partial = STORED / f"{name}.partial"
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    partial.replace(STORED / f"{name}.npz")
