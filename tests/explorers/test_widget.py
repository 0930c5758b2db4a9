"""The Python side of an explorer: its settings, its prompts, its outputs."""

import html
import json
import re

import ipywidgets
import numpy as np
import pytest
from traitlets import TraitError

from helpers.explorers.engine.controls import Choice, Toggle
from helpers.explorers.engine.explorer import Explorer, Preset
from helpers.explorers.long_range import explore_gradient_decay
from helpers.explorers.lstm import explore_lstm_cell


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"b_f": 99}, "b_f must be a number from -12 to 12, got 99"),
        ({"b_f": float("nan")}, "b_f must be a number"),
        ({"t": 2.5}, "t must be 1 plus a multiple of 1"),
        ({"bias": 1}, "a setting must be one of 'W_f'"),
        ({"inputs": [0] * 17}, "1 to 16 numbers"),
        ({"inputs": [0, 2]}, "each of inputs must be a number from -1 to 1"),
    ],
)
def test_explorer_settings_out_of_range_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        explore_lstm_cell(**settings)


def test_explorer_opens_at_its_settings():
    values = explore_lstm_cell(b_f=-3, inputs=np.array([1, -0.5])).values
    assert (values["b_f"], values["inputs"]) == (-3, "1 -0.5")


def test_stored_output_keeps_text_as_text():
    text = '"></div><script>alert(1)</script> & 🙂'
    controls, presets = (
        [Choice("k", text, (text,))],
        [Preset(text, text, {"k": text})],
    )
    bundle, _ = Explorer(
        "lstm-cell", text, controls, presets, {}
    )._repr_mimebundle_()
    markup = bundle["text/html"]
    assert re.findall(r"<(/?\w+)", markup) == ["div", "p", "/p", "/div"]
    state = re.search('data-state="([^"]*)"', markup)[1]
    assert json.loads(html.unescape(state))["summary"] == text


@pytest.mark.parametrize(
    "name, given, held",
    [
        ("t", 6.000000000000001, 6),
        ("t", 16.000000000000004, 16),
        ("t", np.int64(3), 3),
        ("b_f", 2.46, 2.5),
        ("b_f", 0.1 + 0.2, 0.3),
        ("b_f", np.float32(-11.9), -11.9),
        ("inputs", [1, -0.5], "1 -0.5"),
    ],
)
@pytest.mark.parametrize("side", ["python", "browser"])
def test_a_value_is_snapped_whichever_side_sets_it(side, name, given, held):
    explorer, seen = explore_lstm_cell(), []
    explorer.observe(lambda change: seen.append(change.new), name)
    if side == "python":
        setattr(explorer, name, given)
    else:
        explorer.set_state({name: np.asarray(given).tolist()})
    assert seen == [held] and type(seen[0]) is type(held)
    assert explorer.values[name] == explorer.get_state()[name] == held


@pytest.mark.parametrize(
    "name, value, message",
    [
        ("b_f", 12.1, "b_f must be a number from -12 to 12, got 12.1"),
        ("t", "6", "t must be a number"),
        ("inputs", "0,5", "numbers with spaces between them"),
    ],
)
def test_a_wrong_value_is_refused_and_changes_nothing(name, value, message):
    explorer = explore_lstm_cell()
    before = explorer.values
    with pytest.raises(TraitError, match=message):
        setattr(explorer, name, value)
    assert explorer.values == before


def test_a_menu_links_by_its_option_and_syncs_by_its_index():
    explorer = explore_gradient_decay()
    menu = ipywidgets.Dropdown(options=["orthogonal", "random"])
    ipywidgets.link((menu, "value"), (explorer, "matrix"))
    menu.value = "random"
    assert explorer.get_state("matrix") == {"matrix": 1}
    explorer.set_state({"matrix": 0})
    assert menu.value == "orthogonal"


def test_two_explorers_keep_their_own_settings_and_prompts():
    one, other = explore_lstm_cell(), explore_lstm_cell()
    one.ask("Why?", "Count", t=1).b_f = 5
    assert (other.b_f, other.spec["prompts"]) == (2, [])
    (prompt,) = one.spec["prompts"]
    assert (prompt["values"]["t"], prompt["values"]["b_i"]) == (1, 10)
    with pytest.raises(ValueError, match="preset must be one of 'Blend'"):
        one.ask("Why?", "Cuont")


def test_a_control_cannot_take_the_name_of_a_widgets_attribute():
    presets = [Preset("On", "", {"close": True})]
    with pytest.raises(ValueError, match="already has .*close"):
        Explorer("lstm-cell", "", [Toggle("close", "")], presets, {})
