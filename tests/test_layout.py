"""The architecture: what may import what, and one name for one thing."""

import ast
import importlib
from collections import Counter

import pytest

from helpers._moved import MOVED
from tools.book import notebooks
from tools.book.notebooks import ROOT
from tools.checks.graph import Module

from .release.interface import uses

BASE = {"validation", "progress"}
MAY_IMPORT = {
    "validation": set(),
    "progress": set(),
    "_moved": set(),
    "nets": BASE,
    "data": BASE | {"nets", "_moved"},
    "diagnose": BASE | {"nets"},
    "tasks": BASE | {"nets", "data"},
    "exercises": BASE,
    "page": BASE | {"nets", "diagnose"},
    "explorers": BASE | {"nets", "data", "diagnose", "tasks"},
}
DRAWING = {"matplotlib", "anywidget", "ipywidgets", "IPython"}
MAY_DRAW = {"page", "explorers", "progress"}
FILES = sorted(
    {*ROOT.glob("helpers/**/*.py")} - {ROOT / "helpers/__init__.py"}
)


def imports_of(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    return Module(name, path.read_text(encoding="utf-8")).bound.values()


def code_of(path):
    cells = notebooks.read(path)["cells"][1:]
    return "\n".join(notebooks.source_of(c) for c in cells if "outputs" in c)


def test_imports_run_one_way():
    wrong = []
    for path in FILES:
        own = path.relative_to(ROOT).with_suffix("").parts[1]
        for name in imports_of(path):
            package, folder, *_ = f"{name}.".split(".")
            if (
                package in ("tools", "tests")
                or (package in DRAWING and own not in MAY_DRAW)
                or (
                    package == "helpers"
                    and folder not in {own, *MAY_IMPORT[own]}
                )
            ):
                wrong.append(f"{path.relative_to(ROOT)} imports {name}")
    assert wrong == []


def test_no_two_modules_share_a_name():
    counts = Counter(path.stem for path in FILES if path.stem != "__init__")
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("old", MOVED)
def test_a_released_path_gives_the_very_same_objects(old):
    module = importlib.import_module(f"helpers.{old}")
    assert not (ROOT / f"helpers/{old.replace('.', '/')}.py").exists()
    for path in MOVED[old]:
        home = importlib.import_module(f"helpers.{path}")
        for name, thing in vars(home).items():
            if getattr(thing, "__module__", None) == home.__name__:
                assert name[0] == "_" or getattr(module, name) is thing


def test_the_book_itself_uses_no_released_path():
    old = tuple(f"helpers.{path}." for path in MOVED if path != "numpy_cells")
    paths = [*FILES, *ROOT.glob("tools/**/*.py")]
    names = [name for path in paths for name in imports_of(path)]
    for path in notebooks.all_notebooks():
        names += (name.replace(":", ".") for name in uses(code_of(path)))
    assert [name for name in names if f"{name}.".startswith(old)] == []


def test_a_chapters_explorers_are_in_the_module_named_for_it():
    found = {
        (path.parent.name[3:].replace("-", "_"), node.module)
        for path in notebooks.all_notebooks()
        for node in ast.walk(ast.parse(code_of(path)))
        if isinstance(node, ast.ImportFrom) and ".explorers" in node.module
        if path.parent.name != "book"
    }
    assert found == {(name, f"helpers.explorers.{name}") for name, _ in found}
    assert len(found) >= 7


def test_the_scripts_cells_know_nothing_of_the_page():
    for path in ROOT.glob("helpers/explorers/js/*/*.js"):
        text = path.read_text(encoding="utf-8")
        assert "/figures/" not in text, path
        if path.parent.name == "nets":
            assert 'from "../' not in text and "document" not in text, path
