"""The controls, presets and data of cliff.js."""

from typing import Any

from ..engine.controls import Slider
from ..engine.explorer import Explorer, Preset


def explore_cliff(**settings: Any) -> Explorer:
    """Gradient descent on one unit's bias, with and without clipping."""
    updates = 12
    controls = [
        Slider("U", "weight U", 0.5, 1.3, 0.01, colour="hidden"),
        Slider("length", "length T", 2, 40, 1),
        Slider("start", "starting bias", -1, 1, 0.01),
        Slider("rate", "learning rate", 0.01, 0.1, 0.01),
        Slider("threshold", "clip at", 0.5, 20, 0.5),
        Slider("t", "update", 1, updates, 1),
    ]
    presets = [
        Preset(
            "Over the edge",
            "One update lands on the cliff face. The next throws the "
            "unclipped bias far out on to the plain.",
            {"U": 1.1, "length": 20, "start": -0.44, "rate": 0.05}
            | {"threshold": 2, "t": updates},
        ),
        Preset(
            "Short sequence",
            "With the same U and three steps there is only a hill, and both "
            "runs walk down it.",
            {"length": 3},
        ),
        Preset(
            "Weak feedback",
            "With U well below 1, no length of sequence makes a cliff.",
            {"U": 0.6, "length": 40},
        ),
        Preset(
            "Lucky stride",
            "From another start the unclipped run steps clean over the "
            "cliff, and never learns that it was there.",
            {"start": -0.42},
        ),
    ]
    return Explorer(
        "cliff",
        "A loss with a cliff in it, descended with and without clipping.",
        controls,
        presets,
        settings,
        {"target": 0.7, "updates": updates},
    )
