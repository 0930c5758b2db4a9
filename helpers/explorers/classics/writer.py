"""The controls, presets and data of writer.js."""

from typing import Any

from ...data.datasets import load_stored
from ...data.weights import read_weights
from ..engine.controls import Slider, Text
from ..engine.explorer import Explorer, Preset
from ..engine.packing import pack_weights

WATER = "22,11 33,19 / 13,31 23,38 / 18,72 30,48"


def explore_writer(**settings: Any) -> Explorer:
    """The stored LSTM that finishes a Chinese character. `strokes` has x,y
    from 0 to 100 for each corner, with y downwards, and / between strokes."""
    controls = [
        Slider("t", "point", 0, 40, 1, colour="hidden"),
        Slider("temperature", "temperature", 0.1, 1.5, 0.1, colour="cell"),
        Slider("way", "completion", 1, 6, 1),
        Slider("seed", "seed", 1, 99, 1),
        Text("strokes", "corners, as x,y", 300),
    ]
    presets = [
        Preset(
            "Water",
            "Three drops on the left begin hundreds of characters that have "
            "to do with water. Press Clear, and draw your own.",
            {"strokes": WATER, "temperature": 0.4, "t": 0, "way": 1}
            | {"seed": 1},
        ),
        Preset(
            "A person",
            "Two strokes on the left stand for a person.",
            {"strokes": "32,12 26,28 8,53 / 24,37 25,84"},
        ),
        Preset(
            "Grass",
            "A line with two short ones through it begins the names of "
            "plants. The rest goes underneath.",
            {"strokes": "22,21 80,19 / 39,11 42,28 / 62,9 57,28"},
        ),
        Preset(
            "A roof",
            "A dot and a cover make a roof, and something must go under it.",
            {"strokes": "45,6 54,14 / 26,23 23,41 / 28,28 76,22 68,35"},
        ),
        Preset(
            "Tiny",
            "The three drops again, small and in the wrong place. The "
            "network reads them where it finds them likeliest.",
            {"strokes": "62,58 66,61 / 58,66 62,69 / 60,82 65,73"},
        ),
        Preset(
            "A scribble",
            "No character begins like this. The network goes on anyway, "
            "past the square's edges. The small squares show the whole.",
            {"strokes": "12,30 40,14 16,52 44,34 18,76 42,58"},
        ),
    ]
    weights = pack_weights(read_weights(load_stored("writer"), "model"))
    return Explorer(
        "writer",
        "A square in which you begin a Chinese character, and several ways "
        "in which an LSTM finishes it.",
        controls,
        presets,
        settings,
        {"weights": weights},
    ).showing("temperature")
