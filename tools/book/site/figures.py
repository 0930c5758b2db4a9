"""Put a drawing into its page, where its text takes the page's face and ink.

A notebook's SVG is lettered for Matplotlib's font, in one grey for any theme.
"""

import json
import re
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ...translation.words import say, say_labels
from ..notebooks import ROOT

_INK = json.loads((ROOT / "helpers/palette.json").read_bytes())["ink"]
_LETTERS = 16  # pixels, for a drawing's ordinary text
_PLOT_LETTERS = 11  # the same, in Matplotlib's points


def inline(svg: str, alt: str, name: str) -> str:
    """The drawing as one line of HTML. `name` is the prefix of its ids."""
    root = ElementTree.fromstring(svg)
    used = set(re.findall(r"#([\w-]+)", svg))
    for part in root.iter():
        part.tag = part.tag.partition("}")[2]
        part.attrib = {k.split("}")[-1]: v for k, v in part.attrib.items()}
        if (old := part.attrib.pop("id", None)) in used:
            part.set("id", f"{name}-{old}")
    for part in list(root.iter()):
        for unwanted in ("metadata", "style", "desc"):
            for child in part.findall(unwanted):
                part.remove(child)
        if part.tag == "text":
            _reletter(part)
    sized = re.search(r'font-size="(\d+)"', svg)  # only a diagram says
    letters = float(sized[1]) if sized else _PLOT_LETTERS
    view = root.attrib["viewBox"]
    width = float(view.split()[2]) * _LETTERS / letters
    root.attrib = {
        "viewBox": view,
        "text-anchor": root.get("text-anchor", "start"),
        "role": "img",
        "style": f"--width:{width:.0f}px;--letters:{letters:g}px",
    }
    markup = " ".join(ElementTree.tostring(root, encoding="unicode").split())
    markup = re.sub(r'(url\(|href=")#', rf"\1#{name}-", markup)
    markup = say_labels(markup, "label")
    alt = escape(say(alt, "alternative text"))
    return markup.replace("<svg", f'<svg aria-label="{alt}"', 1)


def _reletter(text: Element) -> None:
    """Leave the face to the page, and give the size as a share of its own."""
    if len(text) and all("x" in glyph.attrib for glyph in text):
        _flow(text)
    for part in text.iter():
        style = dict(re.findall(r"([\w-]+): ([^;]+)", part.get("style", "")))
        colour = style.pop("fill", None) or part.attrib.pop("fill", _INK)
        style.pop("font-family", None)
        if size := style.pop("font-size", None):
            share = float(size.removesuffix("px")) / _PLOT_LETTERS
            style["font-size"] = f"{share:.2f}em"
        if colour != _INK:
            style["--tint"] = colour
        part.set("style", ";".join(f"{k}:{v}" for k, v in style.items()))


def _flow(text: Element) -> None:
    """Matplotlib places each glyph of a label that has maths in it. Join them
    into runs, centred where they were, so that any face spaces them well."""
    glyphs = sorted(text, key=lambda glyph: float(glyph.attrib["x"]))
    left, right = (float(glyphs[k].attrib["x"]) for k in (0, -1))
    text.clear()
    text.set("x", f"{(left + right + 0.5 * _PLOT_LETTERS) / 2:.1f}")
    text.set("text-anchor", "middle")
    for glyph in glyphs:
        look = {key: glyph.attrib[key] for key in ("y", "style")}
        if not len(text) or text[-1].attrib != look:
            SubElement(text, "tspan", look)
        text[-1].text = (text[-1].text or "") + (glyph.text or "")
    height = 0.0
    for run in text:  # a new y would start a new line, with its own centre
        y = float(run.attrib.pop("y"))
        run.set("dy", f"{y - height:.1f}")
        height = y
