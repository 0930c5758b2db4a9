"""An explorer in translation: its declaration, and its script's messages."""

import ast
import html
import json
import re
import runpy
from pathlib import Path

from ..book.notebooks import ROOT, Json, new_cell
from .words import in_english, say, tr

EXPLORERS = ROOT / "helpers/explorers"
_translated = runpy.run_path(f"{EXPLORERS}/engine/language.py")["translated"]
_CALL = re.compile(r'\btr\(\s*((?:"(?:[^"\\]|\\.)*"\s*)+)')
_NOTE = re.compile(
    r"""data-state=(["'])(?P<state>.*?)\1><p>.* (?P<remedy>Run this [^<]*)"""
)


def messages_in(path: Path) -> list[str]:
    """What a script, a Python file or a template passes to `tr`."""
    calls = _CALL.findall(path.read_text(encoding="utf-8"))
    return [ast.literal_eval(f"({literal})") for literal in calls]


def script_words(name: str) -> dict[str, str]:
    """The translations for a script and for all that it imports."""
    paths = [
        p for p in EXPLORERS.glob(f"*/{name}.js") if p.parts[-2] != "built"
    ]
    for path in paths:
        named = re.findall(r'from "(.*\.js)"', path.read_text("utf-8"))
        found = dict.fromkeys((path.parent / n).resolve() for n in named)
        paths += [each for each in found if each not in paths]
    messages = (message for path in paths for message in messages_in(path))
    return {m: tr(m) for m in messages if tr(m) != m}


def say_spec(spec: Json, said: dict[str, str] | None = None) -> Json:
    """`said` gains each translation."""
    said = {} if said is None else said
    return _translated(
        spec, lambda text: said.setdefault(text, say(text, "explorer"))
    )


def say_note(markup: str) -> str:
    """The element that holds an explorer's state, and stands in for it."""
    if in_english() or not (note := _NOTE.search(markup)):
        return markup
    spec = say_spec(json.loads(html.unescape(note["state"])))
    state = json.dumps(spec, separators=(",", ":"), ensure_ascii=False)
    words = f"{html.escape(spec['summary'])} {say(note['remedy'])}"
    said = f'data-state="{html.escape(state)}"><p>{words}'
    return markup.replace(note[0], said)


def words_cell(cells: list[Json], prompts: bool = True) -> list[Json]:
    """The code cell that translates these cells' explorers in a kernel."""
    said: dict[str, str] = {}
    for output in (o for cell in cells for o in cell.get("outputs", [])):
        markup = "".join(output.get("data", {}).get("text/html", ""))
        if note := _NOTE.search(markup):
            spec = json.loads(html.unescape(note["state"]))
            say_spec(spec if prompts else spec | {"prompts": []}, said)
            said[note["remedy"]] = say(note["remedy"])
            said |= script_words(spec["name"])
    if not (said := {k: v for k, v in said.items() if k != v}):
        return []
    literal = json.dumps(said, indent=4, ensure_ascii=False)
    title = tr("Show the explorers in Chinese")
    source = (
        f"# @title {title}\n"
        "from helpers.explorers.engine.explorer import Explorer\n\n"
        f"Explorer.translations = {literal}"
    )
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    return [new_cell("code", source, "translations") | {"metadata": folded}]
