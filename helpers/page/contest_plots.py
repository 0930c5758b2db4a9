"""Plots of a contest, in which every seed is shown."""

from collections.abc import Mapping
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .plots import COLOURS


def _colour(rival: str, otherwise: str) -> str:
    kinds = (kind for kind in ("LSTM", "GRU", "RNN") if kind in rival)
    return COLOURS[next(kinds, otherwise)]


def plot_seeds(
    scores: Mapping[str, ArrayLike],
    label: str,
    baseline: float | None = None,
    log: bool = False,
    colour: str = "LSTM",
) -> Figure:
    """A row for each rival, with a dot for each seed's score, and a dashed
    line at the baseline's. `colour` is for rivals that name no cell."""
    figure, ax = plt.subplots(figsize=(6, 0.9 + 0.33 * len(scores)))
    for row, (rival, found) in enumerate(scores.items()):
        values = torch.as_tensor(found).detach().cpu().reshape(-1).numpy()
        heights = row + 0.13 * (np.arange(len(values)) - (len(values) - 1) / 2)
        ax.plot(values, heights, "o", color=_colour(rival, colour), alpha=0.75)
    if baseline is not None:
        ax.axvline(float(baseline), color=COLOURS["ink"], ls="--", linewidth=1)
    ax.set_yticks(range(len(scores)), list(scores))
    ax.set(xlabel=label, ylim=(len(scores) - 0.5, -0.5))
    ax.set_xscale("log" if log else "linear")
    return figure


def plot_sweeps(
    sweeps: Mapping[str, Mapping[float, np.ndarray]],
    label: str,
    setting: str = "learning rate",
    log: bool = False,
) -> Figure:
    """Each rival's score against the setting: every seed, and their mean."""
    figure, ax = plt.subplots()
    colours = cycle(["ink", "cell", "input", "forget", "update"])
    for rival, colour, mark in zip(sweeps, colours, cycle("os^Dv")):
        grid, table = list(sweeps[rival]), np.array([*sweeps[rival].values()])
        paint, line = _colour(rival, colour), "--" if mark in "^D" else "-"
        ax.plot(grid, table, mark, color=paint, alpha=0.5, markersize=4)
        ax.plot(grid, table.mean(axis=1), line, color=paint, label=rival)
    ax.set(xscale="log", yscale="log" if log else "linear", ylabel=label)
    tried = sorted(set().union(*sweeps.values()))
    ax.set(xticks=tried, xticklabels=[f"{x:g}" for x in tried], xlabel=setting)
    ax.set_xticks([], minor=True)
    figure.legend(loc="outside upper center", ncols=3)  # the lines end apart
    return figure
