"""Plots of a layer's health, from a trace or from a gradient monitor."""

from itertools import cycle

import matplotlib.pyplot as plt
import torch
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from torch.nn.utils.rnn import pad_sequence

from ..diagnose.monitoring import GradientMonitor
from ..diagnose.tracing import Trace
from .plots import COLOURS, label_lines

GATES = ("input", "forget", "reset", "update", "output")


def plot_saturation(
    trace: Trace, layer: int = 0, direction: int = 0
) -> Figure:
    """A panel for each gate and a dot for each unit, placed by the share of
    real steps at which it is shut (under 0.1) and open (over 0.9)."""
    names = [name for name in trace.names if name in GATES]
    if not names:
        raise ValueError(f"{trace!r} has no gates, only {trace.names}")
    gates = [trace.gate(name, layer, direction).cpu() for name in names]
    real = torch.arange(trace.output.shape[1]) < trace.lengths[:, None]
    figure = plt.figure(figsize=(6, 2.6))
    (axes,) = figure.subplots(1, len(names), sharey=True, squeeze=False)
    for ax, name, gate in zip(axes, names, gates):
        shut, wide = gate[real] < 0.1, gate[real] > 0.9
        shares = shut.float().mean(dim=0), wide.float().mean(dim=0)
        ax.scatter(*shares, s=7, color=COLOURS[name], clip_on=False)
        ax.plot([0, 1], [1, 0], color=COLOURS["ink"], linewidth=0.8)
        ax.set(title=f"{name} gate", xlabel="share shut", aspect=1)
        ax.set(xlim=(0, 1), xticks=[0, 0.5, 1])
    axes[0].set(ylim=(0, 1), yticks=[0, 0.5, 1], ylabel="share open")
    return figure


def plot_gradient(trace: Trace) -> Figure:
    """`trace.gradient_by_lag()`: the batch's median, and its middle 80%."""
    sizes = trace.gradient_by_lag()
    levels = torch.tensor([0.1, 0.5, 0.9], dtype=sizes.dtype)
    low, middle, high = sizes.nanquantile(levels, dim=0)
    figure, ax = plt.subplots()
    colour = COLOURS["hidden"]
    ax.fill_between(range(len(low)), low, high, color=colour, alpha=0.2, lw=0)
    ax.plot(middle, color=colour)
    if (middle > 0).any():
        ax.set_yscale("log", nonpositive="mask")
    ax.set_xlabel("lag: steps before the last")
    ax.set_ylabel("length of the gradient")
    return figure


def plot_gradient_flow(monitor: GradientMonitor) -> Figure:
    """What the monitor has seen so far: each layer's gradient by update, and
    a map of each recurrent layer's by update and time step."""
    if not monitor.layers:
        raise ValueError(
            "nothing is recorded yet: call backward() inside the monitor's "
            "`with` block"
        )
    maps = {name: rows for name, rows in monitor.steps.items() if rows}
    figure = plt.figure(figsize=(6, 2.3 * (1 + len(maps))))
    grid = figure.subplots(1 + len(maps), sharex=True, squeeze=False)
    top, *rest = grid[:, 0]
    colours = cycle(["cell", "forget", "input", "update", "candidate", "ink"])
    for (name, norms), colour in zip(monitor.layers.items(), colours):
        top.plot(norms, COLOURS[colour], label=name.replace(" l", " "), lw=1.2)
    top.set(ylabel="gradient's length", yscale="log")
    shades = [COLOURS["hidden"] + "00", COLOURS["hidden"]]
    for ax, (name, rows) in zip(rest, maps.items()):
        powers = pad_sequence(rows, padding_value=torch.nan).log10()
        image = ax.imshow(
            powers.clamp(min=-12).numpy(),
            cmap=LinearSegmentedColormap.from_list("", shades),
            extent=(-0.5, len(rows) - 0.5, 0.5, len(powers) + 0.5),
            origin="lower",
            aspect="auto",
            interpolation="nearest",
        )
        ax.set(title=f"gradient at the input of “{name}”", ylabel="time step")
        ax.grid(False)
        bar = ax.inset_axes((1.02, 0, 0.03, 1))
        figure.colorbar(image, bar, label="power of ten")
    grid[-1, 0].set_xlabel("update")
    label_lines(top)
    return figure
