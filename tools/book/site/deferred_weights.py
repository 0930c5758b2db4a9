"""Move each large network out of its page, so that the text arrives first."""

import hashlib
import html
import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from ...translation.words import tr
from ..notebooks import Json

HEAVY = 200_000  # characters of an explorer's state
_EXPLORER = re.compile(
    r'<div data-explorer="(?P<name>[\w-]+)" data-state="(?P<state>[^"]*)">'
    r'<p>[^<]*</p></div><script src="(?P<folder>[^"]*)/[\w-]+\.js">'
)
# It hands over the state, and gives its place to the explorer's own script.
_LOADER = """{{
const here = document.currentScript, next = document.createElement("script");
here.previousElementSibling.dataset.state = {state};
next.src = new URL("{name}.js", here.src);
here.replaceWith(next);
}}
"""


def load_later(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    def replace(found: re.Match[str]) -> str:
        name, state = found["name"], html.unescape(found["state"])
        if len(state) < HEAVY:
            return found[0]
        digest = hashlib.sha256(state.encode()).hexdigest()[:8]
        file = Path(app.outdir, f"_static/explorers/{name}.{digest}.js")
        file.parent.mkdir(parents=True, exist_ok=True)
        script = _LOADER.format(name=name, state=json.dumps(state))
        file.write_text(script, encoding="ascii")
        note = tr(
            "It appears once its network has loaded, if scripts are allowed."
        )
        return (
            f'<div data-explorer="{name}"><p class="awaited">{note}'
            f'</p></div><script async src="{found["folder"]}/{file.name}">'
        )

    if "body" in context:
        context["body"] = _EXPLORER.sub(replace, context["body"])
