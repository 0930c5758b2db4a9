"""What the set-up cell installs and says. A stand-in plays the part of pip."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tools.book.notebooks import ROOT, setup_source

WHEEL = "gated_memory-0.1.0-py3-none-any"


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Runs the cell, and returns the last argument of each call to pip."""
    monkeypatch.chdir(tmp_path)

    def run_cell(missing, url="", stderr=""):
        asked = []

        def pip(command, **_):
            path = Path(command[-1])
            wheel = path.suffix == ".whl"
            asked.append((path.name, path.read_text()) if wheel else path.name)
            return SimpleNamespace(returncode=bool(stderr), stderr=stderr)

        def find(name):
            found = SimpleNamespace(origin=ROOT / "helpers/__init__.py")
            return None if name in missing else found

        source = setup_source(f"repository:\n  url: {url}\n")
        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "run", pip)
            patch.setattr(importlib.util, "find_spec", find)
            exec(source, {})
        return asked

    return run_cell


@pytest.mark.parametrize("added", ["", " (1)", "(1)", "-1", "-2", " (10)"])
def test_the_last_download_is_installed_under_its_proper_name(set_up, added):
    for other in ["", " (9)", "-3"]:
        Path(f"{WHEEL}{other}.whl").write_text("old")
        os.utime(f"{WHEEL}{other}.whl", (1e9, 1e9))
    Path(f"{WHEEL}{added}.whl").write_text("new")
    assert set_up(["helpers"]) == [(f"{WHEEL}.whl", "new")]


def test_a_higher_version_wins_over_a_later_download(set_up):
    higher = Path("gated_memory-0.10.0-py3-none-any.whl")
    higher.write_text("higher")
    os.utime(higher, (1e9, 1e9))
    Path("gated_memory-0.9.0-py3-none-any.whl").write_text("lower")
    assert set_up(["helpers"]) == [(higher.name, "higher")]


def test_a_failed_install_gives_its_reason_in_two_lines(set_up):
    stderr = "WARNING: Retrying\nERROR: No space left\n\n[notice] A new pip"
    with pytest.raises(SystemExit, match="No space left") as stopped:
        set_up(["pandas"], stderr=stderr)
    assert len(str(stopped.value).splitlines()) == 2


@pytest.mark.parametrize("colab", [False, True])
@pytest.mark.parametrize("missing", ["anywidget", "ipywidgets", "pandas"])
def test_new_widgets_need_a_reload_except_in_colab(
    set_up, monkeypatch, capsys, missing, colab
):
    if colab:
        monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    assert set_up([missing]) == [missing]
    needed = missing != "pandas" and not colab
    assert ("reload this tab" in capsys.readouterr().out) == needed


def test_cuda_is_announced(set_up, monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "linux")
    set_up(["torch"])
    assert "download.pytorch.org/whl/cpu" in capsys.readouterr().out


def test_only_colab_is_told_the_address(set_up, monkeypatch, capsys):
    set_up([], url="https://github.com/o/r")
    assert capsys.readouterr().out == ""
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    set_up([], url="https://github.com/o/r")
    assert "https://o.github.io/r/" in capsys.readouterr().out
