"""The controls, presets and data of queries.js."""

from typing import Any

from ..engine.controls import Slider, Toggle
from ..engine.explorer import Explorer, Preset


def explore_queries(**settings: Any) -> Explorer:
    """One query and five keys in a plane, with a mask and a slope."""
    words = ["Paris", "rain", "Rome", "lunch", "Oslo"]
    query: dict[str, Any] = {"group": "query", "colour": "output"}
    mask: dict[str, Any] = {"group": "mask", "colour": "forget"}
    keys: dict[str, Any] = {"group": "keys", "colour": "input"}
    controls = [
        Slider("t", "step t", 1, 5, 1),
        Slider("angle", "angle", -180, 180, 5, **query),
        Slider("length", "length", 0, 12, 0.5, **query),
        *(
            Slider(f"k_{j}", word, -180, 180, 5, **keys)
            for j, word in enumerate(words, 1)
        ),
        Slider("slope", "slope", 0, 2, 0.1, **mask),
        Toggle("causal", "hide the future", **mask),
    ]
    angles = {"k_1": 20, "k_2": 130, "k_3": 20, "k_4": -110, "k_5": 20}
    presets = [
        Preset(
            "Which city?",
            "The cities have one key, and the query matches it. Oslo is "
            "still to come, and the other two tie.",
            {"t": 4, "angle": 20, "length": 8, "slope": 0, "causal": True}
            | angles,
        ),
        Preset(
            "The latest city",
            "Each step back costs 1.5, so Rome outweighs Paris 20 times.",
            {"slope": 1.5},
        ),
        Preset(
            "What weather?",
            "A new query finds something else in the same keys.",
            {"angle": 130},
        ),
        Preset(
            "Peeking",
            "Without the causal mask, step 4 reads the word at step 5.",
            {"causal": False},
        ),
    ]
    return Explorer(
        "queries",
        "A query and five keys as arrows, and the weight that each word gets.",
        controls,
        presets,
        settings,
        {"words": words},
    )
