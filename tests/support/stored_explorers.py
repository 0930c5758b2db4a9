"""The explorers as the notebooks have stored them."""

import html
import json
import re

from tools.book import notebooks


def specs_in(cell):
    markup = "".join(
        "".join(output.get("data", {}).get("text/html", ""))
        for output in cell.get("outputs", [])
    )
    states = re.findall(r'data-state="([^"]*)"', markup)
    return [json.loads(html.unescape(state)) for state in states]


def _first_of_each():
    found = {}
    for path in notebooks.all_notebooks():
        for cell in notebooks.read(path)["cells"]:
            for spec in specs_in(cell):
                found.setdefault(spec["name"], spec)
    return found


#: Each explorer's state, by name, as its section shows it.
SPECS = _first_of_each()


def as_script_reads(spec, stored):
    """Stored settings, in the form that `compute` receives."""
    values = dict(stored)
    for control in spec["controls"]:
        name = control["name"]
        if control["kind"] == "Choice":
            values[name] = control["options"][stored[name]]
        if control["kind"] == "Numbers":
            row = [float(word) for word in stored[name].split()]
            values[name] = row + [0] * (control["count"] - len(row))
    return values
