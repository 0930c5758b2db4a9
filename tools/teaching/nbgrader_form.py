"""Turn a student's copy into nbgrader's source form, which holds the answers.

Each exercise is worth one point. A workbook's is graded by a test, and a
section's by hand.
"""

import ast
import re

from ..book.notebooks import Json, new_cell, solutions, source_of
from ..translation.prose import say_markdown

STUB = "    raise NotImplementedError"
TEST = """\
from helpers.exercises import require_right

require_right("{name}", {name})"""


def _with_role(cell: Json, *roles: str) -> Json:
    marks: Json = {"grade_id": cell["id"], "schema_version": 3}
    marks |= {r: r in roles for r in ("grade", "locked", "solution", "task")}
    marks |= {"points": 1} if "grade" in roles else {}
    return cell | {"metadata": cell["metadata"] | {"nbgrader": marks}}


def _bodies(exercises: list[Json]) -> dict[str, str]:
    """The lines inside each of a workbook's solutions."""
    found = {}
    for cell in exercises:
        source = source_of(cell)
        for node in ast.parse(source).body if "outputs" in cell else []:
            if isinstance(node, ast.FunctionDef) and node.name[:5] == "book_":
                first, last = node.body[0].lineno, node.end_lineno
                lines = source.splitlines()[first - 1 : last]
                found[node.name.removeprefix("book_")] = "\n".join(lines)
    return found


def _model_answers(exercises: list[Json]) -> dict[str, str]:
    """A section's solutions, by the id of the cell that is left for each."""
    return {
        f"{exercises[start]['id']}-{kind}": "\n\n".join(
            source_of(cell)
            if kind == "code"
            else say_markdown(source_of(cell))
            for cell in exercises[start + 1 : stop]
            if cell["cell_type"] == kind
        )
        for start, stop in solutions(exercises)
        for kind in ("markdown", "code")
    }


def source_form(copy: list[Json], exercises: list[Json]) -> list[Json]:
    """`exercises` are the book's own cells, with their solutions."""
    bodies, answers = _bodies(exercises), _model_answers(exercises)
    cells = []
    for cell in copy:
        source, kind, own = source_of(cell), cell["cell_type"], cell["id"]
        if own in answers:
            roles = ["solution"] if kind == "code" else ["solution", "grade"]
            cells.append(_with_role(new_cell(kind, answers[own], own), *roles))
        elif bodies and (marked := re.search(r"(?m)^mark\((\w+)\)", source)):
            name = marked[1]
            body = (
                f"    ### BEGIN SOLUTION\n{bodies[name]}\n    ### END SOLUTION"
            )
            answer = new_cell(
                kind, source.replace(STUB, body), f"{name}-answer"
            )
            test = new_cell(kind, TEST.format(name=name), name)
            cells.append(_with_role(answer, "solution"))
            cells.append(_with_role(test, "grade", "locked"))
        else:
            cells.append(cell)
    return cells
