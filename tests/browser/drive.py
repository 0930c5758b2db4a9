"""Work each control and button of an explorer, in the page or in JupyterLab.

It learns the controls from the explorer's own state, so a new explorer joins
it by being shown in a notebook. tests/explorers/test_numbers.py compares the
numbers at each of these settings, and here they are compared once.
"""

from ..support.explorer_settings import (
    assert_numbers,
    hard_settings,
    notches,
    sweep_of,
)
from ..support.stored_explorers import as_script_reads

# Visits each value of a slider, and returns those that were drawn wrongly.
SWEEP = """async (el, [name, values]) => {
  const root = el.firstChild.shadowRoot, wrong = [];
  const slider = root.querySelector(`[name="${name}"]`);
  for (const value of values) {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    await null;
    const drawn = root.querySelector(".drawing").innerHTML;
    if (el.explorer.values[name] !== value || /NaN|undefined/.test(drawn)) {
      wrong.push(value);
    }
  }
  return wrong;
}"""


def assert_at(figure, **settings):
    values = figure.values()
    assert {name: values[name] for name in settings} == settings


def assert_equals_python(figure, **settings):
    """The numbers drawn are Python's, and the controls are at `settings`."""
    assert_at(figure, **settings)
    state = figure.state()
    assert_numbers(figure.spec, state["values"], state["numbers"])


def by_keyboard(figure, control):
    """Take one control through its range. Yields each value that it is at."""
    name, kind = control["name"], control["kind"]
    field, keys = figure.reveal(name), figure.root.page.keyboard
    field.focus()
    if kind == "Slider":
        every = notches(control)
        assert figure.part().evaluate(SWEEP, [name, sweep_of(control)]) == []
        keys.press("Home")
        yield every[0]
        keys.press("End")
        keys.press("ArrowLeft")
        yield every[-2]
        figure.exact(name).fill(str(typed := every[len(every) // 3]))
        keys.press("Enter")
        yield typed
        field.press("End")
        yield every[-1]
    elif kind == "Choice":
        for k, option in enumerate(control["options"]):
            keys.press("ArrowDown" if k else "Home")
            yield option
    elif kind == "Toggle":
        for wanted in (not field.is_checked(), field.is_checked()):
            keys.press("Space")
            yield wanted
    else:
        # Each of these keys is one of JupyterLab's shortcuts.
        text = "dd a 1 m"[: control["most"]] if kind == "Text" else "1 0 -1"
        field.fill("")
        keys.type(text)
        settings = figure.spec["start"] | {name: text}
        yield as_script_reads(figure.spec, settings)[name]


def drive_controls(figure):
    opening = figure.drawing()
    for control in figure.spec["controls"]:
        name, moved = control["name"], False
        for value in by_keyboard(figure, control):
            moved = moved or figure.drawing() != opening
            assert_at(figure, **{name: value})
        assert moved, f"{name} did nothing"
        figure.set_all(figure.spec["start"])


def drive_buttons(figure):
    spec, opening = figure.spec, figure.drawing()
    note = figure.root.locator(".notes .shown")
    lit = figure.root.locator(".presets [aria-pressed=true]")
    for k, prompt in enumerate(spec["prompts"]):
        figure.press(f"Try {k + 1}")
        assert_at(figure, **as_script_reads(spec, prompt["values"]))
        asked = figure.root.locator(".prompts p").nth(k)
        assert note.inner_html() == asked.inner_html()
        answer = figure.root.locator(".prompts details").nth(k)
        assert not answer.evaluate("fold => fold.open")
        assert len(answer.text_content()) > len("Answer")
    for preset in reversed(spec["presets"]):
        figure.press(preset["label"])
        assert_at(figure, **as_script_reads(spec, preset["values"]))
        assert lit.all_text_contents() == [preset["label"]]
        assert letters(note.text_content()) == letters(preset["note"])
    figure.press("Reset")
    assert figure.drawing() == opening


def letters(text):
    return "".join(filter(str.isalnum, text))


def drive(figure):
    drive_controls(figure)
    drive_buttons(figure)
    figure.set_all(next(hard_settings(figure.spec)))
    assert_equals_python(figure)
    figure.press("Reset")
