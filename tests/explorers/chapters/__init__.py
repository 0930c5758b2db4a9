"""What Python computes for each explorer, and what that must show.

The reference for the explorer "lstm-cell" is `lstm_cell(values, data)`, in its
chapter's module. It returns every entry that the script's `compute` does.
Where chaos makes an entry depend on rounding, it may return a function that
judges that entry. The browser tests compare the page with it.

The tests beside it hold each prompt and preset to what it promises.
"""

import importlib
import pkgutil

import numpy as np
import pytest
import torch

import helpers

from ...support.stored_explorers import SPECS, as_script_reads


def reference_for(explorer):
    name = explorer.replace("-", "_")
    for info in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{info.name}")
        if hasattr(module, name):
            return getattr(module, name)
    raise LookupError(f"no reference function named {name}")


def run_unit(cell, values, inputs, state=None):
    """Give a one-unit cell the weights W_f, U_f ... in `values`; unroll it."""
    cell = cell.double().requires_grad_(False)
    for parameter in cell.parameters():
        parameter.zero_()
    for block in cell.blocks:
        weights = {kind: values.get(f"{kind}_{block}", 0) for kind in "WUb"}
        cell.set_block(block, **weights)
    x = torch.tensor(inputs, dtype=torch.float64).view(1, -1, 1)
    trace = helpers.unroll(cell, x, state)
    return {name: value.flatten() for name, value in trace.items()}


class Scene:
    """An explorer after one press of a prompt's or a preset's button."""

    def __init__(self, name, key):
        self.spec = spec = SPECS[name]
        buttons = dict(enumerate(spec["prompts"], 1))
        buttons |= {each["label"]: each for each in spec["presets"]}
        self.values = as_script_reads(spec, buttons[key]["values"])
        self.data = spec["data"]

    def notches(self, name):
        """Every value that a slider can take."""
        (slider,) = (c for c in self.spec["controls"] if c["name"] == name)
        low, high, step = slider["low"], slider["high"], slider["step"]
        count = round((high - low) / step) + 1
        return [round(low + k * step, 9) for k in range(count)]

    def __call__(self, **moves):
        """The numbers drawn, as arrays, after the reader's `moves`."""
        assert moves.keys() <= self.values.keys()
        reference = reference_for(self.spec["name"])
        numbers = reference(self.values | moves, self.data)
        return {key: _plain(value) for key, value in numbers.items()}


def _plain(value):
    if callable(value):
        return value
    return np.array(value.tolist() if hasattr(value, "tolist") else value)


def prompt(name, number):
    """Run the test at a prompt, counted from 1. Marks can be stacked."""
    return pytest.mark.promise(name, number)


def preset(name, label):
    return pytest.mark.promise(name, label)
