"""The files that a page's download button gives."""

import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .. import notebooks
from ..address import pages_address, read_config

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
        return f"{text} ({places[page]})"

    return _LINK.sub(replace, _PICTURE.sub("", markdown))


def _place(env: BuildEnvironment, docname: str) -> str:
    numbers = env.toc_secnumbers.get(docname, {}).get("")
    if not numbers:
        return f"“{env.titles[docname].astext()}”"
    kind = "chapter" if len(numbers) == 1 else "section"
    return f"{kind} {'.'.join(map(str, numbers))}"


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    """Mend each notebook's links, and wrap each source for `book.js`."""
    if error or app.builder.name != "html":
        return
    site = pages_address(read_config())
    places = {name: _place(app.env, name) for name in app.env.found_docs}
    for docname in places:
        source = Path(app.env.doc2path(docname))
        copy = Path(app.outdir, "_sources", source.relative_to(app.srcdir))
        if source.suffix == ".ipynb":
            notebook = notebooks.read(source)
            for cell in notebook["cells"]:
                if cell["cell_type"] == "markdown":
                    text = notebooks.source_of(cell)
                    text = standing_alone(text, docname, site, places)
                    cell["source"] = text.splitlines(keepends=True)
            notebooks.write(copy, notebook)
        detail = json.dumps(copy.read_text(encoding="utf-8"))
        Path(f"{copy}.js").write_text(
            "document.currentScript.dispatchEvent("
            f'new CustomEvent("source", {{ detail: {detail} }}));\n',
            encoding="ascii",
        )
