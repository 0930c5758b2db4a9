"""Which sections each deck holds, as the guide for instructors lists them."""

import re
from dataclasses import dataclass

from ...translation.words import say

# A deck's link is followed by its question. A lecture's plan comes after that.
_DECK = re.compile(r'<a href="\.\./slides/([\w-]+)\.html">(.*?)</a>: (.*\?)')
_ROW = re.compile(r"(?m)^\| \d+ \|[^|]*\|([^|]*)\|")
_SECTION = re.compile(r"\]\(([\w/-]+)\.ipynb\)(?: \(([\d, ]+)\))?")


@dataclass
class Plan:
    """Each part is a section, and the numbers of its slides, or none for
    all of them."""

    name: str
    title: str
    question: str
    parts: list[tuple[str, list[int]]]


def plans_in(guide: str, sections: list[str]) -> list[Plan]:
    """A deck that is named after a chapter's folder has all its sections."""
    plans, pieces = [], _DECK.split(guide)
    for at in range(1, len(pieces), 4):
        name, title, question, after = pieces[at : at + 4]
        parts: list[tuple[str, list[int]]] = [
            (section, []) for section in sections if section.startswith(name)
        ]
        for column in _ROW.findall(after):
            for section, numbers in _SECTION.findall(column):
                parts.append(
                    (section, [*map(int, re.findall(r"\d+", numbers))])
                )
        title, question = (
            say(s, "cover of a deck") for s in (title, question)
        )
        plans.append(Plan(name, title, question, parts))
    return plans
