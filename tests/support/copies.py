"""Scratch copies of the repository, for tests that change or break it."""

import shutil

from tools.book.notebooks import ROOT

LITTER = shutil.ignore_patterns(".*", "_build", "venv", "__pycache__")
FLAGSHIP = "book/02-lstm/whole-cell.ipynb"


def copy_repository(folder):
    return shutil.copytree(ROOT, folder, ignore=LITTER)


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
