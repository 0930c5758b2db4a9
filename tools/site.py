"""The Sphinx extension that turns portable notebooks into the book's pages."""

import contextlib
import json
import re
import runpy
from pathlib import Path
from typing import Any

from docutils import nodes
from flit_core import buildapi
from sphinx.application import Sphinx
from sphinx.config import Config

from .claims import CheckRole, with_targets
from .notebooks import ROOT, Json, is_setup, solutions, source_of
from .reference import fill_reference

_EXPLORER = re.compile(r'<div data-explorer="([\w-]+)"')


def prepare_page(app: Sphinx, docname: str, source: list[str]) -> None:
    """Drop the set-up cell, fold the solutions and wire up the outputs."""
    if Path(app.env.doc2path(docname)).suffix != ".ipynb":
        return
    notebook = json.loads(source[0])
    cells = [cell for cell in notebook["cells"] if not is_setup(cell)]
    for start, stop in reversed(solutions(cells)):
        opening = '<details class="solution"><summary>Solution</summary>'
        cells[start]["source"] = opening
        closing = {"id": f"end-{start}", "source": "</details>"}
        cells.insert(stop, cells[start] | closing)
    page = "" if app.builder.name == "singlehtml" else docname
    for cell in cells:
        if "check(" in source_of(cell) or "mark(" in source_of(cell):
            cell["metadata"].setdefault("tags", []).append("claims")
        for output in cell.get("outputs", []):
            _prepare_output(cell, output.get("data", {}), page)
    source[0] = json.dumps(notebook | {"cells": with_targets(docname, cells)})


def _prepare_output(cell: Json, data: Json, docname: str) -> None:
    if any(mime.startswith("image/") for mime in data):
        alt = "".join(data["text/plain"])
        cell["metadata"]["mystnb"] = {"image": {"alt": alt}}
    markup = "".join(data.get("text/html", ""))
    if match := _EXPLORER.match(markup):
        script = f"{'../' * docname.count('/')}_static/explorers/{match[1]}.js"
        markup = re.sub(
            r"Run this cell to move it\..*",
            "Allow scripts to move it.</p></div>",
            markup,
        )
        if "\n" not in source_of(cell):  # a bare call says nothing
            cell["metadata"].setdefault("tags", []).append("remove-input")
        data["text/html"] = f'{markup}<script src="{script}"></script>'


def hold_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a comma or a full stop on the same line as its formula."""
    for math in list(doctree.findall(nodes.math)):
        parent, at = math.parent, math.parent.index(math)
        after = parent[at + 1] if at + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and after[:1] in tuple(",.:;?)"):
            mark, rest = nodes.Text(after[0]), nodes.Text(after[1:])
            held = nodes.inline("", "", math, mark, classes=["held"])
            parent[at : at + 2] = [held, rest]


def add_buttons(app: Sphinx, config: Config) -> None:
    """Offer Colab and the repository only once there is an address."""
    options = config.html_theme_options
    known = bool(options["repository_url"])
    options["use_repository_button"] = known
    colab = {"colab_url": "https://colab.research.google.com"}
    options["launch_buttons"] = colab if known else {}


def keep_mathjax(app: Sphinx) -> None:
    """The one-page build would judge by its first page, which has no maths."""
    if app.builder.name == "singlehtml":
        app.set_html_assets_policy("always")


def drop_thebe(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    """Thebe is always installed, never used, and logs errors when loaded."""

    def wanted(asset: Any) -> bool:
        body = asset.attributes.get("body", "")
        return "thebe" not in f"{asset.filename}{body}".lower()

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(wanted, context[kind])


def name_folds(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    """Let a screen reader say "Show the code", as the page does."""
    if "body" in context:
        generic = ' aria-label="Toggle hidden content"'
        context["body"] = context["body"].replace(generic, "")


def write_assets(app: Sphinx, error: Exception | None) -> None:
    """Add each explorer's script, the palette and the readers' wheel."""
    if error:
        return
    # Run by path: importing `helpers` would need torch.
    bundler = runpy.run_path(str(ROOT / "helpers/explorers/bundle.py"))
    static = Path(app.outdir).resolve() / "_static"
    (static / "explorers").mkdir(exist_ok=True)
    for path in bundler["SCRIPTS"].glob("*.js"):
        script = bundler["page_script"](path.stem)
        (static / "explorers" / path.name).write_text(script, encoding="utf-8")
    colours = f":root{{{bundler['colour_variables']()}}}"
    (static / "palette.css").write_text(colours, encoding="utf-8")
    with contextlib.chdir(ROOT):
        buildapi.build_wheel(str(static))


def setup(app: Sphinx) -> Json:
    app.add_role("check", CheckRole())
    app.connect("config-inited", add_buttons)
    app.connect("builder-inited", keep_mathjax)
    app.connect("source-read", prepare_page)
    app.connect("source-read", fill_reference)
    app.connect("doctree-read", hold_punctuation)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("html-page-context", name_folds)
    app.connect("build-finished", write_assets)
    return {"parallel_read_safe": True}
