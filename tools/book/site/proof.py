"""Folded code and its claims, as a mark in the margin that opens them."""

import ast
import re
from html import escape

from ...translation.words import say, tr
from ..claims import label
from ..notebooks import Json, markdown_cell, raw_html, source_of

_TITLE = re.compile(r"# @title (.*)\n?")


def tests_in(source: str, claims: list[str]) -> list[str]:
    """For each claim, the expression that `check` was given to judge it."""
    calls = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and len(node.args) == 2
        if ast.unparse(node.func) in ("check", "helpers.check")
    ]

    def pattern(sentence: ast.expr) -> str:
        if isinstance(sentence, ast.JoinedStr):
            return "".join(map(pattern, sentence.values))
        if isinstance(sentence, ast.Constant):
            return re.escape(str(sentence.value))
        return ".*"

    def test(claim: str) -> str:
        fitting = [c for c in calls if re.fullmatch(pattern(c.args[0]), claim)]
        closest = sorted(fitting, key=lambda c: len(pattern(c.args[0])))
        return ast.unparse(closest[-1].args[1]) if closest else ""

    return [test(claim) for claim in claims]


def claim_cell(claim: str, section: str, test: str = "") -> Json:
    """A claim that held, under the label by which the review links to it."""
    how = tr("Tested by {0}", f"<code>{escape(test)}</code>")
    tested = f"<br><small>{how}</small>" * bool(test)
    line = raw_html(f"<p>{escape(say(claim, 'claim'))}{tested}</p>")
    box = f":::{{container}} claim\n{line}\n:::"
    return markdown_cell(f"({label(section, claim)})=\n{box}")


def fold(cells: list[tuple[Json, list[str]]], section: str) -> list[Json]:
    """One mark for neighbouring folded cells, each with its claims."""
    if not cells:
        return []
    count = sum(len(claims) for _, claims in cells)
    kind, words = "proof", tr("{0} claims tested", count)
    if count == 1:
        words = tr("1 claim tested")
    elif not count:
        first = "helpers.setup()" in source_of(cells[0][0])
        kind, words = "source", tr("Imports") if first else tr("Code")
    opening = f'<details class="fold {kind}"><summary>{words}</summary><div>'
    parts = [markdown_cell(opening)]
    for cell, claims in cells:
        tests = tests_in(source_of(cell), claims) if claims else []
        parts += [claim_cell(c, section, t) for c, t in zip(claims, tests)]
    for cell, _ in cells:
        source = source_of(cell)
        if title := _TITLE.match(source):
            header = escape(say(title[1], "title of folded code"))
            parts.append(markdown_cell(f"<header>{header}</header>"))
        parts.append(cell | {"source": _TITLE.sub("", source), "metadata": {}})
    return [*parts, markdown_cell("</div></details>")]
