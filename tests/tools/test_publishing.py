"""The publishing workflow's own steps, against a git repository and a server
on this machine. Then a notebook alone in a folder, as a reader has it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
import yaml

from tools.book import notebooks
from tools.book.client import NotebookClient
from tools.book.notebooks import ROOT, source_of, wheel_name
from tools.checks.rerun import COLAB_KERNEL, register_kernel

from ..support.copies import FLAGSHIP, commit_all, copy_repository
from ..support.environments import borrowing_python
from ..support.saved_notebooks import as_jupyter_saves
from ..support.serving import serving

pytestmark = pytest.mark.xdist_group("publishing")
ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
OLD_WHEEL = "gated_memory-0.0.1-py3-none-any.whl"
PRINT_VERSIONS = """
import importlib.metadata as m, json
print(json.dumps({d.name: m.version(d.name) for d in m.distributions()}))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()


def run_workflow(checkout, pages):
    """Each `run` step, with what GitHub would put in its environment."""
    workflow = (ROOT / ".github/workflows/publish.yml").read_text("utf-8")
    workflow = workflow.replace("${{ steps.pages.outputs.base_url }}", pages)
    job = yaml.safe_load(workflow)["jobs"]["publish"]
    env = os.environ | ASCII_ONLY | job["env"] | {"GITHUB_REPOSITORY": "o/r"}
    for step in job["steps"]:
        if "run" in step:
            variables = env | step.get("env", {})
            run("bash", "-ec", step["run"], cwd=checkout, env=variables)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A fork of a configured book, which has published an earlier version."""
    top = tmp_path_factory.mktemp("publishing")
    checkout, remote = (
        copy_repository(top / "mémoire à portes"),
        top / "remote",
    )
    configure = [sys.executable, "run.py", "configure"]
    run(*configure, "git@github.com:old/name.git", cwd=checkout)
    saved = as_jupyter_saves(notebooks.read(checkout / FLAGSHIP))
    notebooks.write(checkout / FLAGSHIP, saved)
    commit_all(checkout)
    scratch = nbformat.v4.new_code_cell("never_run")
    untitled = nbformat.v4.new_notebook(cells=[scratch])
    nbformat.write(untitled, checkout / "book/Untitled.ipynb")
    borrowing_python(checkout / ".venv", [])  # so that pip has nothing to do
    (checkout / ".venv/created").touch()

    remote.mkdir()
    (remote / OLD_WHEEL).write_bytes(b"an earlier version")
    commit_all(remote)
    run("git", "branch", "colab", cwd=remote)
    run("git", "remote", "add", "origin", remote, cwd=checkout)

    site = checkout / "_build/html"
    with serving(site) as address:
        run_workflow(checkout, address)
        run("git", "checkout", "colab", cwd=remote)
        yield SimpleNamespace(site=site, branch=remote, address=address)


@pytest.mark.parametrize("edition", ["", "zh"])
def test_every_page_opens_its_addressed_copy_in_colab(published, edition):
    colab = (
        r'"https://colab\.research\.google\.com/github/o/r/blob/colab/(.*?)"'
    )
    for original in ROOT.glob("book/*/*.ipynb"):
        name = edition / original.relative_to(ROOT)
        page = (published.site / name).with_suffix(".html").read_text("utf-8")
        assert re.findall(colab, page) == [name.as_posix()]
        assert f'_static/{wheel_name()}"' in page
        cells = notebooks.read(published.branch / name)["cells"]
        assert f'"{published.address}"\n' in source_of(cells[0])
    assert not (published.branch / "book/Untitled.ipynb").exists()


def test_every_link_in_those_copies_works_in_colab(published):
    solutions = 0
    for path in published.branch.rglob("*.ipynb"):
        cells = notebooks.read(path)["cells"]
        by_id = {cell["metadata"]["id"]: source_of(cell) for cell in cells}
        for text in (source_of(c) for c in cells if "outputs" not in c):
            assert "href=" not in text
            for link in re.findall(r"\]\(([^)\s]*[./#][^)\s]*)\)", text):
                if link.startswith("#"):
                    heading = by_id[link.removeprefix("#scrollTo=")]
                    number = re.match(r"### (\d+)\.", text)[1]
                    assert re.match(rf"### \w+ {number}[:：]", heading)
                    solutions += 1
                elif not link.startswith("https://"):
                    page = link.removeprefix(f"{published.address}/")
                    assert (published.site / page.partition("#")[0]).is_file()
    assert solutions >= 2 * 4 * 7


def test_an_earlier_versions_wheel_stays_at_its_address(published):
    for folder in (published.site / "_static", published.branch):
        assert (folder / OLD_WHEEL).read_bytes() == b"an earlier version"
        assert (folder / wheel_name()).is_file()


def test_the_first_publication_makes_the_branch(published, tmp_path):
    push = [sys.executable, "-m", "tools.book.colab_branch"]
    checkout = published.site.parents[1]
    run(*push, "new", cwd=checkout)
    assert run("git", "diff", "colab", "new", cwd=published.branch) == ""
    run("git", "push", "origin", "main:source", cwd=checkout)
    with pytest.raises(AssertionError, match="holds the book's source"):
        run(*push, "source", cwd=checkout)


def test_a_notebook_that_jupyter_saved_gives_the_same_page(published):
    page = (published.site / FLAGSHIP).with_suffix(".html").read_text("utf-8")
    assert page.count('<div data-explorer="lstm-cell"') == 1
    assert "_static/explorers/lstm-cell.js" in page
    assert "jupyter.widget" not in page and "interactive(" not in page


@pytest.mark.parametrize("where", ["jupyter", "colab"])
def test_a_notebook_runs_alone_and_changes_no_other_package(
    published, where, tmp_path, monkeypatch
):
    folder = tmp_path / "empty"
    folder.mkdir()
    packages = COLAB_KERNEL if where == "colab" else []
    python = borrowing_python(tmp_path / "environment", packages)
    notebook = nbformat.read(ROOT / FLAGSHIP, as_version=4)
    if where == "colab":
        run(python, "-c", "import ipywidgets as w; assert w.__version__ < '8'")
        copy = notebooks.read(published.branch / FLAGSHIP)
        notebook.cells[0].source = source_of(copy["cells"][0])
    else:
        shutil.copy(published.site / "_static" / wheel_name(), folder)
    register_kernel(python, tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    stored_claims = str(notebook).count("✓")
    before = json.loads(run(python, "-c", PRINT_VERSIONS, cwd=folder))

    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(
        notebook, kernel_name="reader", resources=resources, timeout=600
    ).execute()

    assert str(notebook.cells).count("✓") == stored_claims > 0
    assert "widget-view" in str(notebook.cells)
    after = json.loads(run(python, "-c", PRINT_VERSIONS, cwd=folder))
    assert after.pop("gated-memory") == notebooks.version()
    assert after == before


def test_an_install_from_git_has_all_that_the_wheel_has(published, tmp_path):
    address = f"git+{published.site.parents[1].as_uri()}"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps"]
    run(*pip, "--target", tmp_path, address)
    built = [p.name for p in Path(ROOT, "helpers/explorers/built").iterdir()]
    assert {*os.listdir(tmp_path / "helpers/explorers/built")} == {*built}
