"""An explorer's script, in the forms that a widget and a page can run.

Neither can import a neighbouring module, so Deno has joined each explorer's
modules into one file of `built/`. The book's build runs this file without
torch: it imports the standard library only.
"""

import json
from collections.abc import Mapping
from pathlib import Path

EXPLORERS = Path(__file__).resolve().parents[1]
BUILT = EXPLORERS / "built"
PALETTE = json.loads((EXPLORERS.parent / "palette.json").read_bytes())


def colour_variables() -> str:
    """The palette as CSS declarations: --forget, --input and so on."""
    return "".join(f"--{key}:{value};" for key, value in PALETTE.items())


def exports_of(script: Path, **constants: object) -> str:
    """An expression for a built script's exports. It can read `constants`."""
    lines = [f"const {k} = {json.dumps(v)};" for k, v in constants.items()]
    lines += ["const module = {};", script.read_text(encoding="utf-8")]
    body = "\n".join(lines)
    return f'(() => {{ "use strict";\n{body}\nreturn module.exports; }})()'


def bundle(name: str, words: Mapping[str, str] | None = None) -> str:
    """An expression for the exports of the explorer's script, NAME.js.
    `words` translates its messages."""
    css = (EXPLORERS / "js/engine/explorer.css").read_text(encoding="utf-8")
    style = f":host{{{colour_variables()}}}{css}"
    constants = {"STYLE": style, "PALETTE": PALETTE, "WORDS": words or {}}
    if (worker := BUILT / f"{name}.worker.js").exists():
        constants["WORKER"] = exports_of(worker)
    return exports_of(BUILT / f"{name}.js", **constants)


def page_script(name: str, words: Mapping[str, str] | None = None) -> str:
    """A script that starts the explorer just before it, with no kernel."""
    loader = (EXPLORERS / "js/engine/loader.js").read_text(encoding="utf-8")
    return f"{{\n{loader}start({bundle(name, words)});\n}}\n"
