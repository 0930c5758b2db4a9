"""Lets a search for a term, or for an error's words, find its section.

The sections need not use the words. The glossary and the page of symptoms
list them, each in a row that links to the section.
"""

import functools
import posixpath
import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from ...translation.words import HAN
from ..notebooks import ROOT, Json

_REVIEW = "book/09-review"
_LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+)\.(?:ipynb|md)(?:#[^)]*)?\)")


class Chinese(SearchEnglish):
    """Chinese has no spaces, so the index holds each character and each pair
    of neighbours. search.js cuts a query's words into the same pairs."""

    lang = "zh"

    def split(self, input: str) -> list[str]:
        pairs = re.findall(f"(?=({HAN}{HAN}))", input)
        return [*re.findall(rf"{HAN}|(?:(?!{HAN})\w)+", input), *pairs]


@functools.cache
def entries() -> dict[str, set[str]]:
    """For each page, the words that should lead to it."""
    found: dict[str, set[str]] = {}
    for name in ("glossary", "symptoms"):
        text = (ROOT / _REVIEW / f"{name}.md").read_text(encoding="utf-8")
        for row in re.findall(r"^\| (.*) \|$", text, re.MULTILINE):
            if link := _LINK.search(row):
                page = posixpath.normpath(f"{_REVIEW}/{link[2]}")
                found.setdefault(page, set()).update(_words(row.split(" | ")))
    return found


def _words(row: list[str]) -> list[str]:
    if term := _LINK.fullmatch(row[0]):
        names = re.split(r"[(),（）]", f"{term[1]},{row[1]}")
        # Chinese has no spaces, and Sphinx matches no less than half a name.
        pairs = re.findall(r"(?=([\u4e00-\u9fff]{2}))", row[1])
        return [name.strip() for name in names + pairs if name.strip()]
    return re.findall(r'"([^"]+)"', row[0].replace("\\", ""))


def add_entries(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    listed = sorted(entries().get(docname, ()))
    doctree += addnodes.index(
        entries=[("single", words, "", "main", None) for words in listed]
    )


def add_script(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    if page == "search":
        app.add_js_file("search.js", loading_method="defer")
