"""Which parts of an explorer's declaration are words for the reader.

The book's build runs this file without torch, so it imports no other.
"""

from collections.abc import Callable
from typing import Any

_WORDS = {"summary", "label", "labels", "group", "note", "text", "answer"}
_WORDS_IN_DATA = {"meanings", "quantity", "steps"}
_SETTINGS = {"values", "start"}


def translated(part: Any, say: Callable[[str], str], key: str = "") -> Any:
    """A copy of a spec, in which `say` has been applied to those words."""
    if key == "data":
        return {
            name: translated(value, say, "text")
            if name in _WORDS_IN_DATA
            else value
            for name, value in part.items()
        }
    if isinstance(part, dict) and key not in _SETTINGS:
        return {
            name: translated(value, say, key if key in _WORDS else name)
            for name, value in part.items()
        }
    if isinstance(part, list | tuple):
        return type(part)(translated(value, say, key) for value in part)
    return say(part) if key in _WORDS and isinstance(part, str) else part
