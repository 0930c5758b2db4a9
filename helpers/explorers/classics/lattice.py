"""The controls and presets of lattice.js."""

from typing import Any

from ..engine.controls import Choice, Text
from ..engine.explorer import Explorer, Preset


def explore_lattice(**settings: Any) -> Explorer:
    """The paths by which CTC spells a label, through frames that the reader
    sets. Each word of `frames` is a frame, and each sign in it is a vote."""
    controls = [
        Text("label", "label", 4),
        Text("frames", "frames", 180),
        Choice(
            "shading",
            "states show",
            ("share", "forward"),
            ("their share of the label", "the forward sum α"),
        ),
    ]
    presets = [
        Preset(
            "Many paths",
            "Each line from left to right spells the label. The thicker it "
            "is, the more of the label's probability it carries.",
            {
                "label": "sea",
                "frames": "sss sse eee eea aaa a--",
                "shading": "share",
            },
        ),
        Preset(
            "A double letter",
            "No line leads straight from the first e to the second. A blank "
            "must come between, or the two would merge.",
            {"label": "see", "frames": "sss se eee e- eee e--"},
        ),
        Preset(
            "Greedy goes wrong",
            "The blank is likeliest in every frame, and yet “a” is likelier "
            "than nothing, because it has many paths.",
            {"label": "a", "frames": "---aa ---aa ---aa"},
        ),
        Preset(
            "Too few frames",
            "Four letters and one blank need five frames. With four there is "
            "no path, and the loss is infinite.",
            {"label": "sees", "frames": "sss eee eee sss"},
        ),
    ]
    summary = "The paths through a few frames that spell a label under CTC."
    return Explorer("lattice", summary, controls, presets, settings)
