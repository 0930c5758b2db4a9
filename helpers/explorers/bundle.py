"""Join an explorer's ES modules into one JavaScript expression.

A widget's script cannot import its neighbours, and nor can a page opened from
file://. The modules keep to `import { a } from "./b.js";`, `export function`
and `export const`, so joining them needs no bundler. The book's build runs
this file without torch: it imports the standard library only.
"""

import json
import re
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent / "js"
PALETTE = json.loads((SCRIPTS.parents[1] / "palette.json").read_bytes())
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:function|const|class) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *//.*?$|/\*[* ].*?\*/", re.MULTILINE | re.DOTALL)


def _lean(path: Path) -> str:
    """A file without its comments and indents, which every page would load."""
    lines = _COMMENT.sub("", path.read_text(encoding="utf-8")).splitlines()
    return "".join(f"{line.strip()}\n" for line in lines if line.strip())


def colour_variables() -> str:
    """The palette as CSS declarations: --forget, --input and so on."""
    return "".join(f"--{key}:{value};" for key, value in PALETTE.items())


def bundle(name: str) -> str:
    """An expression whose value holds the exports of `js/NAME.js`."""
    css = _lean(SCRIPTS / "lib/explorer.css").replace("\n", "")
    style = f":host{{{colour_variables()}}}{css}"
    parts = [f"const [STYLE, PALETTE] = {json.dumps([style, PALETTE])};"]
    variables: dict[Path, str] = {}

    def include(path: Path) -> str:
        if path not in variables:
            variables[path] = f"module{len(variables)}"
            source = _IMPORT.sub(
                lambda m: f"const {m[1]} = {neighbour(path, m[2])};",
                _lean(path),
            )
            exports = ", ".join(m[2] for m in _EXPORT.finditer(source))
            body = _EXPORT.sub(r"\1", source) + f"return {{ {exports} }};"
            parts.append(f"const {variables[path]} = (() => {{\n{body}}})();")
        return variables[path]

    def neighbour(path: Path, relative: str) -> str:
        return include((path.parent / relative).resolve())

    main = include(SCRIPTS / f"{name}.js")
    return "\n".join(
        ['(() => { "use strict";', *parts, f"return {main}; }})()"]
    )


def page_script(name: str) -> str:
    """A script that starts the explorer just before it, with no kernel."""
    loader = (SCRIPTS / "lib/loader.js").read_text(encoding="utf-8")
    return f"{{\n{loader}start({bundle(name)});\n}}\n"
