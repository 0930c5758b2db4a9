"""The drawn LSTM and GRU: what the reader sees, and what they can do."""

import math
import re
import shutil

import pytest

from helpers.explorers.engine.standalone import standalone_page
from helpers.explorers.lstm import explore_lstm_cell

from .drive import assert_equals_python, drive_controls
from .visit import SITE, Figure, Tab

CENTRE = "el => el.scrollIntoView({ block: 'center', behavior: 'instant' })"


@pytest.fixture
def lstm(visit):
    return Figure.all_on(visit("02-lstm/whole-cell"))[0]


def valve_gaps(figure, colour):
    """Pixels between the jaws of each valve of one colour."""
    jaws = figure.root.locator(f".jaw[fill='var(--{colour})']").all()
    boxes = [jaw.bounding_box() for jaw in jaws]
    return [
        b["y"] - a["y"] - a["height"] for a, b in zip(boxes[::2], boxes[1::2])
    ]


@pytest.mark.parametrize(
    "name, rows", [("02-lstm", "figoch"), ("03-gru", "rzgh")]
)
def test_the_arithmetic_shown_is_right(visit, name, rows):
    (figure,) = Figure.all_on(visit(f"{name}/whole-cell"))
    figure.set_all({"inputs": "-1 -0.5 0.25", "t": 3, "U_g": -1.5})
    assert_equals_python(figure)
    functions = {"σ": lambda a: 1 / (1 + math.exp(-a)), "tanh": math.tanh}
    for row in rows:
        line = figure.root.locator(f"[data-name={row}] .numbers").inner_text()
        _, sum_, result = line.replace("−", "-").replace("·", "*").split("=")
        wanted = figure.state()["numbers"][row][2]
        assert float(result) == pytest.approx(wanted, abs=0.0051)
        assert eval(sum_, functions) == pytest.approx(wanted, abs=0.02)


def test_the_valve_opens_and_the_flow_thickens_with_the_gate(lstm):
    gaps, flows = [], []
    for bias in (-12, 0, 12):
        lstm.set_all({"W_f": 0, "b_f": bias, "inputs": "1", "t": 2})
        gaps += valve_gaps(lstm, "forget")
        kept = lstm.root.locator(".flow").nth(-2).get_attribute("style")
        flows.append(float(re.search(r"[\d.]+", kept)[0]))
    for shut, half, wide in (gaps, flows):
        assert wide > 8
        assert (shut, half) == pytest.approx((0, wide / 2), abs=0.1)


def test_every_flow_is_drawn_to_one_scale(lstm):
    lstm.press("Count")
    state = lstm.state()
    t, numbers = state["values"]["t"] - 1, state["numbers"]
    assert max(numbers["c"]) > 2
    widths = {}
    for name, colour, k in (
        ("c", "cell", -1),
        ("g", "candidate", 0),
        ("h", "hidden", 0),
    ):
        flow = lstm.root.locator(f".flow[stroke='var(--{colour})']").nth(k)
        width = float(re.search(r"[\d.]+", flow.get_attribute("style"))[0])
        widths[name] = width / abs(numbers[name][t])
    assert widths == pytest.approx(dict.fromkeys("cgh", widths["c"]), rel=0.01)


@pytest.mark.parametrize(
    "preset, z", [("z = 1 keeps", 1), ("z = 0 overwrites", 0)]
)
def test_words_valves_and_numbers_agree_on_the_update_gate(visit, preset, z):
    (figure,) = Figure.all_on(visit("03-gru/update-gate"))
    figure.press(preset)
    numbers = figure.state()["numbers"]
    kept = [figure.spec["data"]["h_0"]] * 16
    assert numbers["z"] == pytest.approx([z] * 16, abs=1e-4)
    assert numbers["h"] == pytest.approx(kept if z else numbers["g"], abs=1e-3)
    old_state, candidate = valve_gaps(figure, "update")
    assert (old_state > 8, candidate > 8) == (z == 1, z == 0)


def test_stepping_and_playing(visit):
    page = visit("02-lstm/whole-cell", shared=False)
    lstm = Figure.all_on(page)[0]
    page.clock.install(time=0)
    page.clock.pause_at(100)
    lstm.set_all({"t": 13})
    lstm.press("Previous step")
    assert lstm.values()["t"] == 12
    lstm.press("Play")
    assert lstm.values()["t"] == 1
    page.clock.run_for(1500)
    lstm.press("Pause")
    page.clock.run_for(5000)
    assert lstm.values()["t"] == 3
    lstm.press("Play")
    assert lstm.values()["t"] == 4
    page.clock.run_for(10_000)
    assert lstm.values()["t"] == 16
    assert lstm.root.locator(".play").inner_text() == "Play"


def test_dragging_a_dot_edits_the_input(lstm):
    dot = lstm.root.locator(".knob").first
    dot.evaluate(CENTRE)
    box, mouse = dot.bounding_box(), lstm.root.page.mouse
    mouse.move(box["x"] + 4, box["y"] + 4)
    mouse.down()
    mouse.move(box["x"] + 4, box["y"] + 30, steps=3)
    mouse.up()
    assert lstm.field("inputs").input_value().startswith("-1 1 0")
    assert_equals_python(lstm)


@pytest.mark.parametrize(
    "typed, message",
    [
        ("1 2", "Expected numbers from -1 to 1, got “2”."),
        ("0 " * 17, "Expected at most 16 numbers, got 17."),
        (
            "0,1",
            "Put a space between numbers, and write decimals with a point.",
        ),
        (
            "</script><b>🙂",
            "Expected numbers from -1 to 1, got “</script><b>🙂”.",
        ),
    ],
)
def test_a_typing_mistake_is_named_and_loses_nothing(lstm, typed, message):
    before = lstm.drawing()
    lstm.field("inputs").fill(typed)
    assert lstm.root.locator(".mistake").inner_text() == message
    assert lstm.field("inputs").input_value() == typed
    assert lstm.drawing() == before
    lstm.field("b_f").press("End")
    assert_equals_python(lstm, b_f=12)
    assert lstm.remark() == message
    lstm.press("Reset")
    assert lstm.remark() == "" and lstm.drawing() == before


@pytest.mark.parametrize(
    "name, typed, value, shown, remark",
    [
        ("b_f", "2.5", 2.5, "2.5", ""),
        ("b_f", " −2,5 ", -2.5, "−2.5", ""),
        ("b_f", "2.46", 2.5, "2.5", "Rounded to 2.5: the step is 0.1."),
        ("b_f", "13", 2, "13", "Expected a number from -12 to 12, got “13”."),
        ("b_f", "", 2, "", "Expected a number from -12 to 12, got “”."),
        (
            "t",
            "1,000",
            5,
            "1,000",
            "Expected a number from 1 to 16, got “1,000”.",
        ),
    ],
)
def test_a_value_can_be_typed(lstm, name, typed, value, shown, remark):
    lstm.exact(name).fill(typed)
    lstm.exact(name).press("Enter")
    assert_equals_python(lstm, **{name: value})
    assert float(lstm.field(name).input_value()) == value
    assert (lstm.exact(name).input_value(), lstm.remark()) == (shown, remark)


def test_the_page_snaps_a_value_just_as_python_does(lstm):
    explorer = explore_lstm_cell()
    for value in [k * 0.05 for k in range(-7, 8)] + [6.000000000000001, 11.96]:
        explorer.b_f = value
        lstm.exact("b_f").fill(repr(value))
        lstm.exact("b_f").press("Enter")
        assert lstm.values()["b_f"] == explorer.b_f


def test_selecting_across_the_inputs_edits_nothing(lstm):
    lstm.root.locator(".knob").first.evaluate(CENTRE)
    before, mouse = lstm.values(), lstm.root.page.mouse
    box = lstm.root.locator(".notes").first.bounding_box()
    last = lstm.root.locator(".knob").last.bounding_box()
    mouse.move(box["x"] + 4, box["y"] + 4)
    mouse.down()
    mouse.move(box["x"] + 80, last["y"] + 4)
    mouse.move(last["x"], last["y"] + 8, steps=12)
    mouse.up()
    assert lstm.values() == before


def test_a_state_stored_before_there_were_prompts_still_draws(visit, tmp_path):
    explorer = explore_lstm_cell()
    del explorer.spec["prompts"]
    path = tmp_path / "old.html"
    path.write_text(standalone_page(explorer), encoding="utf-8")
    assert_equals_python(Figure.all_on(visit(path.as_uri()))[0])


def test_the_calculator_accounts_for_the_number_that_it_shows(visit):
    (figure,) = Figure.all_on(visit("05-variants/ablations"))
    for preset in figure.spec["presets"]:
        figure.set_all(preset["values"] | {"t": 5})
        numbers = figure.state()["numbers"]
        for line in figure.root.locator(".account span").all_text_contents():
            name, sum_, _ = line.replace("−", "-").replace("·", "*").split("=")
            if "…" not in sum_:
                assert eval(
                    sum_.strip(), {"tanh": math.tanh}
                ) == pytest.approx(numbers[name.strip()][4], abs=0.01)
    figure.set_all(figure.spec["start"] | {"t": 11})
    assert (
        "tanh(0.6) + tanh(1.0)" in figure.root.locator(".account").inner_text()
    )


def test_a_pasted_list_is_read_as_plain_numbers(lstm):
    lstm.field("inputs").fill(" [1, −0.5,  .25] ")
    assert lstm.values()["inputs"] == [1, -0.5, 0.25] + [0] * 13


@pytest.fixture
def broken(browser, tmp_path):
    """Opens the flagship after planting an error in its script."""
    others = set(browser.contexts)

    def open_with(old, new):
        site = shutil.copytree(SITE, tmp_path / "site")
        script = site / "_static/explorers/lstm-cell.js"
        text, planted = re.subn(old, new, script.read_text(encoding="utf-8"))
        assert planted
        script.write_text(text, encoding="utf-8")
        opened = Tab(browser)
        opened.open((site / "book/02-lstm/whole-cell.html").as_uri())
        return opened, Figure.all_on(opened.page)[0]

    yield open_with
    for context in set(browser.contexts) - others:
        context.close()


def test_wrong_maths_would_be_caught(broken):
    """The cell state loses its forget gate."""
    update = r"(\[N\]=)N\[N\]\*(N\+N\[N\]\*)".replace("N", r"[\w$]+")
    _, figure = broken(update, r"\1\2")
    with pytest.raises(AssertionError, match="Not equal"):
        assert_equals_python(figure)


def test_a_callback_that_raises_would_be_caught(broken):
    opened, figure = broken(r"\.set(\([^;]*;\w+\.save_changes)", r".sett\1")
    with pytest.raises(AssertionError):
        drive_controls(figure)
    assert "not a function" in opened.faults[0]
