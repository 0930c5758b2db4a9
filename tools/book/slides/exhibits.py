"""What a slide shows, taken from its cell, as HTML."""

import json
import re
from html import escape, unescape
from textwrap import dedent
from typing import TypeVar
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...translation.explorers import say_spec
from ...translation.prose import say_markdown
from ...translation.words import say, say_labels, tr
from ..notebooks import Json, source_of
from ..site import figures
from ..site.stored_outputs import explorer_in
from .written import Slide

T = TypeVar("T")


def _tex(source: str, options: Json) -> str:
    ends = r"\[{}\]" if options["display_mode"] else r"\({}\)"
    return ends.format(escape(source))


_MARKDOWN = MarkdownIt("commonmark").enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_tex)


def as_html(markdown: str, inline: bool = False) -> str:
    """A link keeps only its words."""
    words = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    markup = (_MARKDOWN.renderInline if inline else _MARKDOWN.render)(words)
    formula = r'<span class="math inline">[^<]*</span>[,.:;?，。：；？、]'
    return re.sub(formula, r'<span class="held">\g<0></span>', markup)


def _outputs(slide: Slide, mime: str) -> list[str]:
    everything = (o.get("data", {}) for o in slide.cell.get("outputs", []))
    return ["".join(data[mime]) for data in everything if mime in data]


def _numbered(slide: Slide, found: list[T]) -> T:
    if not 1 <= slide.number <= len(found):
        raise ValueError(f"its cell has no {slide.show} {slide.number}")
    return found[slide.number - 1]


def _places(wanted: list[str], present: list[str]) -> list[int]:
    """Where each of `wanted` stands. To want none is to want all."""
    if missing := [name for name in wanted if name not in present]:
        raise ValueError(f"{missing[0]!r} is not among {present}")
    return [k for k, name in enumerate(present) if name in (wanted or present)]


def equation(slide: Slide) -> str:
    formulas = re.findall(r"(?s)\$\$(.*?)\$\$", source_of(slide.cell))
    unstopped = re.sub(
        r"\s*[.,](\s*\\end\{\w+\})?\s*$", r"\1", _numbered(slide, formulas)
    )
    return as_html(f"$${unstopped}$$")


def figure(slide: Slide) -> str:
    svg = _numbered(slide, _outputs(slide, "image/svg+xml"))
    alt = _outputs(slide, "text/plain")[-1]
    return figures.inline(svg, alt, f"figure-{slide.cell['id']}")


def _rows(slide: Slide, markup: str) -> list[ElementTree.Element]:
    found = re.findall(r"(?s)<table.*?</table>", markup)
    return [*ElementTree.fromstring(_numbered(slide, found)).iter("tr")]


def table(slide: Slide) -> str:
    """The rows and columns are chosen by their English names."""
    markup = "".join(_outputs(slide, "text/html"))
    said = say_labels(markup, "cell of a table")
    if slide.cell["cell_type"] == "markdown":
        source = source_of(slide.cell)
        markup, said = as_html(source), as_html(say_markdown(source))
    head, *body = _rows(slide, markup)
    names = ["".join(row[0].itertext()) for row in body]
    columns = _places(slide.columns, ["".join(c.itertext()) for c in head])
    head, *body = _rows(slide, said)
    lines = []
    for row in [head, *(body[k] for k in _places(slide.rows, names))]:
        cells = (ElementTree.tostring(row[k], "unicode") for k in columns)
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(lines)}</table>"


def code(slide: Slide) -> str:
    """The cell's code, or that which it shows. `lines` gives the beginnings
    of the first and the last line to keep."""
    shown = "\n".join(
        [*_outputs(slide, "text/markdown"), source_of(slide.cell)]
    )
    fenced = re.findall(r"(?s)```python\n(.*?)```", shown)
    source = _numbered(slide, fenced or [source_of(slide.cell)])
    if slide.lines:
        first, last = map(re.escape, slide.lines)
        part = re.search(rf"(?ms)^(?= *{first}).*?^ *{last}[^\n]*", source)
        if not part:
            raise ValueError(f"its code has no lines {slide.lines}")
        source = part[0]
    return highlight(dedent(source), PythonLexer(), HtmlFormatter())


def explorer_spec(slide: Slide) -> Json:
    notes = [o for o in slide.cell.get("outputs", []) if explorer_in(o)]
    markup = "".join(_numbered(slide, notes)["data"]["text/html"])
    state = re.findall(r"""data-state=(["'])(.*?)\1""", markup)[0][1]
    return say_spec(json.loads(unescape(state)))


def explorer(slide: Slide) -> str:
    spec = explorer_spec(slide)
    if slide.preset:
        (at,) = _places([slide.preset], [p["id"] for p in spec["presets"]])
        spec["start"] = spec["presets"][at]["values"]
    name, state = spec["name"], escape(json.dumps(spec))
    return (
        f'<div data-explorer="{name}" data-state="{state}" data-prevent-swipe>'
        f'</div><script src="../_static/explorers/{name}.js"></script>'
    )


def choices(slide: Slide) -> str:
    """They are translated together, since "None" means little alone."""
    said = say("\n".join(slide.choices), "choices on a slide").splitlines()
    items = (f"<li>{as_html(choice, inline=True)}</li>" for choice in said)
    return f"<ol>{''.join(items)}</ol>" if slide.choices else ""


def exhibit(slide: Slide) -> str:
    makers = {f.__name__: f for f in (equation, figure, table, code, explorer)}
    try:
        return makers.get(slide.show, choices)(slide)
    except ValueError as error:
        raise ValueError(f"on the slide “{slide.headline}”, {error}") from None


def notes(slide: Slide) -> str:
    """The prose, and then a figure's caption, or an explorer's words."""
    texts = [say_markdown(slide.prose)]
    if slide.show == "figure":
        for caption in _outputs(slide, "text/markdown"):
            texts.append(say_markdown(caption.removeprefix("**Figure.** ")))
    if slide.show == "explorer":
        spec = explorer_spec(slide)
        texts += [
            tr("**{0}.** {1}", p["label"], p["note"]) for p in spec["presets"]
        ]
        texts += [
            f"{prompt['text']} *{prompt['answer']}*"
            for prompt in spec.get("prompts", [])
        ]
    return as_html("\n\n".join(texts))
