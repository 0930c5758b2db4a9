"""The controls, presets and data of beam.js."""

from typing import Any

from ...data.networks import stored_decoder
from ..engine.controls import Slider, Text
from ..engine.explorer import Explorer, Preset
from ..engine.packing import pack_decoder


def explore_beam(**settings: Any) -> Explorer:
    """Beam search for the sounds of a word, round by round."""
    controls = [
        Text("word", "word", 30),
        Slider("t", "round", 1, 10, 1),
        Slider("width", "beam width", 1, 4, 1, colour="candidate"),
        Slider("penalty", "length penalty", 0, 2, 0.25),
    ]
    presets = [
        Preset(
            "A second chance",
            "Greedy search takes the likelier second sound. The beam keeps "
            "the runner-up alive too, and it overtakes.",
            {"word": "before", "t": 10, "width": 2, "penalty": 0},
        ),
        Preset(
            "Greedy goes wrong",
            "A beam of width 1 is greedy search. The likelier second sound "
            "wins, and there is no way back.",
            {"width": 1},
        ),
        Preset(
            "Stops too soon",
            "Every sound costs probability, and the shorter answer just wins.",
            {"word": "years", "width": 3},
        ),
        Preset(
            "No doubt",
            "One path has nearly all the probability, and the rest of the "
            "beam is wasted.",
            {"word": "stick", "width": 4},
        ),
    ]
    return Explorer(
        "beam",
        "The outputs that beam search keeps for a word, drawn as a tree.",
        controls,
        presets,
        settings,
        pack_decoder(stored_decoder("speller", "bidirectional")),
    )
