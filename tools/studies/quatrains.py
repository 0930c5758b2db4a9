"""A character model of Tang quatrains."""

from helpers.data.datasets import load_quatrains

from . import store
from .english import character_model


def study(updates: int = 1500) -> dict:
    text = load_quatrains()
    return character_model(text, updates, 66, width=48, units=128, dropout=0.2)


if __name__ == "__main__":
    store("quatrains", study)
