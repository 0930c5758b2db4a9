"""The files that the build adds to _static, and the links to them."""

import contextlib
import runpy
import shutil
from pathlib import Path

from flit_core import buildapi
from sphinx.application import Sphinx

from ...translation.explorers import script_words
from ...translation.words import tr
from ..notebooks import ROOT, TATOEBA_CREDITS, wheel_name


def write_assets(app: Sphinx, error: Exception | None) -> None:
    """Add each explorer's script, the palette, the credits and the wheel."""
    if error:
        return
    # Run by path: importing `helpers` would need torch.
    bundler = runpy.run_path(str(ROOT / "helpers/explorers/engine/bundle.py"))
    static = Path(app.outdir).resolve() / "_static"
    (static / "explorers").mkdir(exist_ok=True)
    for path in bundler["BUILT"].glob("*.js"):
        if path.name.endswith(".worker.js"):
            continue
        script = bundler["page_script"](path.stem, script_words(path.stem))
        (static / "explorers" / path.name).write_text(script, encoding="utf-8")
    colours = f":root{{{bundler['colour_variables']()}}}"
    (static / "palette.css").write_text(colours, encoding="utf-8")
    if TATOEBA_CREDITS.exists():
        shutil.copy(TATOEBA_CREDITS, static)
    with contextlib.chdir(ROOT):
        buildapi.build_wheel(str(static))


def link_assets(app: Sphinx, docname: str, source: list[str]) -> None:
    """Fill in a page's <!-- wheel --> and <!-- tatoeba -->."""
    static = f"{'../' * docname.count('/')}_static"
    wheel = f'<a href="{static}/{wheel_name()}" download>{wheel_name()}</a>'
    names = tr("This copy of the book lacks their names.")
    if TATOEBA_CREDITS.exists():
        authors = tr("each sentence's author")
        link = f'<a href="{static}/{TATOEBA_CREDITS.name}">{authors}</a>'
        names = tr("The credits give {0}.", link)
    for marker, text in {"wheel": wheel, "tatoeba": names}.items():
        source[0] = source[0].replace(f"<!-- {marker} -->", text)
