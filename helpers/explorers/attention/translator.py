"""The controls, presets and data of translator.js."""

import json
from pathlib import Path
from typing import Any

from ...data.networks import stored_decoder
from ..engine.controls import Text
from ..engine.explorer import Explorer, Preset
from ..engine.packing import pack_decoder

#: Rough English for common words, model-translated. The network never sees it.
GLOSSES = Path(__file__).with_name("glosses.json")


def explore_translator(**settings: Any) -> Explorer:
    """A Chinese sentence of the reader's, in English, with its alignment."""
    presets = [
        Preset(
            "In step",
            "Both languages use the same order, so "
            "attention runs down the diagonal.",
            {"sentence": "我的妹妹喜欢喝咖啡。"},
        ),
        Preset(
            "Word order",
            "Chinese says when and where first, and English says them last.",
            {"sentence": "我昨天在图书馆看书。"},
        ),
        Preset(
            "Cats",
            "Chinese has no plural here, and English needs one.",
            {"sentence": "我有三只猫。"},
        ),
        Preset(
            "A failure",
            "It should say that neural networks have memory. Alone, 神 is a "
            "god.",
            {"sentence": "神经网络有记忆。"},
        ),
    ]
    return Explorer(
        "translator",
        "A Chinese sentence, its translation, and the characters that each "
        "English word looked at.",
        [Text("sentence", "Chinese", 60)],
        presets,
        settings,
        pack_decoder(stored_decoder("translator", "attention"))
        | {"glosses": json.loads(GLOSSES.read_bytes())},
    )
