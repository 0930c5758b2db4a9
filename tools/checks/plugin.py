"""A pytest plugin: which tests `run.py test` runs, and how it shares them."""

import json
from pathlib import Path
from typing import Any

import pytest

from .changed import Plan, page_name


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--plan", type=Path, help="a Plan, as JSON")


def _subject(value: Any) -> Any:
    """The page or explorer that a test's parameter may stand for."""
    if isinstance(value, tuple) and value:
        return _subject(value[0])
    if isinstance(value, Path) and value.suffix == ".ipynb":
        return page_name(value)
    return value if isinstance(value, str) else None


def is_planned(item: Any, plan: Plan) -> bool:
    if item.path.suffix == ".ipynb":  # only the planned ones are collected
        return True
    name = item.cls.__name__ if item.cls else item.originalname
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return f"{item.module.__name__}:{name}" in plan.tests or any(
        _subject(value) in plan.subjects for value in values
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(
    config: pytest.Config, items: list[pytest.Item]
) -> None:
    """A notebook stays on one worker. The browser comes last, because its
    event loop stays running, and in each part the long runs come first."""
    if path := config.getoption("plan"):
        plan = Plan(**json.loads(path.read_bytes()))
        items[:] = [item for item in items if is_planned(item, plan)]
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(page_name(item.path)))
    items.sort(
        key=lambda item: (
            item.path.parent.name == "browser",
            not item.get_closest_marker("xdist_group"),
        )
    )
