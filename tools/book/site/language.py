"""What Sphinx needs in order to build the pages in another language."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config

from ...translation.prose import TITLE, say_markdown
from ...translation.words import (
    HAN,
    in_english,
    say_labels,
    set_language,
    speaking,
    tr,
)
from ..notebooks import ROOT, Json

_INCLUDE = re.compile(r"```\{include\} (.*)\n:heading-offset: 1\n```")


def page_of(docname: str) -> str:
    return docname.removeprefix("book/")


def choose(app: Sphinx, config: Config) -> None:
    set_language(language := config.language.partition("_")[0])
    if in_english():
        return
    options = config.html_theme_options
    config.html_title = options["logo"]["text"] = tr("Gated Memory")
    config.numfig_format["figure"] = tr("Figure {0}.", "%s")
    config.html_css_files.append((f"{language}.css", {}))
    options["path_to_docs"] = language  # on the branch that Colab reads
    if options["repository_branch"] != "colab":  # no other holds these
        options["launch_buttons"] = {}
    options["footer_content_items"] = "translated.html"


def markdown_page(path: Path, keep_headings: bool = False) -> str:
    """A Markdown page with the files that it includes, in translation."""

    def included(found: re.Match[str]) -> str:
        text = (path.parent / found[1]).read_text(encoding="utf-8")
        return re.sub("(?m)^#", "##", text)

    text = _INCLUDE.sub(included, path.read_text(encoding="utf-8"))
    page = path.relative_to(ROOT / "book").with_suffix("").as_posix()
    with speaking(page=page):
        return say_markdown(text, keep_headings)


def read_markdown(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix == ".md" and not in_english():
        source[0] = markdown_page(path, keep_headings=True)


def retitle(app: Sphinx, doctree: nodes.document) -> None:
    """Each heading has its English anchor by now, and can change its words."""
    for paragraph in list(doctree.findall(nodes.paragraph)):
        if paragraph.astext().startswith(TITLE):
            first, *rest = paragraph.children
            section = paragraph.parent
            section[0][:] = [nodes.Text(first.astext()[1:]), *rest]
            section.remove(paragraph)


def mark_chinese(app: Sphinx, doctree: nodes.document) -> None:
    """Classes for zh.css. Chinese has no italics, and a line of it can break
    anywhere, so a table would squeeze a column to one character."""
    for cell in doctree.findall(nodes.entry):
        if not in_english() and re.search(HAN, text := cell.astext()):
            cell["classes"].append("brief" if len(text) < 6 else "lengthy")
    for stress in doctree.findall(nodes.emphasis):
        if re.search(HAN, stress.astext()):
            stress["classes"].append("han")


def name_parts(app: Sphinx, doctree: nodes.document) -> None:
    for contents in doctree.findall(addnodes.toctree):
        if contents["caption"]:
            contents["caption"] = tr(contents["caption"])


def add_context(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    top = "../" * page.count("/") + ("zh/" if in_english() else "../")
    context |= {"tr": tr, "other_edition": f"{top}{page}.html"}


def letter_drawings(app: Sphinx, error: Exception | None) -> None:
    """The drawings of Markdown pages, which Sphinx has only copied."""
    for source, ((docname, *_), name) in app.env.images.items():
        if source.endswith(".svg") and not (error or in_english()):
            copy = Path(app.outdir, "_images", name)
            with speaking(page=page_of(docname)):
                svg = say_labels(copy.read_text(encoding="utf-8"), "label")
            copy.write_text(svg, encoding="utf-8")


def mend_theme(app: Sphinx, error: Exception | None) -> None:
    """The theme has its own Chinese for all of its words but these."""
    missing = {
        "Color mode": tr("Color mode"),
        "Link to this heading": tr("Link to this heading"),
        "Link to this image": tr("Link to this image"),
        "Main": tr("Main"),
        "Page": tr("Page"),
        "Search this book...": tr("Search this book..."),
        "System Settings": tr("System Settings"),
        "Toggle primary sidebar": tr("Toggle primary sidebar"),
        "Toggle secondary sidebar": tr("Toggle secondary sidebar"),
    }
    words = re.compile(f'(?<==")({"|".join(map(re.escape, missing))})(?=")')
    for page in () if in_english() else Path(app.outdir).rglob("*.html"):
        text = words.sub(lambda w: missing[w[0]], page.read_text("utf-8"))
        page.write_text(text, encoding="utf-8")
