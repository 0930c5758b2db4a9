"""`run.py test --changed` runs what a change can affect, and little else."""

import functools
from types import SimpleNamespace

import pytest

from tools.book.notebooks import ROOT
from tools.checks import changed
from tools.checks.changed import Plan
from tools.checks.plugin import is_planned

pytestmark = pytest.mark.xdist_group("changed")
graph = functools.cache(changed._graph)


@pytest.fixture
def plan(monkeypatch):
    """The plan for a file in which `text` is new."""
    monkeypatch.setattr(changed, "_graph", graph)

    def after_editing(path, text=""):
        def before(_):
            now = (ROOT / path).read_text(encoding="utf-8")
            assert text in now
            return now.replace(text, f"{text}  # earlier", 1) if text else ""

        return changed.plan([path], before)

    return after_editing


def files(found):
    return {test.partition(":")[0].rpartition(".")[2] for test in found.tests}


def test_a_notebook_brings_its_page_and_its_explorer(plan):
    found = plan("book/08-training/padding.ipynb")
    assert found.notebooks == ["book/08-training/padding.ipynb"]
    assert found.subjects == ["08-training/padding", "padding"]
    assert {"test_notebooks", "test_review"} <= files(found)
    assert not {"test_commands", "test_lab", "test_release"} & files(found)


@pytest.mark.parametrize(
    "page, reader",
    [
        ("02-lstm/whole-cell", "test_standalone"),
        ("07-applications/forecasting", "test_own_files"),
        ("09-review/workbook-cells", "test_marking_fairness"),
    ],
)
def test_a_notebook_brings_the_tests_that_read_it(plan, page, reader):
    assert reader in files(plan(f"book/{page}.ipynb"))


def test_a_script_brings_the_explorers_that_load_it(plan):
    scripts = "helpers/explorers/js"
    found = plan(f"{scripts}/figures/cliff.js")
    assert found.subjects == ["01-long-range/exploding-gradients", "cliff"]
    assert found.needs_pages and not found.notebooks
    by_way_of_network = set(plan(f"{scripts}/nets/cells.js").subjects)
    assert "tagger" in by_way_of_network and "rate" not in by_way_of_network
    assert {"tagger", "rate"} <= {
        *plan(f"{scripts}/engine/loader.js").subjects
    }


def test_a_declaration_or_a_reference_brings_its_own_explorer_alone(plan):
    wanted = ["03-gru/update-gate", "update-gate"]
    start = "def explore_update_gate(**settings: Any) -> Explorer:"
    found = plan("helpers/explorers/gru.py", start)
    assert found.notebooks == ["book/03-gru/update-gate.ipynb"]
    assert found.subjects == wanted
    start = "def update_gate(values, data):"
    assert (
        plan("tests/explorers/chapters/test_gru.py", start).subjects == wanted
    )


def test_a_function_brings_whatever_reaches_it(plan):
    found = plan("helpers/nets/cell_variants.py", "    if training:")
    assert "book/05-variants/zoneout.ipynb" in found.notebooks
    assert "book/05-variants/peephole.ipynb" not in found.notebooks
    assert {"test_cell_variants", "test_every_layer", "test_release"} <= files(
        found
    )


@pytest.mark.parametrize(
    "path, text, reader",
    [
        (
            "tools/studies/topics.py",
            "    torch.manual_seed(0)",
            "test_studies",
        ),
        ("tools/book/refresh.py", "    for path in paths:", "test_commands"),
        ("tests/browser/visit.py", "class Visit:", "test_pages"),
        ("helpers/exercises/forward.py", "", "test_exercises"),
    ],
)
def test_uses_that_no_import_shows(plan, path, text, reader):
    assert reader in files(plan(path, text))


@pytest.mark.parametrize(
    "path",
    [
        "requirements.txt",
        "helpers/palette.json",
        "tests/conftest.py",
        "gone.py",
    ],
)
def test_anything_else_brings_everything(plan, path):
    assert plan(path) is None


def test_the_manual_brings_nothing(plan):
    assert plan("docs/writing.md") == Plan()


def test_an_unknown_commit_is_named():
    with pytest.raises(SystemExit, match="Cannot compare with 'no-such'"):
        changed.plan_since("no-such")


@pytest.mark.parametrize(
    "name, value, runs",
    [
        ("test_a", "rate", True),
        ("test_b", "rate", False),
        ("test_b", "cliff", True),
        ("test_b", ("cliff", 2), True),
        ("test_b", ROOT / "book/03-gru/whole-cell.ipynb", True),
        ("test_b", ROOT / "book/02-lstm/whole-cell.ipynb", False),
    ],
)
def test_a_test_runs_by_its_name_or_by_its_parameter(name, value, runs):
    item = SimpleNamespace(
        path=ROOT / "tests/test_x.py",
        cls=None,
        originalname=name,
        module=SimpleNamespace(__name__="tests.test_x"),
        callspec=SimpleNamespace(params={"p": value}),
    )
    planned = Plan(["tests.test_x:test_a"], ["cliff", "03-gru/whole-cell"])
    assert is_planned(item, planned) == runs
