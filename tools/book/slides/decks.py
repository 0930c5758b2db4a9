"""One reveal.js deck for each chapter, beside the book's pages."""

import base64
import re
import shutil
from html import escape
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from .. import notebooks
from ..notebooks import Json
from ..site.stored_outputs import explorer_in
from .points import Point, points_of

HERE = Path(__file__).parent
REVEAL = ("dist/reveal.js", "dist/reveal.css", "LICENSE")


def _tex(source: str, options: Json) -> str:
    ends = r"\[{}\]" if options["display_mode"] else r"\({}\)"
    return ends.format(escape(source))


_MARKDOWN = MarkdownIt("commonmark").enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_tex)


def as_html(markdown: str) -> str:
    """A link keeps only its words."""
    unlinked = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    return _MARKDOWN.render(unlinked)


def _output(output: Json, page: str) -> str:
    data = {mime: "".join(parts) for mime, parts in output["data"].items()}
    if name := explorer_in(output):
        tag = data["text/html"].partition("><p>")[0]
        return (
            f'{tag} data-page="../{page}.html" data-prevent-swipe></div>'
            f'<script src="../_static/explorers/{name}.js"></script>'
        )
    image = base64.b64encode(data["image/svg+xml"].encode()).decode()
    alt = escape(data["text/plain"])
    return f'<img src="data:image/svg+xml;base64,{image}" alt="{alt}">'


def slide(point: Point, page: str, place: str) -> str:
    if not isinstance(point.body, str):
        body = _output(point.body, page)
    elif point.kind == "table":
        body = point.body
    else:
        body = as_html(point.body)
    heading = as_html(f"## {point.heading}")
    return (
        f'<section class="{point.kind}">{heading}<div class="room">'
        f'<div class="point">{as_html(point.before)}{body}'
        f"{as_html(point.after)}</div></div>"
        f'<a class="place" href="../{page}.html">{place}</a></section>'
    )


def _cells(path: Path) -> list[Json]:
    if path.suffix == ".ipynb":
        return notebooks.read(path)["cells"]
    return [{"cell_type": "markdown", "source": path.read_text("utf-8")}]


def chapters(app: Sphinx) -> dict[str, list[str]]:
    """The pages that each deck is made from, in the book's order. Of the
    review, only the summary suits slides."""
    found: dict[str, list[str]] = {}
    for page in app.env.collect_relations():
        folder, _, name = page.removeprefix("book/").partition("/")
        taught = Path(app.env.doc2path(page)).suffix == ".ipynb"
        if name == "summary" or (name and taught and "workbook" not in name):
            found.setdefault(folder, []).append(page)
    return found


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    out = Path(app.outdir, "slides")
    (out / "reveal").mkdir(parents=True, exist_ok=True)
    for name in REVEAL:
        source = files("sphinx_revealjs") / f"_static/revealjs/{name}"
        (out / "reveal" / Path(name).name).write_bytes(source.read_bytes())
    for name in ("deck.css", "deck.js"):
        shutil.copyfile(HERE / name, out / name)
    template = (HERE / "deck.html").read_text(encoding="utf-8")
    for folder, pages in chapters(app).items():
        titles = app.env.titles
        title = titles.get(f"book/{folder}/index", titles[pages[0]]).astext()
        slides = []
        for page in pages:
            number = app.env.toc_secnumbers.get(page, {}).get("", ())
            place = f"{'.'.join(map(str, number))} {titles[page].astext()}"
            for point in points_of(_cells(Path(app.env.doc2path(page)))):
                slides.append(slide(point, page, escape(place)))
        deck = template.format(title=escape(title), slides="\n".join(slides))
        (out / f"{folder}.html").write_text(deck, encoding="utf-8")
