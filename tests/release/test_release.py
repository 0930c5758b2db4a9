"""What was written or saved with a release still works.

Each zip file here is one release, as record.py found it.
"""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import torch
from torch import nn
from torch.testing import assert_close

import helpers
from tools.book.notebooks import ROOT
from tools.checks.trial import faults, register_kernel

from .interface import arguments, resolve
from .models import MODELS, answer, contents

RELEASES = {
    path.stem: zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    for path in sorted(Path(__file__).parent.glob("*.zip"))
}
SAMPLE = (
    "02-lstm/whole-cell",
    "03-gru/reset-gate",
    "07-applications/your-own-model",
    "09-review/workbook-cells",
)
EVERY_NOTEBOOK = os.environ.get("BOOK_RELEASED") == "all"
each_release = pytest.mark.parametrize("release", RELEASES)


def promised(release, part):
    return json.loads(RELEASES[release].read("interface.json"))[part]


def files(ending):
    return [
        (release, name.removesuffix(ending))
        for release, archive in RELEASES.items()
        for name in archive.namelist()
        if name.endswith(ending)
    ]


def load(release, name, weights_only=True):
    file = io.BytesIO(RELEASES[release].read(name))
    return torch.load(file, weights_only=weights_only)


def accepts(new, old):
    """Whether each call that fitted the `old` arguments fits the `new`."""
    if old is None or new is None:
        return old == new
    ordered = [a for a in old if "POSITIONAL" in a[1]]
    added = [a for a in new if a not in old]
    return (
        new[: len(ordered)] == ordered
        and all(a in new for a in old)
        and all(a[2] is not None or "VAR" in a[1] for a in added)
    )


@pytest.mark.parametrize(
    "new, fits",
    [
        (lambda a, b=1, c=2, *, d=3: 0, True),
        (lambda a, c=2, b=1: 0, False),
        (lambda a, b=2: 0, False),
        (lambda x, b=1: 0, False),
        (lambda a, *, b=1: 0, False),
        (lambda a, b=1, *, c: 0, False),
    ],
)
def test_a_changed_argument_would_be_noticed(new, fits):
    assert accepts(arguments(new), arguments(lambda a, b=1: 0)) == fits


@each_release
def test_every_name_takes_its_arguments(release):
    broken = [
        name
        for name, old in promised(release, "names").items()
        if not accepts(arguments(resolve(name)), old)
    ]
    assert broken == []


@each_release
def test_modules_are_attributes_after_a_bare_import(release):
    names = [n for n in promised(release, "names") if n.startswith("helpers:")]
    assert "helpers:variants.zone_out" in names
    code = "\n".join(["import helpers", *names]).replace(":", ".")
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@each_release
def test_every_study_has_its_keys(release):
    for study, keys in promised(release, "studies").items():
        assert set(keys) <= set(helpers.load_stored(study)), study


@each_release
def test_every_command_is_there(release):
    for command in promised(release, "commands"):
        asked = [sys.executable, "run.py", command, "--help"]
        subprocess.run(asked, cwd=ROOT, check=True, capture_output=True)


def test_every_notebook_is_at_its_path():
    paths = [ROOT / f"{name}.ipynb" for _, name in files(".ipynb")]
    assert paths and [path for path in paths if not path.is_file()] == []


@pytest.mark.parametrize("release, name", files(".model"))
def test_a_saved_model_gives_the_same_answer(release, name):
    kind = name.removeprefix("saved/")
    rebuilt = MODELS[kind]()
    rebuilt.load_state_dict(load(release, f"{name}.state_dict"))
    whole = load(release, f"{name}.model", weights_only=False)
    for model in (rebuilt, whole):
        assert_close(answer(kind, model), load(release, f"{name}.answer"))
    assert type(whole) is type(rebuilt)


@each_release
def test_a_model_loads_for_a_reader_who_lists_its_classes(release):
    ours = [helpers.SequenceModel, helpers.Recurrent, helpers.LSTMCell]
    with torch.serialization.safe_globals(
        [*ours, nn.Linear, nn.ModuleList, set]
    ):
        model = load(release, "saved/LSTMCell.model")
    wanted = load(release, "saved/LSTMCell.answer")
    assert_close(answer("LSTMCell", model), wanted)


@pytest.mark.parametrize("release, name", files(".trace"))
def test_a_saved_trace_is_whole(release, name):
    trace = load(release, f"{name}.trace", weights_only=False)
    assert_close(contents(trace), load(release, f"{name}.contents"))


@pytest.mark.parametrize(
    "release, name",
    [f for f in files(".ipynb") if EVERY_NOTEBOOK or f[1].endswith(SAMPLE)],
)
def test_a_downloaded_notebook_runs_unchanged(
    release, name, tmp_path, monkeypatch
):
    register_kernel(sys.executable, tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    path = Path(RELEASES[release].extract(f"{name}.ipynb", tmp_path))
    assert faults(path, folder=None) == []
