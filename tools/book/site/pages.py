"""From a notebook, refreshed or saved by Jupyter, to the cells of its page."""

import itertools
import json
import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from ...translation.explorers import say_note
from ...translation.prose import say_markdown
from ...translation.words import say, say_labels, say_result, speaking, tr
from ..notebooks import (
    Json,
    is_setup,
    markdown_cell,
    raw_html,
    solutions,
    source_of,
)
from . import figures, proof
from .stored_outputs import explorer_in

# The plain text of `interact`'s widget, and of the function that it returns.
_INTERACT = re.compile(r"interactive\(children=|<function ")
_HELD = re.compile(r"^✓ (.*)\n?", re.MULTILINE)
_FAILED = re.compile(r"^(?:✗|\? NOT CHECKED|.*OUT OF DATE).*\n?", re.MULTILINE)
_ORIGIN = re.compile(r"^(?:Stored result|Computed just now), .*\n?", re.M)
_SEEDS = re.compile(r"Stored result, on (\d+) ")
_RANGE = re.compile(r"\(?[\d.,]+%?–[\d.,]+%?\)?")  # a line can break at a dash
# Lists of numbers in neighbouring cells run together if their lines break.
_LISTS = re.compile(r"(?:<td>[\d.%]+, [^<]*</td>\s*){2,}")
_ONLY_SHOWS = re.compile(r"(helpers\.show_source\(.*\)\n?)+")
# What a workbook says to a reader who is running it.
_REMINDER = re.compile(r'^assert "mark" in globals.*\n+')
_UNTRIED = re.compile(r"^○ \w+: not attempted\n?", re.MULTILINE)
_CAPTION = "**Figure.** "


def prepare_page(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix != ".ipynb":
        return
    depth = 0 if app.builder.name == "singlehtml" else docname.count("/")
    static, section = f"{'../' * depth}_static", docname.removeprefix("book/")
    with speaking(page=section):
        page = as_page(json.loads(source[0]), static, section)
    source[0] = json.dumps(page)


def as_page(notebook: Json, static: str, section: str = "") -> Json:
    """Drop the set-up cell, fold the solutions and the proof, and lay out
    what is left."""
    notebook["metadata"].pop("widgets", None)
    cells = [
        cell
        for cell in notebook["cells"]
        if source_of(cell).strip() and not is_setup(cell)
    ]
    for start, stop in reversed(solutions(cells)):
        summary = tr("Solution")
        opening = f'<details class="solution"><summary>{summary}</summary>'
        cells[start]["source"] = opening
        cells.insert(stop, markdown_cell("</details>"))
    page = [*_laid_out(cells, static, section)]
    numbered = [cell | {"id": f"cell-{k}"} for k, cell in enumerate(page)]
    return notebook | {"cells": numbered}


def _laid_out(cells: list[Json], static: str, section: str) -> Iterator[Json]:
    """A folded cell's results come first, and then the mark that opens it."""
    numbers = itertools.count(1)
    waiting: list[tuple[Json, list[str]]] = []
    origins: list[str] = []  # of stored results, until a result is shown
    for cell in cells:
        shown = [cell]
        if cell["cell_type"] == "markdown":
            if source_of(cell).startswith("#"):  # its results are others
                origins.clear()
            cell["source"] = say_markdown(source_of(cell), keep_headings=True)
        elif cell["cell_type"] == "code":
            _drop_widgets(cell)
            cell["source"] = _REMINDER.sub("", source_of(cell))
            _take(cell, _UNTRIED)
            tags = cell["metadata"].get("tags", [])
            failed, claims = _take(cell, _FAILED), _take(cell, _HELD)
            origins += _take(cell, _ORIGIN)
            if any(map(explorer_in, cell["outputs"])):
                if "\n" not in source_of(cell):  # a bare call says nothing
                    tags = ["remove-input"]
            elif _ONLY_SHOWS.fullmatch(source_of(cell)):
                tags = ["remove-input"]
            results = [*_results(cell, static, numbers)]
            if results or claims:
                results += _origins([*dict.fromkeys(origins)])
                origins.clear()
            shown = [*_lines("failed", failed), *results]
            if "hide-input" not in tags:
                shown += [proof.claim_cell(c, section) for c in claims]
                if "remove-input" not in tags:
                    shown.insert(0, cell)
        if shown:
            yield from proof.fold(waiting, section)
            yield from shown
            waiting = []
        if "hide-input" in cell["metadata"].get("tags", []):
            waiting.append((cell, claims))
    yield from proof.fold(waiting, section)


def _take(cell: Json, lines: re.Pattern[str]) -> list[str]:
    """Remove such lines from what the cell printed, and return them."""
    found = []
    for output in cell["outputs"]:
        if "text" in output:
            found += lines.findall(text := "".join(output["text"]))
            output["text"] = lines.sub("", text)
    cell["outputs"] = [
        o for o in cell["outputs"] if o.get("text", "kept").strip()
    ]
    return found


def _lines(kind: str, texts: list[str]) -> list[Json]:
    said = (
        "\n".join(say_result(line, "printed") for line in text.splitlines())
        for text in texts
    )
    html = [f'<p class="{kind}">{escape(text.strip())}</p>' for text in said]
    return [markdown_cell(raw_html(line)) for line in html]


def _origins(lines: list[str]) -> list[Json]:
    """Stored results share a line. Two lines would seem to disagree."""
    seeds = [found[1] for line in lines if (found := _SEEDS.match(line))]
    if len(seeds) < max(2, len(lines)):
        return _lines("origin", lines)
    line = tr(
        "Stored results, on {0} to {1} seeds. They still match this code.",
        min(seeds, key=int),
        max(seeds, key=int),
    )
    return [markdown_cell(raw_html(f'<p class="origin">{line}</p>'))]


def _results(
    cell: Json, static: str, numbers: Iterator[int]
) -> Iterator[Json]:
    """Take out of the cell what is shown apart from its code. A folded cell's
    sentences are among that, and the size of a rounding error is not."""
    folded = "hide-input" in cell["metadata"].get("tags", [])
    outputs: list[Json] = cell["outputs"]
    cell["outputs"] = []
    for output, after in zip(outputs, [*outputs[1:], {}]):
        data = _data(output)
        markdown = data.get("text/markdown", "")
        markup = data.get("text/html", "")
        if name := explorer_in(output):
            yield _explorer(name, markup, static, next(numbers))
        elif "image/svg+xml" in data:
            caption = _data(after).get("text/markdown", "")
            yield _figure(data, caption.removeprefix(_CAPTION), next(numbers))
        elif table := re.search("<table.*</table>", markup, re.DOTALL):
            plain = re.sub(r' (class|border|style)="[^"]*"', "", table[0])
            plain = say_labels(plain, "cell of a table")
            plain = _LISTS.sub(
                lambda run: run[0].replace("<td>", '<td class="held">'), plain
            )
            plain = _RANGE.sub(r'<span class="held">\g<0></span>', plain)
            yield markdown_cell(raw_html(f'<div class="result">{plain}</div>'))
        elif markdown:
            if not markdown.startswith(_CAPTION):
                yield markdown_cell(say_markdown(markdown))
        elif folded and "differ by" not in output.get("text", "differ by"):
            yield from _lines("printed", [output["text"]])
        elif any(mime.startswith("image/") for mime in data):
            image = {"image": {"alt": say(data["text/plain"])}}
            metadata = {"tags": ["remove-input"], "mystnb": image}
            yield cell | {"outputs": [output], "metadata": metadata}
        else:
            cell["outputs"].append(output)


def _data(output: Json) -> dict[str, str]:
    return {m: "".join(v) for m, v in output.get("data", {}).items()}


def _label(number: int) -> str:
    name = tr("Figure {0}.", number)
    return f'<a class="number" href="#figure-{number}">{name}</a>'


def _figure(data: dict[str, str], caption: str, number: int) -> Json:
    name = f"figure-{number}"
    svg = figures.inline(data["image/svg+xml"], data["text/plain"], name)
    opening = raw_html(f'<figure class="drawn" id="{name}">{svg}<figcaption>')
    text = f"{_label(number)} {say_markdown(caption)}"
    return markdown_cell(f"{opening}\n\n{text}\n\n</figcaption></figure>")


def _explorer(name: str, markup: str, static: str, number: int) -> Json:
    note = markup.rsplit(" Run this cell", 1)[0].partition("<p>")[2]
    note = escape(say(unescape(note), "explorer"))
    remedy = tr("Allow scripts to move it.")
    tag = say_note(markup).partition("<p>")[0]
    return markdown_cell(
        raw_html(
            f'<figure class="live popout" id="figure-{number}">'
            f"<figcaption>{_label(number)} {note}</figcaption>"
            f"{tag}<p>{remedy}</p></div>"
            f'<script src="{static}/explorers/{name}.js"></script></figure>'
        )
    )


def _drop_widgets(cell: Json) -> None:
    """A widget is dead without its kernel. An explorer's note is kept, and
    the still picture that follows it is not."""

    def lasts(output: Json) -> bool:
        if "data" not in output:
            return True
        data = output["data"]
        output["data"] = {m: data[m] for m in data if "/vnd." not in m}
        if explorer_in(output):
            return True
        text = "".join(data.get("text/plain", ""))
        if "interact" in source_of(cell) and _INTERACT.match(text):
            return False
        # A progress bar that has finished leaves an output with no data.
        return bool(text or {*output["data"]} - {"image/png"}) and not any(
            "widget" in mime for mime in data
        )

    cell["outputs"] = list(filter(lasts, cell["outputs"]))


def hold_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a comma or a full stop on the same line as its formula."""
    for math in list(doctree.findall(nodes.math)):
        parent, at = math.parent, math.parent.index(math)
        after = parent[at + 1] if at + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and after[:1] in tuple(
            ",.:;?)，。：；？）、"
        ):
            mark, rest = nodes.Text(after[0]), nodes.Text(after[1:])
            held = nodes.inline("", "", math, mark, classes=["held"])
            parent[at : at + 2] = [held, rest]
