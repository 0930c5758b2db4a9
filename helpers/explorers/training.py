"""The explorers of chapter 8. Keyword arguments set the opening values."""

from typing import Any

import numpy as np

from .engine.controls import Choice, Slider, Toggle
from .engine.explorer import Explorer, Preset


def explore_spans(**settings: Any) -> Explorer:
    """How long each unit of a new LSTM remembers, by its forget bias."""
    controls = [
        Slider("bias", "forget bias", -1, 7, 0.1, colour="forget"),
        Slider("span", "chrono span (2 is off)", 2, 1000, 2, colour="input"),
        Slider("lag", "lag that the task needs", 1, 500, 1),
    ]
    presets = [
        Preset(
            "Default",
            "All 32 units lie on this one curve, and forget within a few "
            "steps.",
            {"bias": 0, "span": 2, "lag": 100},
        ),
        Preset(
            "Bias 1",
            "The usual advice takes every span from 2 steps to 3.7. That is "
            "still short.",
            {"bias": 1},
        ),
        Preset(
            "Bias 5",
            "Now every unit is slow, and none is left for quick changes.",
            {"bias": 5},
        ),
        Preset(
            "Chrono",
            "The spans are spread out, from a few steps up to the one given.",
            {"span": 100},
        ),
    ]
    draws = (np.arange(32) + 0.5) / 32  # evenly spread, as a typical draw is
    summary = "How much of a memory each of 32 new units keeps, by lag."
    data = {"draws": draws.tolist()}
    return Explorer("spans", summary, controls, presets, settings, data)


def explore_window(**settings: Any) -> Explorer:
    """A stream cut into windows: what crosses a cut, and what does not."""
    controls = [
        Slider("window", "window", 2, 40, 1),
        Slider("now", "step of the question", 21, 40, 1, colour="hidden"),
        Slider("lag", "lag of the cue", 0, 20, 1, colour="input"),
        Toggle("carry", "carry the state across cuts", colour="cell"),
    ]
    presets = [
        Preset(
            "Stateless",
            "The state is wiped at each cut. The cue is not even remembered.",
            {"window": 10, "now": 34, "lag": 7, "carry": False},
        ),
        Preset(
            "Stateful",
            "The state crosses the cut, but the gradient does not.",
            {"carry": True},
        ),
        Preset(
            "A lucky cut",
            "The same lag falls inside one window, and can be learned.",
            {"carry": True, "now": 39},
        ),
        Preset(
            "Too short",
            "No window can hold both ends, wherever they fall.",
            {"carry": True, "window": 5},
        ),
    ]
    summary = "How far the state and the gradient reach in a cut-up stream."
    return Explorer("window", summary, controls, presets, settings)


def explore_padding(**settings: Any) -> Explorer:
    """An untrained LSTM reads three sequences, and then their padding."""
    controls = [
        Slider("padding", "steps of padding", 0, 40, 1),
        Slider("bias", "forget bias", -1, 5, 0.1, colour="forget"),
        Choice("handling", "padding is", ("after", "before", "packed")),
    ]
    presets = [
        Preset(
            "A little",
            "Three different sequences. The rings mark the answers that they "
            "give with no padding.",
            {"padding": 2, "bias": 1, "handling": "after"},
        ),
        Preset(
            "A lot",
            "The network runs on, and all three drift to the same answer.",
            {"padding": 30},
        ),
        Preset(
            "Before",
            "The answers stay apart, but A and C miss their rings. The "
            "padding has moved the state before the sequence begins.",
            {"padding": 30, "handling": "before"},
        ),
        Preset(
            "Packed",
            "The layer is told the lengths, and stops.",
            {"padding": 30, "handling": "packed"},
        ),
    ]
    rng, units = np.random.default_rng(0), 8

    def uniform(*shape: int) -> list:
        return (rng.uniform(-1, 1, shape) / units**0.5).round(3).tolist()

    data = {
        "W": uniform(4 * units, 1),
        "U": uniform(4 * units, units),
        "b": uniform(4 * units),
        "sequences": [[1, 3, 2, 3, 3], [2, -2, 1, 2, -1], [-1, -3, 1, -3, -3]],
    }
    summary = "An LSTM's answer to three sequences, as padding is added."
    return Explorer("padding", summary, controls, presets, settings, data)


def explore_rate(**settings: Any) -> Explorer:
    """Adam descends a bowl of eight weights, with noisy gradients."""
    controls = [
        Slider("power", "rate, as a power of ten", -3.5, 0.5, 0.1),
        Slider("warm_up", "warm-up steps", 0, 100, 5, colour="input"),
        Toggle("anneal", "lower the rate to zero", colour="forget"),
    ]
    presets = [
        Preset(
            "Too slow",
            "Each step is about as long as the rate, and there are only 200.",
            {"power": -3, "warm_up": 0, "anneal": False},
        ),
        Preset(
            "Too fast",
            "The first steps overshoot. Then the noise keeps the loss high.",
            {"power": 0.2},
        ),
        Preset(
            "Warmed up",
            "The overshoot goes, but the floor stays.",
            {"power": 0.2, "warm_up": 40},
        ),
        Preset(
            "Annealed",
            "The floor falls with the rate.",
            {"power": 0.2, "warm_up": 40, "anneal": True},
        ),
    ]
    rng = np.random.default_rng(0)
    data = {
        "curvature": [1, 1, 2, 2, 4, 8, 16, 32],
        "start": [2, -1.5, 1, -1, 0.5, -0.3, 0.2, -0.1],
        "noise": rng.normal(size=(200, 8)).round(2).tolist(),
    }
    summary = "The loss of a noisy descent, under a learning-rate schedule."
    return Explorer("rate", summary, controls, presets, settings, data)
