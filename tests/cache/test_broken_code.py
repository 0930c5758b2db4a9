"""A notebook fails when the code behind its stored result is broken."""

import os
import subprocess
import sys

import nbformat
import pytest

from tools.book import notebooks

#: So that a result that is out of date is not made again.
IMPATIENT = """
from functools import partial
helpers.stored_contest = partial(helpers.stored_contest, minutes=0)
"""
UPHILL = """
adam = torch.optim.AdamW.__init__
torch.optim.AdamW.__init__ = lambda *a, **k: adam(*a, **k, maximize=True)
"""
SHUFFLED = """
task = helpers.recall_task
def recall_task(batch, lag):
    x, y = task(batch, lag)
    return x, y.flip(0)
helpers.recall_task = recall_task
"""
RETURN = 'return {"validation": score(model, lag), "test": score(model, lag)}'
FORTY_TWO = 'return {"validation": 42, "test": 42}'


@pytest.mark.parametrize(
    "library, returned",
    [("", RETURN), ("", FORTY_TWO), (SHUFFLED, RETURN), (UPHILL, RETURN)],
    ids=["nothing", "trial", "task", "optimiser"],
)
def test_nbval_fails_when_this_is_broken(library, returned, tmp_path):
    path = notebooks.ROOT / "book/01-long-range/dependencies.ipynb"
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    wanted = ("helpers.setup()", "def learn(", "def trial(", "sweep.table(")
    notebook.cells = [c for c in code if any(w in c.source for w in wanted)]
    imports, _, contest, claims = notebook.cells
    imports.source += IMPATIENT + library
    assert RETURN in contest.source
    contest.source = contest.source.replace(RETURN, returned)
    nbformat.write(notebook, tmp_path / path.name)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(notebooks.ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    if library or returned != RETURN:
        assert "2 failed, 2 passed" in done.stdout
        assert "OUT OF DATE" in done.stdout and "NOT CHECKED" in done.stdout
    else:
        assert "4 passed" in done.stdout and "✓" in claims.outputs[-1].text
