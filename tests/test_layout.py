"""The architecture: what may import what, and one name for one thing."""

import ast
import importlib.util
from collections import Counter

from tools.book import notebooks
from tools.book.bundles import entry_points
from tools.book.notebooks import ROOT

BASE = {"validation", "progress", "tables"}
MAY_IMPORT = {
    "validation": set(),
    "progress": set(),
    "tables": set(),
    "migrate": {"nets", "diagnose", "tasks"},
    "nets": BASE,
    "data": BASE | {"nets"},
    "diagnose": BASE | {"nets"},
    "tasks": BASE | {"nets", "data"},
    "exercises": BASE,
    "page": BASE | {"nets", "diagnose"},
    "cache": BASE | {"data", "tasks", "page"},
    "explorers": BASE | {"nets", "data", "diagnose", "tasks"},
}
DRAWING = {"matplotlib", "anywidget", "ipywidgets", "IPython"}
MAY_DRAW = {"page", "explorers", "progress"}
FILES = sorted(
    {*ROOT.glob("helpers/**/*.py")} - {ROOT / "helpers/__init__.py"}
)


SHARED = [
    path
    for path in ROOT.glob("helpers/**/*.py")
    if not {"explorers", "exercises"} & set(path.relative_to(ROOT).parts)
]


def imports_of(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            module = importlib.util.resolve_name(relative, package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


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
    counts = Counter(path.stem for path in SHARED if path.stem != "__init__")
    assert [name for name, count in counts.items() if count > 1] == []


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


def test_the_shared_code_is_small():
    assert sum(path.read_bytes().count(b"\n") for path in SHARED) <= 5000


def test_each_script_lies_beside_its_declaration():
    for script in entry_points():
        name = script.name.partition(".")[0]
        module = script.with_name(f"{name.replace('-', '_')}.py")
        if script.parent.name == name:
            module = script.with_name("__init__.py")
        assert f'"{name}"' in module.read_text(encoding="utf-8")


def test_the_shared_scripts_import_no_explorer_and_the_cells_no_page():
    for path in ROOT.glob("helpers/explorers/js/*/*.js"):
        text = path.read_text(encoding="utf-8")
        assert 'from "../../' not in text, path
        if path.parent.name == "nets":
            assert 'from "../' not in text and "document" not in text, path
