"""What must hold for every stored notebook."""

import re

import nbformat
import pytest

from tools.book import notebooks
from tools.book.notebooks import source_of
from tools.book.refresh import explorers_of

from .test_interact_cells import is_interact

FOLDED = {"hide-input", "remove-input"}
TAGS = FOLDED | {"nbval-ignore-output", "parameters"}
TAGS |= {"definition", "script"}
PATHS = notebooks.all_notebooks()
SECTIONS = [path for path in PATHS if path.parent.name != "book"]


def label(path):
    return f"{path.parent.name}/{path.stem}"


each_notebook = pytest.mark.parametrize("path", PATHS, ids=label)
each_section = pytest.mark.parametrize("path", SECTIONS, ids=label)


def cells_of(path, kind):
    cells = notebooks.read(path)["cells"]
    return [cell for cell in cells if cell["cell_type"] == kind]


def printed(cell):
    outputs = cell.get("outputs", [])
    return "".join("".join(out.get("text", "")) for out in outputs)


def is_ignored(cell):
    return "nbval-ignore-output" in cell["metadata"].get("tags", [])


@each_notebook
def test_is_valid_and_starts_with_the_set_up_cell(path):
    notebook = notebooks.read(path)
    nbformat.validate(notebook)
    assert source_of(notebook["cells"][0]) == notebooks.setup_source()


@each_notebook
def test_every_cell_ran_in_order_and_left_clean_outputs(path):
    code = cells_of(path, "code")
    counts = [cell["execution_count"] for cell in code]
    assert counts == list(range(1, len(code) + 1))
    assert b"vnd.jupyter.widget" not in path.read_bytes()
    for cell in code:
        tags = set(cell["metadata"].get("tags", []))
        assert tags <= TAGS
        kinds = [mime for o in cell["outputs"] for mime in o.get("data", [])]
        assert kinds.count("image/svg+xml") <= 1
        for output in cell["outputs"]:
            assert output["output_type"] != "error"
            assert output.get("name") != "stderr", output["text"]


@each_section
def test_claims_hold_and_none_escapes_nbval(path):
    code = cells_of(path, "code")
    assert sum(printed(cell).count("✓") for cell in code) >= 3
    for k, cell in enumerate(code):
        assert "✗" not in printed(cell)
        if is_interact(cell):  # test_interact_cells.py moves its sliders
            assert is_ignored(cell) and not cell["outputs"]
            assert "check(" not in source_of(cell)
        elif is_ignored(cell):
            assert "✓" not in printed(cell), "nbval would not see this check"
            assert any("✓" in printed(c) for c in code[k + 1 : k + 3])


@each_notebook
def test_markdown_is_portable_and_holds_no_unrun_code(path):
    book_only = (
        r"```|:::|\{\w+\}`|^\(.+\)=$|\[\^|\\tag|\\label|</?(div|details)"
    )
    for cell in cells_of(path, "markdown"):
        text = source_of(cell)
        assert not re.search(book_only, text, re.MULTILINE), text
        pieces = f"\n\n{text}\n\n".split("$$")
        for before, after in zip(pieces[0::2], pieces[2::2]):
            assert before.endswith("\n\n") and after.startswith("\n\n"), text


@each_section
def test_has_three_exercises_each_with_a_folded_solution_that_runs(path):
    cells = notebooks.read(path)["cells"]
    exercises = [c for c in cells if re.match(r"### \d+\. ", source_of(c))]
    solutions = notebooks.solutions(cells)
    assert len(exercises) == len(solutions) >= 3
    for start, stop in solutions:
        assert cells[start]["metadata"]["jp-MarkdownHeadingCollapsed"]
        assert any("✓" in printed(c) for c in cells[start:stop])
    assert source_of(cells[-1]).startswith("## Sources")


@each_notebook
def test_code_cells_are_short(path):
    for cell in cells_of(path, "code")[1:]:
        if ".ask(" not in source_of(cell):  # prompts and answers are prose
            code = re.sub(r"^# @title.*\n", "", source_of(cell))
            assert len(code.splitlines()) <= 35, code


@each_section
def test_proof_is_folded(path):
    proof = r"\bcheck\(|helpers\.seeds\(|\.double\(\)|\bplt\."
    for cell in notebooks.read(path)["cells"][1:]:
        if source_of(cell).startswith("## Exercises"):
            break
        if cell["cell_type"] == "code":
            if FOLDED & set(cell["metadata"].get("tags", [])):
                assert cell["metadata"]["jupyter"] == {"source_hidden": True}
                assert cell["metadata"]["cellView"] == "form"
            else:
                assert not re.search(proof, source_of(cell)), source_of(cell)


@each_notebook
def test_a_folded_cell_says_what_it_does_and_its_results_are_tables(path):
    for cell in cells_of(path, "code"):
        if FOLDED & set(cell["metadata"].get("tags", [])):
            assert re.match(r"# @title \S+ \S", source_of(cell))
            assert not re.search(r"\S  +\S", printed(cell)), printed(cell)


@each_notebook
def test_an_explorer_that_has_not_been_run_shows_a_picture(path):
    for name, _, still in explorers_of(notebooks.read(path)):
        assert still, f"{name} has none. Run: python3 run.py pictures"


@each_notebook
def test_the_prose_keeps_to_one_metaphor_and_points_at_no_prompt(path):
    stale = r"(?i)\bbelt|you will be able|(first|second|third|fourth) prompt"
    for cell in notebooks.read(path)["cells"]:
        assert not re.search(stale, source_of(cell)), source_of(cell)


def test_the_book_has_at_least_120_solved_exercises():
    books = (notebooks.read(path)["cells"] for path in PATHS)
    assert sum(len(notebooks.solutions(cells)) for cells in books) >= 120
