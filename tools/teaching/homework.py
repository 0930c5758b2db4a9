"""Write students' copies of sections and workbooks, without solutions."""

import argparse
import ast
import contextlib
import re
import sys
from pathlib import Path

from flit_core import buildapi

from ..book import notebooks
from ..book.notebooks import ROOT, Json, new_cell, source_of
from ..book.site.downloads import edition_address, standing_alone
from ..translation.explorers import words_cell
from ..translation.prose import say_markdown
from ..translation.words import in_english, set_language, speaking, tr
from .cell_dependencies import mentioned, needed
from .nbgrader_form import source_form

_TO_SOLUTION = r' ?[(（]<a href="#[^"]*">[^<]*</a>[)）]'
ROOM = {"markdown": "YOUR ANSWER HERE", "code": "# YOUR CODE HERE"}


def questions(cells: list[Json]) -> list[Json]:
    """The exercises, with room in place of each solution."""
    copy, inside = [], False
    for cell in cells:
        source, kind = source_of(cell), cell["cell_type"]
        if kind == "markdown" and source.startswith("#"):
            if source.startswith(("## Solutions", "## Sources")):
                break
            inside = source == "#### Solution"
            for room in ROOM if inside else ():
                name = f"{cell['id']}-{room}"
                copy.append(new_cell(room, ROOM[room], name))
        if source.startswith("## Exercises"):
            copy.append(
                new_cell(kind, say_markdown("## Exercises"), cell["id"])
            )
        elif not inside:
            if kind == "markdown":
                source = re.sub(_TO_SOLUTION, "", say_markdown(source))
            copy.append(new_cell(kind, source, cell["id"]))
    return copy


class WithoutPrompts(ast.NodeTransformer):
    """An explorer's prompts carry their answers."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Attribute) and node.func.attr == "ask":
            return self.visit(node.func.value)
        return self.generic_visit(node)


def unprompted(source: str) -> str:
    if ".ask(" not in source:
        return source
    return ast.unparse(WithoutPrompts().visit(ast.parse(source)))


def preparation(before: list[Json], after: list[Json]) -> list[Json]:
    """The cells that the exercises and their solutions use, and that define
    whatever the questions name."""
    code = [cell for cell in before if cell["cell_type"] == "code"]
    wanted = {"helpers", "check"}
    for cell in after:
        if cell["cell_type"] == "code":
            wanted |= mentioned(ast.parse(source_of(cell)))
        else:
            wanted |= set(re.findall(r"`(\w+)", source_of(cell)))
    kept = [code[k] for k in needed([*map(source_of, code)], wanted)]
    return [new_cell("code", unprompted(source_of(c)), c["id"]) for c in kept]


def titles() -> dict[str, str]:
    """Each page's title, in quotation marks, by its name."""
    found = {}
    for path in [*notebooks.all_notebooks(), *ROOT.glob("book/**/*.md")]:
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".ipynb":
            text = source_of(notebooks.read(path)["cells"][1])
        name = path.relative_to(ROOT).with_suffix("").as_posix()
        with speaking(page=notebooks.page_name(path)):
            title = say_markdown(text.splitlines()[0])
        found[name] = f"“{title.removeprefix('# ')}”"
    return found


def students_copy(
    path: Path, places: dict[str, str], nbgrader: bool = False
) -> Json:
    if path not in notebooks.all_notebooks():
        sys.exit(f"{path} is not one of the notebooks in {ROOT / 'book'}.")
    notebook = notebooks.read(path)
    setup, *cells = notebook["cells"]
    starts = [source_of(cell).startswith("## Exercises") for cell in cells]
    if not any(starts):
        sys.exit(f"{path} has no exercises.")
    before, after = cells[: starts.index(True)], cells[starts.index(True) :]
    page = path.relative_to(ROOT).with_suffix("").as_posix()
    workbook = path.stem.startswith("workbook")
    title = tr("Homework: {0}", places[page].strip("“”"))
    how = tr(
        "Write your name in the first code cell, and run the cells down to "
        "“Exercises”. If the set-up cell asks for the book's wheel, put the "
        "`.whl` file that came with this notebook beside it. Hand in this "
        "file, saved with your answers."
    )
    if not in_english():
        how += tr(
            "A language model translated this homework from the English."
        )
    # A workbook's opening gives the conventions that its exercises rely on.
    about = tr("The exercises are from [this section]({0}).", path.name)
    if workbook:
        about = say_markdown(source_of(cells[0]).split("\n\n", 1)[1])
    prepared = preparation(before, after)
    kept = {cell["id"] for cell in prepared}
    shown = [c for c in before if c["id"] in kept and not in_english()]
    copy = [
        new_cell("markdown", f"# {title}\n\n{how}\n\n{about}", "opening"),
        new_cell("code", 'NAME = ""', "name"),
        setup | {"execution_count": None, "outputs": []},
        *words_cell(shown, prompts=False),
        *prepared,
        *questions(after),
    ]
    if nbgrader:
        copy = source_form(copy, after)
    site = edition_address()
    for cell in copy:
        if cell["cell_type"] == "markdown":
            text = standing_alone(source_of(cell), page, site, places)
            cell["source"] = text.splitlines(keepends=True)
    kernel = {"kernelspec": notebook["metadata"]["kernelspec"]}
    return notebook | {"cells": copy, "metadata": kernel}


def write_homework(
    paths: list[Path], folder: Path, nbgrader: bool = False
) -> list[Path]:
    """Nothing is written unless all of it can be, and nothing is replaced."""
    places = titles()
    copies = {}
    for path in map(Path.resolve, paths):
        with speaking(page=f"{path.parent.name}/{path.stem}"):
            copy = students_copy(path, places, nbgrader)
        copies[folder / f"{path.parent.name}-{path.name}"] = copy
    if folder.is_file():
        sys.exit(f"--out must be a folder, and {folder} is a file.")
    if taken := [str(path) for path in copies if path.exists()]:
        sys.exit(f"Already there, and left alone: {', '.join(taken)}")
    folder.mkdir(parents=True, exist_ok=True)
    for path, copy in copies.items():
        notebooks.write(path, copy)
    destination = str(folder.resolve())
    with contextlib.chdir(ROOT):
        wheel = buildapi.build_wheel(destination)
    return [*copies, folder / wheel]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--nbgrader", action="store_true")
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    set_language(options.language)
    written = write_homework(options.notebooks, options.out, options.nbgrader)
    print(*written, sep="\n")


if __name__ == "__main__":
    main()
