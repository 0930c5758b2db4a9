"""Time notebooks on one thread, with their peak memory. Stores nothing.

Takes notebook paths, or runs them all. Needs Linux.
"""

import os
import sys
import time
from pathlib import Path

import nbformat

from ..book.client import NotebookClient
from ..book.notebooks import ROOT, all_notebooks

PEAK_KB = """
import resource
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def main(names: list[str]) -> None:
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    print(f"{'notebook':46} seconds  peak MB")
    for path in [Path(name).resolve() for name in names] or all_notebooks():
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_KB))
        resources = {"metadata": {"path": str(path.parent)}}
        start = time.perf_counter()
        NotebookClient(notebook, resources=resources).execute()
        seconds = time.perf_counter() - start
        peak = int(notebook.cells[-1].outputs[0].text) / 1000
        name = path.relative_to(ROOT).as_posix()
        print(f"{name:46} {seconds:7.0f} {peak:8.0f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
