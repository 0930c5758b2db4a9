"""Each explorer's script, as it is shipped, computes what Python does.

`compute` is pure, so Deno runs it with no page.
"""

import json
import subprocess

import pytest
from deno import find_deno_bin

from helpers.explorers.engine.bundle import EXPLORERS, bundle

from ..support.explorer_settings import assert_numbers, hard_settings, notches
from ..support.stored_explorers import SPECS, as_script_reads

# JSON has no word for what is not finite, and Python's reader has.
PRINT = r"""console.log(JSON.stringify(results, (_, value) =>
  typeof value === "number" && !isFinite(value) ? `\0${value}` : value
).replace(/"\\u0000(-?Infinity|NaN)"/g, "$1"));"""
RACE = (EXPLORERS / "playground/training/race.js").as_uri()


def values_of(control):
    kind = control["kind"]
    if kind == "Slider":
        every = notches(control)
        return [every[k] for k in (0, len(every) // 3, -2, -1)]
    if kind == "Choice":
        return range(len(control["options"]))
    typed = {"Text": ["dd a 1 m"], "Numbers": ["1 0 -1"]}
    return typed.get(kind, [False, True])


def settings_of(spec):
    """Every preset and prompt, each control alone, and the hard settings."""
    changes = [each["values"] for each in spec["presets"] + spec["prompts"]]
    for control in spec["controls"]:
        changes += ({control["name"]: value} for value in values_of(control))
    changes += hard_settings(spec)
    return [as_script_reads(spec, spec["start"] | each) for each in changes]


def computed(script, spec, settings, folder):
    data = json.dumps(spec["data"])
    if spec["name"] == "playground":  # its data is the race
        data = f'(await import("{RACE}")).newRace("", () => {{}})'
    program = folder / "numbers.js"
    program.write_text(
        f"const {{ compute }} = {script}, data = {data};\n"
        f"const results = {json.dumps(settings)}.map("
        f"(values) => compute(values, data));\n{PRINT}",
        encoding="utf-8",
    )
    command = [find_deno_bin(), "run", "--no-config", "--allow-read", program]
    return json.loads(subprocess.check_output(command))


@pytest.mark.parametrize("name", SPECS)
def test_the_numbers_are_pythons(name, tmp_path):
    spec = SPECS[name]
    settings = settings_of(spec)
    results = computed(bundle(name), spec, settings, tmp_path)
    for values, numbers in zip(settings, results, strict=True):
        assert_numbers(spec, values, numbers)


def test_webassembly_changes_no_bit_of_a_networks_sums(tmp_path):
    spec, script = SPECS["writer"], bundle("writer")
    settings = [as_script_reads(spec, spec["start"])]
    without = f"(delete globalThis.WebAssembly, {script})"
    sums = computed(script, spec, settings, tmp_path)
    assert sums == computed(without, spec, settings, tmp_path)
    # It was in use: a wrong layout of its rows gives other sums.
    wrong = script.replace(".band(", ".band(32+")
    assert sums != computed(wrong, spec, settings, tmp_path)


def test_a_wrong_script_would_be_noticed(tmp_path):
    spec, script = SPECS["lstm-cell"], bundle("lstm-cell")
    values = as_script_reads(spec, spec["start"])
    wrong = script.replace("Math.tanh", "Math.sin")
    (numbers,) = computed(wrong, spec, [values], tmp_path)
    with pytest.raises(AssertionError, match="Not equal"):
        assert_numbers(spec, values, numbers)
