"""Whether a notebook, as it was last saved, can still give a live page."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..notebooks import Json, is_setup, read, source_of


def explorer_in(output: Json) -> str | None:
    """The name of the explorer whose note this output holds."""
    markup = "".join(output.get("data", {}).get("text/html", ""))
    match = re.match(r'<div data-explorer="([\w-]+)"', markup)
    return match[1] if match else None


def refuse_unfit(app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    """Stop the build before it makes a page with parts missing."""
    messages = []
    for path in (Path(env.doc2path(name)) for name in sorted(names)):
        if path.suffix == ".ipynb" and (fault := first_fault(read(path))):
            name = path.relative_to(app.srcdir).as_posix()
            messages.append(
                f"{name} cannot give a live page: {fault}. To run it and "
                f"store its outputs:\n    python3 run.py refresh {name}"
            )
    if messages:
        raise SystemExit("\n".join(messages))


def first_fault(notebook: Json) -> str | None:
    return next(_faults(notebook["cells"]), None)


def _faults(cells: list[Json]) -> Iterator[str]:
    explorers: set[str] = set()
    for number, cell in enumerate(cells, 1):
        source = source_of(cell).strip()
        if cell["cell_type"] != "code" or not source or is_setup(cell):
            continue
        if cell["execution_count"] is None:
            yield f"cell {number} was not run, or its outputs were cleared"
        for output in cell["outputs"]:
            if output["output_type"] == "error":
                yield f"cell {number} raised {output['ename']}"
        if _ends_in_explorer(source, explorers):
            if not any(map(explorer_in, cell["outputs"])):
                yield f"cell {number} has lost its explorer"


def _ends_in_explorer(source: str, variables: set[str]) -> bool:
    """`variables` names the explorers kept so far, and gains this cell's."""

    def is_explorer(value: ast.expr) -> bool:
        match value:
            case ast.Call(ast.Attribute(inner, "ask" | "showing")):
                return is_explorer(inner)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                return name.startswith("explore_")
        return isinstance(value, ast.Name) and value.id in variables

    try:
        statements = ast.parse(source).body
    except SyntaxError:  # IPython's own syntax, such as %time
        return False
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value) if is_explorer(value):
                variables.add(name)
            case ast.Assign([ast.Name(name)]):
                variables.discard(name)
    match statements:
        case [*_, ast.Expr(value)]:
            return is_explorer(value)
    return False
