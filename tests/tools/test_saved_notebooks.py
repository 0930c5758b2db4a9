"""What the build makes of a notebook that was run and saved in Jupyter."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from helpers.explorers.engine import explorer
from helpers.explorers.lstm import explore_forget_gate
from tools.book import notebooks
from tools.book.site.pages import as_page
from tools.book.site.stored_outputs import first_fault

from ..support.copies import FLAGSHIP
from ..support.saved_notebooks import (
    SLIDERS,
    VIEW,
    as_jupyter_saves,
    ran,
    shown,
)

PROMPTED = (
    '(\n    explore_forget_gate()\n    .ask("Why?")\n    .ask("How?")\n)'
)


def notebook_of(*cells):
    return {"metadata": {}, "cells": list(cells)}


def outputs_on_page(cell):
    (cell,) = as_page(notebook_of(cell), "_static")["cells"]
    return cell["outputs"]


def page_text(*cells):
    page = as_page(notebook_of(*cells), "_static")
    return "\n".join(map(notebooks.source_of, page["cells"]))


@pytest.fixture
def displayed(monkeypatch):
    """The outputs that an explorer gives in a kernel."""
    outputs = []
    monkeypatch.setattr(
        explorer, "display", lambda data, **_: outputs.append(shown(data))
    )
    explore_forget_gate()._ipython_display_()
    return outputs


def test_stored_results_share_one_line_about_their_seeds():
    line = "Stored result, on {}. It still matches this code.\n"
    lines = [
        *map(line.format, ["30 seeds", "1 seed", "4 seeds"]),
        "✓ It holds",
    ]
    printed = new_output("stream", text="".join(lines))
    text = page_text(ran("study()", printed))
    assert text.count("Stored") == 1 and "on 1 to 30 seeds" in text
    earlier = ran("store()", new_output("stream", text=line.format("1 seed")))
    later = ran("study()", new_output("stream", text=lines[0] + lines[-1]))
    text = page_text(earlier, notebooks.markdown_cell("## Next"), later)
    assert text.count("Stored") == 1 and "on 30 seeds" in text


def test_a_range_in_a_table_is_held_on_one_line():
    html = "<table><tr><td>74% (64–82%)</td><td>–</td></tr></table>"
    text = page_text(ran("table()", shown({"text/html": html})))
    assert '74% <span class="held">(64–82%)</span></td><td>–</td>' in text


def test_lists_of_seeds_wrap_only_where_they_cannot_run_together():
    alone = "<tr><td>GRU</td><td>43%, 42%</td><td>0.03</td></tr>"
    beside = "<tr><td>14, 24</td>\n<td>2, 0 (4 h)</td></tr>"
    html = f"<table>{alone}{beside}</table>"
    text = page_text(ran("table()", shown({"text/html": html})))
    assert alone in text and text.count('<td class="held">') == 2


def test_a_saved_explorer_is_its_note_and_then_its_script(displayed):
    cell = ran(PROMPTED, *displayed)
    assert first_fault(notebook_of(cell)) is None
    assert (
        "Allow scripts to move it.</p></div>"
        '<script src="_static/explorers/forget-gate.js"></script>'
    ) in page_text(cell)


@pytest.mark.parametrize(
    "line",
    [
        "✗ DOES NOT HOLD: b",
        "? NOT CHECKED, while a stored result is out of date: b",
        "The stored scores are OUT OF DATE for LSTM (about 9 min).",
    ],
)
def test_a_claim_that_fails_is_not_folded_with_those_that_hold(line):
    text = {
        "output_type": "stream",
        "name": "stdout",
        "text": f"✓ a\n{line}\n",
    }
    cell = ran('check("a", 1 < 2)\ncheck("b", 2 < 1)', text)
    cell["metadata"]["tags"] = ["hide-input"]
    outside, _, inside = page_text(cell).partition("<details")
    assert f'<p class="failed">{line}</p>' in outside
    assert "1 claim tested" in inside and "<code>1 &lt; 2</code>" in inside


@pytest.mark.parametrize("sliders", [SLIDERS, SLIDERS | VIEW])
def test_an_interact_cell_keeps_its_code_and_shows_nothing(sliders):
    returned = shown({"text/plain": "<function __main__.draw(b)>"})
    cell = ran("ipywidgets.interact(draw, b=1.0)", shown(sliders), returned)
    assert first_fault(notebook_of(cell)) is None
    assert outputs_on_page(cell) == []
    assert "remove-input" not in cell["metadata"].get("tags", [])


def test_progress_bars_go_and_what_was_printed_stays():
    printed = {"output_type": "stream", "name": "stdout", "text": "0.5"}
    result = shown({"text/plain": "7"})
    cell = ran("train()", shown({}), printed, shown(VIEW), result)
    assert outputs_on_page(cell) == [printed, shown({"text/plain": "7"})]


def test_nothing_of_a_widget_reaches_the_page():
    saved = as_jupyter_saves(notebooks.read(notebooks.ROOT / FLAGSHIP))
    assert first_fault(saved) is None
    assert "jupyter.widget" not in str(as_page(saved, "_static"))


@pytest.mark.parametrize(
    "cell, fault",
    [
        (new_code_cell("1 + 1"), "outputs were cleared"),
        (
            ran("x", {"output_type": "error", "ename": "NameError"}),
            "raised NameError",
        ),
        (ran("explore_forget_gate()"), "lost its explorer"),
        (ran(PROMPTED, shown(VIEW)), "lost its explorer"),
        (ran("t = trace(x)\nhelpers.explore_trace(t)"), "lost its explorer"),
        (ran("mine = explore_forget_gate()\nmine"), "lost its explorer"),
    ],
)
def test_a_notebook_that_cannot_give_a_live_page_is_refused(cell, fault):
    said = first_fault(notebook_of(ran("import torch"), cell))
    assert said.startswith("cell 2 ") and fault in said


@pytest.mark.parametrize(
    "source", ["mine = explore_forget_gate()", "explore_rate().values", "%ls"]
)
def test_a_cell_that_shows_no_explorer_needs_no_note(source):
    assert first_fault(notebook_of(ran(source))) is None
