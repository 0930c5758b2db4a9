"""Record what a release promises. Run it in a checkout of that release:

python -m tests.release.record NAME
"""

import json
import re
import sys
import zipfile
from pathlib import Path

import torch

import helpers

from .interface import arguments, members, resolve, uses
from .models import MODELS, TRACED, answer, contents


def code_alone(path):
    """A notebook's code cells as they are, with the text that they printed."""
    notebook = json.loads(path.read_bytes())
    cells = [c for c in notebook["cells"] if c["cell_type"] == "code"]
    for cell in cells:
        cell["outputs"] = [o for o in cell["outputs"] if "text" in o]
    return notebook | {"cells": cells}


def interface(notebooks):
    names = {f"helpers:{name}" for name in helpers.__all__}
    for notebook in notebooks.values():
        cells = ("".join(cell["source"]) for cell in notebook["cells"])
        names.update(uses("\n".join(cells)))
    names |= {member for name in names for member in members(name)}
    studies = sorted(Path("helpers/data/stored").glob("*.npz"))
    commands = re.findall(r'add\("(\w+)"', Path("run.py").read_text())
    return {
        "names": {name: arguments(resolve(name)) for name in sorted(names)},
        "studies": {s.stem: [*helpers.load_stored(s.stem)] for s in studies},
        "commands": commands,
    }


def saved_things():
    torch.manual_seed(0)
    for name, make in MODELS.items():
        model = make().requires_grad_(False)
        yield f"{name}.model", model
        yield f"{name}.state_dict", model.state_dict()
        yield f"{name}.answer", answer(name, model)
    for name, make in TRACED.items():
        trace = helpers.trace(make(), torch.randn(4, 2, 3))
        yield f"{name}.trace", trace
        yield f"{name}.contents", contents(trace)


def main(name):
    paths = sorted(Path("book").rglob("*.ipynb"))
    notebooks = {path.as_posix(): code_alone(path) for path in paths}
    target = Path(__file__).with_name(f"{name}.zip")
    with zipfile.ZipFile(target, "x", zipfile.ZIP_LZMA) as archive:
        archive.writestr("interface.json", json.dumps(interface(notebooks)))
        for path, notebook in notebooks.items():
            archive.writestr(path, json.dumps(notebook))
        for key, thing in saved_things():
            with archive.open(f"saved/{key}", "w") as file:
                torch.save(thing, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
