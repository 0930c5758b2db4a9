"""The sliders that `ipywidgets.interact` puts on a notebook's own code."""

import inspect
import symtable

import pytest
import torch

import helpers
from tools.book import notebooks
from tools.book.notebooks import source_of
from tools.book.refresh import WIDGET_VIEW, tidy


def is_interact(cell):
    return "_ = interact(" in source_of(cell)


def code_of(path):
    """The code cells that a reader sees, without the set-up cell."""
    return [
        cell
        for cell in notebooks.read(path)["cells"][1:]
        if cell["cell_type"] == "code"
        and "remove-input" not in cell["metadata"].get("tags", [])
    ]


PLACES = {
    f"{path.parent.name}/{path.stem}": (path, k)
    for path in notebooks.all_notebooks()
    for k, cell in enumerate(code_of(path))
    if is_interact(cell)
}


class Reader:
    """Runs a notebook as far as its sliders, and keeps the pictures."""

    def __init__(self, path, at, monkeypatch):
        self.pictures = []
        # The real set-up would change this process for the other tests.
        monkeypatch.setattr(helpers, "setup", lambda: torch.device("cpu"))
        monkeypatch.setattr(helpers.page.plots, "display", self.see)
        sources, names = [source_of(cell) for cell in code_of(path)], {}
        for source in sources[: at - 1]:
            exec(source, names)
        self.generator = torch.get_rng_state()
        exec(sources[at - 1], names)
        self.opening = self.pictures[-1]
        exec(sources[at], names)
        self.function, self.later = names["_"], sources[at + 1 :]

    def see(self, data, **_):
        if "image/png" in data:
            self.pictures.append(data["image/png"])

    def move(self, slider, value):
        """The picture after one move. interact would swallow an exception,
        so it is caught on its way there."""
        raised = []

        def watched(**arguments):
            try:
                self.function(**arguments)
            except Exception as error:
                raised.append(error)

        self.function.widget.f = watched
        self.pictures.clear()
        slider.value = value
        if raised:
            raise raised[0]
        (picture,) = self.pictures
        return picture


@pytest.fixture(params=PLACES)
def reader(request, monkeypatch):
    return Reader(*PLACES[request.param], monkeypatch)


def test_the_three_sections_have_sliders():
    assert PLACES.keys() >= {
        "01-long-range/vanishing-gradients",
        "02-lstm/whole-cell",
        "03-gru/whole-cell",
    }


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_each_slider_changes_the_picture_and_nothing_else(reader):
    sliders = reader.function.widget.kwargs_widgets
    assert len(sliders) >= 2
    for slider in sliders:
        start = slider.value
        low = reader.move(slider, slider.min)
        high = reader.move(slider, slider.max)
        assert len({low, reader.opening, high}) == 3
        assert reader.move(slider, start) == reader.opening
    assert torch.equal(torch.get_rng_state(), reader.generator)


def globals_read_by(function):
    """Its global names, and those of the notebook's functions it calls."""
    found = dict(inspect.getclosurevars(function).globals)
    for value in list(found.values()):
        if getattr(value, "__globals__", None) is function.__globals__:
            found |= globals_read_by(value)
    return found


def test_no_later_cell_rebinds_what_the_sliders_read(reader):
    """Or they would break once the whole notebook had run."""
    later = symtable.symtable("\n".join(reader.later), "later", "exec")
    rebound = {s.get_name() for s in later.get_symbols() if s.is_assigned()}
    assert not rebound & globals_read_by(reader.function).keys()


def test_a_refresh_stores_nothing_of_a_stock_widget():
    view = {WIDGET_VIEW: {"model_id": "a"}, "text/plain": "interactive(...)"}
    outputs = [{"data": view}, {"data": {"text/plain": "3"}}]
    cell = {"cell_type": "code", "metadata": {}, "source": ""}
    (stored,) = tidy({"cells": [cell | {"outputs": outputs}]})["cells"]
    assert stored["outputs"] == [{"data": {"text/plain": "3"}}]
