"""Finding, reading and saving the book's notebooks. Standard library only."""

import json
from pathlib import Path
from typing import Any

from .address import pages_address, read_config, repository_address

ROOT = Path(__file__).resolve().parents[2]
Json = dict[str, Any]


def all_notebooks() -> list[Path]:
    paths = (ROOT / "book").rglob("*.ipynb")
    return sorted(p for p in paths if p.parent.name != ".ipynb_checkpoints")


def read(path: Path) -> Json:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise SystemExit(f"{path} is not a notebook: {error}") from None


def write(path: Path, notebook: Json) -> None:
    """Save in the layout that Jupyter uses."""
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    replace_text(path, text + "\n")


def replace_text(path: Path, text: str) -> None:
    """Write a file so that an interruption leaves the old one whole."""
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(text.encode())
    partial.replace(path)


def source_of(cell: Json) -> str:
    return "".join(cell["source"])


def is_setup(cell: Json) -> bool:
    return source_of(cell).startswith("# @title Set-up")


def setup_source(config: str | None = None) -> str:
    """The set-up cell, holding the addresses that _config.yml has."""
    source = (ROOT / "tools/book/setup_cell.py").read_text(encoding="utf-8")
    config = config or read_config()
    known = {
        "REPOSITORY": repository_address(config),
        "PAGES": pages_address(config),
    }
    for name, address in known.items():
        source = source.replace(f'{name} = ""', f'{name} = "{address}"')
    return source.removesuffix("\n")


def solutions(cells: list[Json]) -> list[tuple[int, int]]:
    """(start, stop) of each solution: its heading's cell, to the next one."""
    headings = [
        k
        for k, cell in enumerate(cells)
        if cell["cell_type"] == "markdown" and source_of(cell).startswith("#")
    ]
    return [
        (start, stop)
        for start, stop in zip(headings, [*headings[1:], len(cells)])
        if source_of(cells[start]) == "#### Solution"
    ]
