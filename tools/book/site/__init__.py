"""The Sphinx extension that turns portable notebooks into the book's pages."""

from sphinx.application import Sphinx

from ..claims import CheckRole
from ..notebooks import Json
from ..reference import fill_reference
from . import (
    assets,
    deferred_weights,
    downloads,
    language,
    maths,
    pages,
    search,
    stored_outputs,
    terms,
    theme,
)


def setup(app: Sphinx) -> Json:
    app.add_role("check", CheckRole())
    app.add_search_language(search.Chinese)
    app.connect("config-inited", theme.add_buttons)
    app.connect("config-inited", language.choose, priority=900)
    app.connect("env-before-read-docs", stored_outputs.refuse_unfit)
    app.connect("source-read", pages.prepare_page)
    app.connect("source-read", language.read_markdown)
    app.connect("source-read", fill_reference)
    app.connect("source-read", assets.link_assets)
    app.connect("doctree-read", language.retitle, priority=50)
    app.connect("doctree-read", language.name_parts, priority=400)
    app.connect("doctree-read", language.mark_chinese)
    app.connect("doctree-read", pages.hold_punctuation)
    app.connect("doctree-read", terms.explain, priority=900)
    app.connect("doctree-resolved", search.add_entries)
    app.connect("html-page-context", theme.drop_scripts, priority=900)
    app.connect("html-page-context", theme.offer_wheel, priority=900)
    app.connect("html-page-context", deferred_weights.load_later)
    app.connect("html-page-context", search.add_script)
    app.connect("html-page-context", language.add_context)
    app.connect("build-finished", language.letter_drawings)
    app.connect("build-finished", language.mend_theme)
    app.connect("build-finished", assets.write_assets)
    app.connect("build-finished", maths.typeset)
    app.connect("build-finished", downloads.write_downloads)
    return {"parallel_read_safe": True}
