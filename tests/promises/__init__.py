"""What each prompt and preset promises, tested at its own settings.

The numbers come from the Python references. The browser tests show that the
page has the same ones at every prompt and preset.
"""

import numpy as np
import pytest

from ..browser.references import reference_for
from ..stored_explorers import SPECS, as_script_reads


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
