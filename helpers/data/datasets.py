"""The data and results that come with the book. NOTICE.md has the credits."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ..validation import require_one_of

Examples = list[tuple[list[str], Any]]
DATA = Path(__file__).parent
STORED = DATA / "stored"
PARTS = "train", "validation", "test"


def load_stored(name: str) -> dict[str, np.ndarray]:
    """The arrays that `stored_study` has under `name`, unchecked."""
    require_one_of("name", name, sorted(p.stem for p in STORED.glob("*.npz")))
    return dict(np.load(STORED / f"{name}.npz"))


def load_digits() -> tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]:
    """MNIST digits: (x, y) for 4,000 to train on, and for 1,000 held out.

    x is (batch, 28, 28), from 0 for paper to 1 for ink. As a sequence, a step
    is one row of pixels, from the top down. y is (batch,), the digit shown.

    The split is fixed: the first 400 of each digit, and the last 100. In both
    parts the labels run 0, 1, ... 9, 0, 1, ..., so any slice of 10k examples
    holds k of each.
    """
    with np.load(DATA / "digits.npz") as arrays:
        images, labels = arrays["images"], arrays["labels"]
    order = np.argsort(labels, kind="stable").reshape(10, -1).T.flatten()
    x = torch.from_numpy(images[order]).float() / 255
    y = torch.from_numpy(labels[order]).long()
    return (x[:4000], y[:4000]), (x[4000:], y[4000:])


def split_three_ways(items: Sequence) -> tuple:
    """The first 90% to train on, 5% to choose by, and the last 5% to test."""
    first, second = len(items) * 18 // 20, len(items) * 19 // 20
    return items[:first], items[first:second], items[second:]


def read_text(name: str, part: str = "text") -> str:
    with np.load(DATA / f"{name}.npz") as arrays:
        return arrays[part].tobytes().decode()


def load_austen() -> str:
    """Three of Jane Austen's novels, one paragraph to a line. Emma is last."""
    return read_text("austen")


def load_bicycles() -> pd.Series:
    """Hires in each hour of 2011 and 2012, with NaN for the 165 absent."""
    with np.load(DATA / "bicycles.npz") as arrays:
        hours = pd.DatetimeIndex(arrays["hours"].astype("datetime64[s]"))
        hires = pd.Series(arrays["hires"], hours, float, name="hires")
    return hires.asfreq("h")


def read_examples(name: str, part: str = "text") -> Examples:
    rows = (line.split("\t") for line in read_text(name, part).splitlines())
    return [(words.split(), label) for label, words in rows]


def load_phrases() -> tuple[Examples, Examples, Examples]:
    """(words, "pro" or "con") to train on, to choose by, and to test on."""
    return split_three_ways(read_examples("phrases"))
