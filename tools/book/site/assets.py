"""The files that the build adds to _static."""

import contextlib
import runpy
from pathlib import Path

from flit_core import buildapi
from sphinx.application import Sphinx

from ..notebooks import ROOT


def write_assets(app: Sphinx, error: Exception | None) -> None:
    """Add each explorer's script, the palette and the readers' wheel."""
    if error:
        return
    # Run by path: importing `helpers` would need torch.
    bundler = runpy.run_path(str(ROOT / "helpers/explorers/engine/bundle.py"))
    static = Path(app.outdir).resolve() / "_static"
    (static / "explorers").mkdir(exist_ok=True)
    for path in bundler["SCRIPTS"].glob("figures/*.js"):
        script = bundler["page_script"](path.stem)
        (static / "explorers" / path.name).write_text(script, encoding="utf-8")
    colours = f":root{{{bundler['colour_variables']()}}}"
    (static / "palette.css").write_text(colours, encoding="utf-8")
    with contextlib.chdir(ROOT):
        buildapi.build_wheel(str(static))
