"""The workbooks' cells, and a way to run one as a reader would."""

import contextlib
import io
import math
import re

import numpy as np
import torch

from helpers.exercises import mark
from tools.book import notebooks
from tools.book.notebooks import source_of

WORKBOOKS = {
    path.stem: notebooks.read(path)["cells"]
    for path in notebooks.all_notebooks()
    if path.stem.startswith("workbook")
}


def code_of(cells):
    return [source_of(cell) for cell in cells if cell["cell_type"] == "code"]


MARKED = {
    match[1]: source
    for cells in WORKBOOKS.values()
    for source in code_of(cells)
    if (match := re.search(r"^mark\((\w+)\)", source, re.MULTILINE))
}
STUBS = {k: v for k, v in MARKED.items() if not k.startswith("book_")}
# The solutions, as a reader who had found them would have written them.
ANSWERS = {k: MARKED[f"book_{k}"].replace("book_", "") for k in STUBS}


def answer(name, body):
    """The exercise's cell, with `body` for its `raise` line."""
    return STUBS[name].replace("raise NotImplementedError", body)


def run(source, names=None):
    """What a cell prints, among `names` or else after the usual imports."""
    if names is None:
        names = dict(math=math, np=np, torch=torch, Tensor=torch.Tensor)
        names["mark"] = mark
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, names)
    return printed.getvalue()


WRAPPED = """
inner = {name}
def {name}(*given):
    real = lambda v: torch.is_tensor(v) and v.is_floating_point()
    got = inner(*({argument} if real(v) else v for v in given))
    out = lambda v: {result}
    return [*map(out, got)] if isinstance(got, tuple) else out(got)
mark({name})
"""


def wrapped(cell, name, argument, result):
    """The cell, with an expression in `v` applied to each float argument
    and another to each value returned."""
    wrapper = WRAPPED.format(name=name, argument=argument, result=result)
    return cell.replace(f"mark({name})", wrapper)
