"""The files that a page's download button gives."""

import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ...translation.explorers import say_note, words_cell
from ...translation.prose import say_markdown
from ...translation.words import in_english, speaking, tr
from .. import notebooks
from ..address import pages_address, read_config, repository_address
from ..notebooks import Json
from .language import markdown_page, page_of

_LINK = re.compile(
    r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"\((?P<page>[\w./-]+)\.(?:ipynb|md)(?P<anchor>#[^)]*)?\)"
)
_PICTURE = re.compile(r"\[!\[[^\]]*\]\([^)]*\)\]\([^)]*\) ")  # in a link


def standing_alone(
    markdown: str, docname: str, site: str, places: Mapping[str, str]
) -> str:
    """Markdown whose links need no neighbouring file.

    They lead to the pages at `site`. If the book is not published, they turn
    into words that say where to look, which `places` gives for each page.
    Pictures are left out.
    """

    def replace(link: re.Match[str]) -> str:
        page = posixpath.normpath(f"{docname}/../{link['page']}")
        text = link["text"]
        if site:
            return f"[{text}]({site}/{page}.html{link['anchor'] or ''})"
        if places[page].strip("“”").lower() == text.lower():
            return text
        return tr("{0} ({1})", text, places[page])

    return _LINK.sub(replace, _PICTURE.sub("", markdown))


def edition_address() -> str:
    """Where this edition's pages are published, or else empty."""
    site = pages_address(read_config())
    return site and site + ("" if in_english() else "/zh")


def _place(env: BuildEnvironment, docname: str) -> str:
    numbers = env.toc_secnumbers.get(docname, {}).get("")
    if not numbers:
        return f"“{env.titles[docname].astext()}”"
    if len(numbers) == 1:
        return tr("chapter {0}", *numbers)
    return tr("section {0}", ".".join(map(str, numbers)))


def in_translation(notebook: Json) -> Json:
    """Its prose and its explorers are translated. Its code, and so whatever
    else the code prints, are not."""
    setup, *cells = notebook["cells"]
    added = words_cell(cells)
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = say_markdown(notebooks.source_of(cell))
        for data in (o.get("data", {}) for o in cell.get("outputs", [])):
            if "text/html" in data:
                data["text/html"] = say_note("".join(data["text/html"]))
    notice = tr(
        "A language model translated this notebook from the English. Its "
        "code, and what the code prints, are in English. To report a "
        "mistake, open an issue in the book's repository."
    )
    notice = f"---\n\n{notice} {repository_address(read_config())}".strip()
    cells.append(notebooks.new_cell("markdown", notice, "translated"))
    return notebook | {"cells": [setup, *added, *cells]}


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    """Mend each notebook's links, and wrap each source for `book.js`."""
    if error or app.builder.name != "html":
        return
    site = edition_address()
    places = {name: _place(app.env, name) for name in app.env.found_docs}
    for docname in places:
        source = Path(app.env.doc2path(docname))
        copy = Path(app.outdir, "_sources", source.relative_to(app.srcdir))
        if source.suffix == ".ipynb":
            notebook = notebooks.read(source)
            if not in_english():
                with speaking(page=page_of(docname)):
                    notebook = in_translation(notebook)
            for cell in notebook["cells"]:
                if cell["cell_type"] == "markdown":
                    text = notebooks.source_of(cell)
                    text = standing_alone(text, docname, site, places)
                    cell["source"] = text.splitlines(keepends=True)
            notebooks.write(copy, notebook)
        elif not in_english():
            copy.write_text(markdown_page(source), encoding="utf-8")
        detail = json.dumps(copy.read_text(encoding="utf-8"))
        Path(f"{copy}.js").write_text(
            "document.currentScript.dispatchEvent("
            f'new CustomEvent("source", {{ detail: {detail} }}));\n',
            encoding="ascii",
        )
