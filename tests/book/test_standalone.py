"""A notebook alone in a folder, as a reader in Colab has it."""

import json
import subprocess
import sys

import nbformat
import pytest
from flit_core import buildapi

from tools.book.client import NotebookClient
from tools.book.notebooks import ROOT, setup_source
from tools.checks.trial import COLAB_KERNEL, register_kernel

from ..support.copies import FLAGSHIP, copy_repository
from ..support.environments import borrowing_python

PRINT_VERSIONS = """
import importlib.metadata as m, json
print(json.dumps({d.name: m.version(d.name) for d in m.distributions()}))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def python(request, tmp_path):
    """A Python without the book, which borrows this one's libraries."""
    python = borrowing_python(tmp_path / "environment", request.param)
    if request.param:
        check = "import ipywidgets as w; assert w.__version__ == '7.7.1'"
        run(python, "-c", check)
    return python


def provide_wheel(folder, notebook, monkeypatch):
    monkeypatch.chdir(ROOT)
    wheel = folder / buildapi.build_wheel(str(folder))
    wheel.rename(wheel.with_stem(f"{wheel.stem} (1)"))  # a second download


def provide_git_url(folder, notebook, monkeypatch):
    remote = copy_repository(folder.parent / "remote")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *command, cwd=remote)
    cell = notebook.cells[0]
    cell.source = cell.source.replace(
        "\nfind_helpers()",
        f"\nREPOSITORY = {remote.as_uri()!r}\nfind_helpers()",
    )


@pytest.mark.parametrize(
    "python, provide",
    [([], provide_wheel), (COLAB_KERNEL, provide_git_url)],
    ids=["jupyter", "colab"],
    indirect=["python"],
)
def test_runs_alone_and_changes_no_package(
    python, provide, tmp_path, monkeypatch
):
    folder = tmp_path / "empty"
    folder.mkdir()
    register_kernel(python, tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    notebook = nbformat.read(ROOT / FLAGSHIP, as_version=4)
    notebook.cells[0].source = setup_source()
    stored_claims = str(notebook).count("✓")
    provide(folder, notebook, monkeypatch)
    before = json.loads(run(python, "-c", PRINT_VERSIONS, cwd=folder))

    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(
        notebook, kernel_name="reader", resources=resources, timeout=600
    ).execute()

    assert str(notebook.cells).count("✓") == stored_claims > 0
    assert "widget-view" in str(notebook.cells)
    after = json.loads(run(python, "-c", PRINT_VERSIONS, cwd=folder))
    assert after.pop("gated-memory")
    assert after == before


@pytest.mark.parametrize(
    "stranger, advice",
    [
        (None, "Put it beside this notebook"),
        ("helpers.py", "Another module named helpers"),
        ("helpers/__init__.py", "Another module named helpers"),
    ],
)
def test_set_up_says_in_two_lines_what_to_do(tmp_path, stranger, advice):
    if stranger:
        (tmp_path / stranger).parent.mkdir(exist_ok=True)
        (tmp_path / stranger).touch()
    source = setup_source('repository:\n  url: ""\n')
    done = subprocess.run(
        [sys.executable, "-S", "-c", source],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert advice in done.stderr
    assert len(done.stderr.splitlines()) == 2
