"""The paths and keys of earlier releases, and where each leads today.

Downloaded notebooks import these paths, and pickled models name them.
"""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import torch

#: Each released module of `helpers`, and the modules that hold its names.
MOVED = {
    "ablations": ["nets.ablations"],
    "cells": ["nets.cells"],
    "convert": ["nets.convert"],
    "datasets": ["data.datasets"],
    "digits": ["tasks.digits"],
    "explorers.bundle": ["explorers.engine.bundle"],
    "explorers.controls": ["explorers.engine.controls"],
    "explorers.explorer": ["explorers.engine.explorer"],
    "explorers.forecast": ["explorers.applications"],
    "explorers.language": ["explorers.applications"],
    "explorers.practice": ["explorers.training"],
    "explorers.standalone": ["explorers.engine.standalone"],
    "explorers.structure": ["explorers.variants"],
    "explorers.unit": ["explorers.engine.unit"],
    "explorers.weights": ["explorers.engine.packing"],
    "fast": ["nets.fast"],
    "fast_passes": ["nets.fast_passes"],
    "files": ["data.series_file", "data.text_file"],
    "files.cells": ["data.columns"],
    "files.series": ["data.series_file"],
    "files.text": ["data.text_file"],
    "forecasting": ["tasks.forecasting"],
    "initialization": ["nets.initialization"],
    "labelling": ["tasks.labelling"],
    "language": ["tasks.language"],
    "layers": ["nets.layers"],
    "monitoring": ["diagnose.monitoring"],
    "notebook": ["page.notebook"],
    "numpy_cells": ["nets.numpy_cells"],
    "plots": ["page.plots"],
    "stored": ["data.results"],
    "stored_models": ["data.networks"],
    "successors": ["nets.successors"],
    "synthetic": ["tasks.synthetic"],
    "text": ["nets.vocabulary", "tasks.labelling", "data.datasets"],
    "text_model": ["nets.text_model", "data.weights", "data.networks"],
    "trace_plots": ["page.trace_plots"],
    "tracing": ["diagnose.tracing"],
    "training": ["nets.loop", "nets.models"],
    "variants": ["nets.cell_variants"],
}


def with_released_keys(study: str, arrays: dict[str, Any]) -> dict[str, Any]:
    """The digit classifiers' weights were released as NAME.KEY."""
    if study != "digit_classifiers":
        return arrays
    return arrays | {key.replace("/", "."): arrays[key] for key in arrays}


def released_module(name: str) -> ModuleType:
    """What `helpers.NAME` was after a bare `import helpers`."""
    if name not in MOVED:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return importlib.import_module(f"helpers.{name}")


class _Forwarder:
    """An import hook. A module that moved whole is the same module under
    both paths. One that was split is put together again."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        package, _dot, old = name.partition(".")
        if package != "helpers" or old not in MOVED:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=old == "files")

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        paths = MOVED[module.__name__.removeprefix("helpers.")]
        homes = [importlib.import_module(f"helpers.{p}") for p in paths]
        if len(homes) == 1:
            sys.modules[module.__name__] = homes[0]
            return
        for home in homes:
            names = vars(home).items()
            vars(module).update((k, v) for k, v in names if k[0] != "_")


def keep_released_paths() -> None:
    """Let `import`, pickle and `torch.load` follow the table."""
    # First, or an emptied folder that git left behind would be imported.
    sys.meta_path.insert(0, _Forwarder())
    if torch.__version__ < "2.6":  # it cannot list a class under another path
        return
    # With weights_only, torch knows a class by its path alone, so a reader
    # who allows today's LSTMCell would still be refused an older file.
    torch.serialization.add_safe_globals(
        [
            (thing, f"helpers.{old}.{name}")
            for old, paths in MOVED.items()
            for home in (f"helpers.{p}" for p in paths if p.startswith("nets"))
            for name, thing in vars(importlib.import_module(home)).items()
            if isinstance(thing, type) and thing.__module__ == home
        ]
    )
