"""The prompts and presets of chapter 2. Step t of a row is at index t - 1."""

import math
from itertools import product

import numpy as np
import torch
from pytest import approx

import helpers

from . import Scene, preset, prompt, run_unit


def double(values):
    return torch.tensor(values, dtype=torch.float64)


def lstm_cell(values, data):
    return run_unit(helpers.LSTMCell(1, 1), data | values, values["inputs"])


input_gate = output_gate = lstm_cell


def forget_gate(values, data):
    state = (double([[0]]), double([[1]]))
    trace = run_unit(helpers.LSTMCell(1, 1), values, values["inputs"], state)
    resting = double(values["b_f"]).sigmoid().item()
    return trace | {"half_life": math.log(0.5, resting)}


def cell_state(values, data):
    pulse = torch.arange(1, len(data["jitter"]) + 1) == data["pulse_at"]
    noise = values["noise"] * double(data["jitter"])
    wanted = {"x": noise.masked_fill(pulse, values["pulse"])}
    for suffix, size in [
        ("_half", values["pulse"] / 2),
        ("", values["pulse"]),
    ]:
        x = (values["leak"] * noise).masked_fill(pulse, size)
        weights = {"W_h": 1, "U_h": values["U"]}
        rnn = run_unit(helpers.RNNCell(1, 1), weights, x.tolist())
        wanted |= {f"h{suffix}": rnn["h"], f"c{suffix}": x.cumsum(0)}
    return wanted | {"admitted": x}


def gradient_flow(values, data):
    x, units = double(data["x"]), len(data["rnn"]["U"])

    def send_back(make, weights, name):
        cell = make(1, units).double()
        b = torch.zeros_like(cell.b)
        b[units : 2 * units] = values["b_f"]  # an RNN has no such rows
        U = values["scale"] * double(weights["U"])
        cell.load_state_dict({"W": double(weights["W"]), "U": U, "b": b})
        steps, state = [], None
        for x_t in x:
            steps.append(cell(x_t[None], state))
            state = tuple(steps[-1][key] for key in cell.carried)
        states = [step[name] for step in reversed(steps)]
        found = torch.autograd.grad(states[0].sum() / units**0.5, states)
        return steps, torch.cat(found).norm(dim=1).log10()

    _, rnn = send_back(helpers.RNNCell, data["rnn"], "h")
    steps, total = send_back(helpers.LSTMCell, data["lstm"], "c")
    gates = [torch.ones(1, units), *(step["f"] for step in steps[:0:-1])]
    direct = (torch.cat(gates).cumprod(0) / units**0.5).norm(dim=1).log10()
    return {
        "rnn": _unless_chaotic(rnn, rnn),
        "total": _unless_chaotic(total, total),
        "direct": _unless_chaotic(direct, total),
    }


def _unless_chaotic(powers, total):
    """A network that can magnify rounding a millionfold has no one right
    curve. Then only the order of magnitude of the end can be compared."""
    if (total - total.cummin(0).values).max() < 6:
        return powers
    return lambda found: abs(found[-1] - powers[-1]) < 5 + abs(powers[-1]) / 4


def dragged(scene, to):
    """The inputs, after the dots of some steps are moved: {step: value}."""
    return [to.get(t, x) for t, x in enumerate(scene.values["inputs"], 1)]


def inputs_of(scene):
    return np.array(scene.values["inputs"])


def after_pulse(scene, **moves):
    """Every row, from the step of the pulse onwards."""
    start = scene.data["pulse_at"] - 1
    return {name: row[start:] for name, row in scene(**moves).items()}


@prompt("cell-state", 1)
def test_no_weight_keeps_the_two_runs_apart(scene):
    for U in scene.notches("U"):
        run = after_pulse(scene, U=U)
        gap = run["h"] - run["h_half"]
        assert abs(gap[-1]) < gap[0] / 10


@prompt("cell-state", 2)
def test_a_snapping_unit_keeps_the_sign_and_loses_the_size(scene):
    assert scene.values["U"] == 1.5
    level = scene()["h"][-1]
    assert level > 0.8
    for pulse in scene.notches("pulse"):
        run = scene(pulse=pulse)
        ends = [run["h"][-1], run["h_half"][-1]]
        assert ends == approx([np.sign(pulse) * level] * 2, abs=1e-3)


@preset("cell-state", "Snapping")
def test_both_sizes_snap_to_one_place_unless_noise_takes_the_sign(scene):
    run = scene()
    assert scene.values["U"] > 1 and scene.values["pulse"] > 0
    assert run["h"][-1] == approx(run["h_half"][-1], abs=1e-3)
    assert run["h"][-1] > 0.8
    tipped = scene(U=2.5)
    assert tipped["h"][scene.data["pulse_at"] - 2] < 0
    assert tipped["h_half"][-1] < -0.9 and tipped["h"][-1] > 0.9


@prompt("cell-state", 3)
@preset("cell-state", "Fading")
def test_the_cell_stays_put_until_the_noise_is_let_in(scene):
    pulse, run = scene.values["pulse"], after_pulse(scene)
    assert scene.values["U"] < 1 and abs(run["h"][-1]) < run["h"][0] / 20
    assert run["c"] == approx(pulse, rel=0.1)
    assert abs(scene(leak=1)["c"][-1] - pulse) > pulse


@preset("cell-state", "Best case")
def test_tanh_alone_wears_the_difference_away(scene):
    assert (scene.values["U"], scene.values["noise"]) == (1, 0)
    run = after_pulse(scene)
    gap = run["h"] - run["h_half"]
    assert (np.diff(gap) < 0).all() and gap[-1] < gap[0] / 10


@preset("cell-state", "No gate")
def test_with_no_gate_the_cell_keeps_all_the_noise(scene):
    run, pulse = scene(), scene.values["pulse"]
    assert run["c"] == approx(run["x"].cumsum())
    assert abs(run["c"][-1] - pulse) > pulse


@prompt("forget-gate", 1)
def test_each_unit_of_bias_multiplies_the_half_life_by_nearly_e(scene):
    assert scene.values["b_f"] == 2
    lives = np.array([scene(b_f=b)["half_life"] for b in (2, 3, 4)])
    assert lives[1:] / lives[:-1] == approx(np.e, rel=0.05)


@prompt("forget-gate", 2)
def test_no_bias_alone_holds_and_then_drops(scene):
    assert scene.values["W_f"] == 0
    c = np.array([scene(b_f=b)["c"] for b in scene.notches("b_f")])
    assert c[c[:, 8] > 0.5, 10].min() > 0.4
    assert np.interp(0.9, c[:, 8], c[:, 10]) == approx(0.88, abs=0.005)


@prompt("forget-gate", 3)
@preset("forget-gate", "A new city")
def test_a_city_wipes_the_memory_and_half_a_city_halves_it(scene):
    assert (scene.values["W_f"], scene.values["b_f"]) == (-10, 5)
    assert inputs_of(scene).nonzero()[0].tolist() == [9]
    c = scene()["c"]
    assert c[8] > 0.9 and c[9] < 0.01
    c = scene(inputs=dragged(scene, {4: 0.5}))["c"]
    assert c[3] == approx(c[2] / 2)


@preset("forget-gate", "Slow leak")
def test_a_slow_leak_halves_in_five_or_six_steps(scene):
    run = scene()
    assert run["f"] == approx(0.88, abs=0.005)
    assert run["c"][4] > 0.5 > run["c"][5]


@preset("forget-gate", "Zero bias")
def test_a_half_open_gate_leaves_a_thousandth_in_ten_steps(scene):
    assert scene()["f"] == approx(0.5)
    assert scene()["c"][9] == approx(1e-3, rel=0.05)


@preset("forget-gate", "Hold")
def test_a_bias_of_5_holds_for_about_a_hundred_steps(scene):
    assert scene.values["b_f"] == 5
    assert scene()["half_life"] == approx(100, rel=0.05)


@prompt("input-gate", 1)
@preset("input-gate", "Only on a cue")
def test_the_gate_and_not_the_candidate_picks_out_step_5(scene):
    run = scene()
    assert (abs(run["g"]) > 0.5).sum() >= 14
    assert run["i"][4] > 0.95 and np.delete(run["i"], 4).max() < 0.01


@prompt("input-gate", 2)
@preset("input-gate", "Write everything")
def test_an_open_gate_buries_the_loud_input(scene):
    run = scene()
    assert run["i"].min() > 0.99
    assert round(run["c"][-1]) == 5 and run["g"][4] < run["c"][-1] / 5
    chatter = dragged(scene, {5: 0.25, 7: 0.25})
    assert max(chatter) == 0.25
    assert scene(inputs=chatter)["c"][-1] == approx(run["c"][-1], rel=0.1)


@prompt("input-gate", 3)
def test_the_gate_cannot_reverse_the_flow(scene):
    for W, b in product(scene.notches("W_i")[::30], repeat=2):
        c = scene(W_i=W, b_i=b)["c"]
        assert c[4] >= c[3] - 1e-9


@preset("input-gate", "Subtract")
def test_the_candidate_decides_the_direction(scene):
    run, usual = scene(), Scene("input-gate", "Only on a cue")()
    assert run["i"] == approx(usual["i"])
    assert run["c"] == approx(-usual["c"]) and run["c"][-1] < -0.9


@preset("input-gate", "A clock")
def test_a_gate_ajar_measures_time(scene):
    run = scene()
    assert run["g"] == approx(run["g"][0]) and 0.05 < run["i"][0] < 0.25
    assert run["c"] / run["c"][0] == approx(np.arange(1, 17))


def count_of_ones(scene):
    return (inputs_of(scene) == 1).cumsum()


@prompt("output-gate", 1)
@preset("output-gate", "Only when asked")
def test_the_unit_counts_in_silence_and_speaks_when_asked(scene):
    run, asked = scene(), inputs_of(scene) == -1
    assert run["c"] == approx(count_of_ones(scene), abs=0.01)
    assert run["c"][2:4] == approx(1, abs=0.01) and not asked[2:4].any()
    assert run["h"][~asked].max() < 0.01
    assert run["o"][asked].min() > 0.99


@prompt("output-gate", 2)
def test_the_output_gate_cannot_change_the_cell_state(scene):
    c = scene()["c"]
    for W, b in product(scene.notches("W_o")[::60], repeat=2):
        assert scene(W_o=W, b_o=b)["c"] == approx(c)


@prompt("output-gate", 3)
@preset("output-gate", "Always open")
def test_an_open_valve_shows_tanh_of_the_count(scene):
    run = scene()
    assert run["h"] == approx(np.tanh(run["c"]), abs=1e-3)
    assert run["h"].max() < 1 and run["c"].max() > 2.9


@preset("output-gate", "Always shut")
def test_a_shut_valve_hides_a_whole_count(scene):
    assert abs(scene()["h"]).max() < 0.005
    assert scene()["c"] == approx(count_of_ones(scene), abs=0.01)


@prompt("lstm-cell", 1)
@preset("lstm-cell", "Latch")
def test_the_latch_holds_its_own_valve_shut(scene):
    run = scene()
    assert inputs_of(scene)[[1, 4, 5, 9]].tolist() == [1, 1, 1, -1]
    assert run["c"][1:9] == approx(1, abs=0.03)
    assert run["i"][1] > 0.95 and run["i"][2:10].max() < 0.01
    assert abs(run["c"][9]) < 0.01
    assert scene(U_i=0)["c"][[1, 4, 5]] == approx([1, 2, 3], abs=0.1)


@prompt("lstm-cell", 2)
@preset("lstm-cell", "Count")
def test_the_count_is_plain_in_c_and_squashed_in_h(scene):
    run = scene()
    assert min(run[gate].min() for gate in "fio") > 0.99
    assert run["c"] == approx(inputs_of(scene).cumsum(), abs=0.01)
    assert run["c"][[1, 4, 5]] == approx([1, 2, 3], abs=0.01)
    assert run["h"][[1, 4, 5]] == approx([0.76, 0.96, 0.995], abs=0.005)


@prompt("lstm-cell", 3)
def test_a_bias_of_1_loses_a_quarter_at_each_idle_step(scene):
    assert scene.values["b_f"] == 6 and not inputs_of(scene)[6:9].any()
    for b_f, lost in [(6, 0.0025), (1, 0.25)]:
        c = scene(b_f=b_f)["c"]
        assert 1 - c[6:9] / c[5:8] == approx(lost, rel=0.1)


@preset("lstm-cell", "Blend")
def test_a_blend_keeps_most_and_writes_some(scene):
    now = {name: row[scene.values["t"] - 1] for name, row in scene().items()}
    assert all(0.01 < now[gate] < 0.99 for gate in "fio")
    assert now["f"] > 0.5 and 0.1 < now["i"] * now["g"] < 0.9


@preset("lstm-cell", "Count and clear")
def test_a_minus_one_starts_the_count_again(scene):
    counts = [0]
    for x in inputs_of(scene):
        counts.append(0 if x == -1 else counts[-1] + x)
    assert scene()["c"] == approx(counts[1:], abs=0.05)
    assert scene()["f"][inputs_of(scene) == -1].max() < 0.01


@preset("lstm-cell", "Keep a secret")
def test_the_secret_count_is_shown_only_at_a_minus_one(scene):
    run, asked = scene(), inputs_of(scene) == -1
    assert run["c"] == approx(count_of_ones(scene), abs=0.02)
    assert run["h"][~asked].max() < 0.005 and run["h"][asked].min() > 0.9


@preset("lstm-cell", "Rewrite")
def test_with_the_forget_valve_shut_the_cell_is_its_candidate(scene):
    run = scene()
    assert run["f"].max() < 0.005
    assert run["c"] == approx(run["g"], abs=0.005) and run["c"].max() > 0.9


@prompt("gradient-flow", 1)
@preset("gradient-flow", "As initialised")
def test_a_new_lstm_loses_the_gradient_as_an_rnn_does(scene):
    powers = scene()
    assert scene.values["b_f"] == 0
    assert max(powers["total"][100], powers["rnn"][100]) < -20
    assert powers["total"][100] == approx(powers["rnn"][100], rel=0.1)
    assert 10 ** np.diff(powers["direct"]).mean() == approx(0.5, abs=0.01)


@prompt("gradient-flow", 2)
def test_the_belt_flattens_but_never_rises(scene):
    belts = [scene(b_f=b)["direct"] for b in scene.notches("b_f")[::10]]
    assert (np.diff(belts, axis=1) < 0).all()
    assert (np.diff([belt[100] for belt in belts]) > 0).all()
    assert 10 ** belts[-1][100] > 0.95


@prompt("gradient-flow", 3)
@preset("gradient-flow", "Large weights")
def test_the_detours_explode_while_the_belt_shrinks(scene):
    powers = scene()
    assert powers["total"][100] > 3
    assert (np.diff(powers["direct"]) < 0).all()


@preset("gradient-flow", "Bias 2")
def test_a_bias_of_2_slows_the_decay_and_the_detours_add(scene):
    powers = scene()
    belt = powers["direct"]
    assert belt == approx(np.linspace(0, belt[100], 101), abs=0.1)
    assert scene(b_f=0)["direct"][100] / 5 < belt[100] < -3
    assert (powers["total"][10:] > belt[10:]).all()


@preset("gradient-flow", "Bias 5")
def test_a_bias_of_5_delivers_half_and_the_total_grows(scene):
    powers = scene()
    assert 10 ** powers["direct"][100] == approx(0.5, abs=0.05)
    assert powers["total"][100] > 1
