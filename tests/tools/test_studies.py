"""Each study, for one update, makes the arrays that its stored file has."""

import importlib
import pkgutil

import numpy as np
import pytest

import helpers
from helpers.data import results
from tools import studies

NAMES = [module.name for module in pkgutil.iter_modules(studies.__path__)]


def layout(path):
    with np.load(path) as arrays:
        return {key: (a.shape, a.dtype.kind) for key, a in arrays.items()}


def test_each_stored_file_has_its_study():
    assert NAMES == sorted(path.stem for path in results.STORED.glob("*.npz"))


@pytest.mark.parametrize("name", NAMES)
def test_a_tiny_run(name, tmp_path, monkeypatch):
    monkeypatch.setattr(studies, "STORED", tmp_path)
    monkeypatch.setattr(helpers, "setup", lambda: "cpu")
    monkeypatch.setattr("torch.set_flush_denormal", lambda on: None)
    study = importlib.import_module(f"{studies.__name__}.{name}").study
    studies.store(name, lambda: study(updates=1))
    file = f"{name}.npz"
    assert layout(tmp_path / file) == layout(results.STORED / file)
