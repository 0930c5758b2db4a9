"""Explain each term of the glossary where a section first uses it."""

import functools
import re
from dataclasses import dataclass
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from ...translation.words import in_english, say, speaking, tr
from ..notebooks import ROOT

# Elsewhere in the book these words have an everyday meaning, or another one.
_ONLY_IN = {
    "alignment": "10-",
    "attention": "10-",
    "blank": "11-classics/(ctc|spoken)",
    "candidate": "0",
    "cell": "00-",
    "frame": "11-classics/(ctc|spoken)",
    "head": "10-attention/self-attention",
    "latency": "06-",
    "mask": "08-training/padding",
    "quantisation": "06-implementation/deploying",
    "span": "02-|08-training/initialization",
    "stateful": "06-implementation/deploying|08-",
    "step size": "10-attention/state-space",
    "unit": "00-",
    "temperature": "07-applications/text-generation|11-classics/handwriting",
}
_ROW = re.compile(r"^\| \[([^\]]+)\]\((\S+)\) \| ([^|]+) \| (.+) \|$", re.M)


@dataclass
class Term:
    """A row of the glossary. `page` is the section that teaches it."""

    entry: str
    page: str
    names: list[str]
    chinese: list[str]
    row: str


@functools.cache
def glossary() -> list[Term]:
    text = (ROOT / "book/09-review/glossary.md").read_text(encoding="utf-8")
    return [
        Term(
            row[1],
            row[2].removeprefix("../").partition(".")[0],
            [
                n.strip().lower()
                for n in re.split(r"[()]|, (?!key)", row[1])
                if n.strip()
            ],
            re.split("、(?=残差)", row[3].partition("（")[0]),
            row[0],
        )
        for row in _ROW.finditer(text)
    ]


def used_in(name: str, page: str) -> bool:
    return bool(re.match(_ONLY_IN.get(name, ""), page))


def meanings(page: str) -> dict[str, tuple[str, str]]:
    """By each of its names, a term's entry and its meaning in plain text."""
    found: dict[str, tuple[str, str]] = {}
    for term in glossary():
        with speaking(page="09-review/glossary"):
            meaning = say(term.row).removesuffix(" |").rpartition(" | ")[2]
        names = [name for name in term.names if used_in(name, page)]
        entry = term.entry
        if not in_english() and used_in(term.names[0], page):
            # One character is too often part of another word.
            names += [n.lower() for n in term.chinese if len(n) > 1]
            entry = tr(
                "{0} ({1})",
                "、".join(term.chinese),
                term.entry.partition(" (")[0],
            )
        found |= dict.fromkeys(names, (entry, re.sub(r"[$`]", "", meaning)))
    return found


def explain(app: Sphinx, doctree: nodes.document) -> None:
    docname = app.env.docname
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    known = meanings(docname.removeprefix("book/"))
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    term = re.compile(rf"(?<![\w（-])({names})s?(?![\w-])", re.I | re.ASCII)
    explained: set[str] = set()
    for text in list(doctree.findall(nodes.Text)):
        if not _is_prose(text):
            continue
        pieces: list[nodes.Node] = []
        done = 0
        for found in term.finditer(text):
            entry, meaning = known[found[1].lower()]
            if entry not in explained:
                explained.add(entry)
                meaning = escape(tr("{0}.", meaning))
                markup = (
                    f'<span class="term" data-entry="{escape(entry)}" '
                    f'aria-description="{meaning}">'
                    f"{found[0]}</span>"
                )
                pieces.append(nodes.Text(text[done : found.start()]))
                pieces.append(nodes.raw("", markup, format="html"))
                done = found.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[done:])])


def _is_prose(text: nodes.Text) -> bool:
    holder = text.parent
    while isinstance(holder, nodes.emphasis | nodes.strong):
        holder = holder.parent
    return isinstance(holder, nodes.paragraph)
