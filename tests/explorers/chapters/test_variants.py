"""What the explorers of chapter 5 promise."""

from unittest import mock

import numpy as np
import torch
from pytest import approx
from torch import nn

import helpers
from helpers.nets.ablations import AblatedLSTMCell
from helpers.nets.cell_variants import (
    LayerNormLSTMCell,
    PeepholeLSTMCell,
    zone_out,
)
from helpers.nets.layers import final_state

from . import preset, prompt, run_unit


def directions(values, data):
    """Autograd through an nn.GRU of one unit that rests at zero."""
    both, layers = values["both"], int(values["layers"])
    gru = nn.GRU(1, 1, layers, batch_first=True, bidirectional=both).double()
    for name, parameter in gru.requires_grad_(False).named_parameters():
        parameter.zero_()
        if name.startswith("weight_ih"):
            parameter[2] = 1 / parameter.shape[1]
        if name.startswith("bias_ih"):
            parameter[1] = parameter.new_tensor(values["z"]).logit()

    def read(x):
        out, h_n = gru(x.view(1, -1, 1))
        return {
            "out[:, t - 1]": out[:, int(values["t"]) - 1],
            "h_n[-1]": h_n[-1],
            "final_state": final_state(gru, h_n),
        }[values["read"]][0]

    unused = torch.zeros(len(data["words"]), dtype=torch.float64)
    rows = torch.autograd.functional.jacobian(read, unused)
    if both and len(rows) == 1:
        return {"forward": unused, "backward": rows[0]}
    return {"forward": rows[0], "backward": rows[1] if both else unused}


def _calculator(data, without=(), coupled=False):
    weights = {  # the inputs are the number, then store, add and recall
        "f": {"W": [0, -16, 0, 0], "b": 8},
        "i": {"W": [0, 16, 16, 0], "b": -8},
        "g": {"W": [1, 0, 0, 0]},
        "o": {"W": [0, 0, 0, 16], "b": -8},
    }
    if coupled and "forget gate" in without:  # i = 1 - f, with f held at 1
        without = [part for part in without if part != "forget gate"]
        weights["f"] = {"b": 100}
    cell = AblatedLSTMCell(4, 1, without, coupled).double()
    for block in cell.requires_grad_(False).blocks:
        cell.set_block(block, **weights[block])
    x = [
        [number, *(key == name for name in "S+?")]
        for number, key in zip(data["numbers"], data["keys"])
    ]
    trace = helpers.unroll(cell, torch.tensor([x], dtype=torch.float64))
    return {name: value.flatten() for name, value in trace.items()}


def ablations(values, data):
    present = {
        "forget gate": values["forget"],
        "input gate": values["input"] != "removed",
        "output gate": values["output"],
        "candidate tanh": values["candidate_tanh"],
        "output tanh": values["output_tanh"],
    }
    without = [part for part, there in present.items() if not there]
    trace = _calculator(data, without, values["input"].startswith("coupled"))
    whole = _calculator(data)
    return trace | {"whole_c": whole["c"], "whole_h": whole["h"]}


def doubles(numbers):
    return torch.tensor(numbers, dtype=torch.float64)


def peephole(values, data):
    values = values | {"W_g": 4}
    cell = PeepholeLSTMCell(1, 1)
    run_unit(cell, values, [0])  # sets W, U and b
    P = doubles([values[f"P_{gate}"] for gate in "ifo"])
    cell.P.copy_(P[:, None])
    state, steps = cell.start(doubles([0])), []
    for x in values["inputs"]:
        if values["stale"]:  # a peephole on the old c acts as a bias
            cell.P[2] = 0
            cell.b[cell.rows("o")] = values["b_o"] + P[2] * state[1][0]
        steps.append(cell(doubles([[x]]), state))
        state = steps[-1]["h"], steps[-1]["c"]
    return {name: [step[name].item() for step in steps] for name in steps[0]}


def layer_norm(values, data):
    v = values["scale"] * doubles(data["sums"]) + values["drift"]
    norm = torch.nn.LayerNorm(len(v)).double().requires_grad_(False)
    norm.weight.fill_(values["gain"])
    cell = LayerNormLSTMCell(1, len(v), "per-gate").double()
    cell.requires_grad_(False).gain.fill_(values["gain"])
    cell.set_block("f", W=v[:, None], b=values["bias"])
    return {
        "plain": v + values["bias"],
        "inside": norm(v + values["bias"]),
        "after": cell(doubles([[1]]))["f"][0].logit(),
    }


class Memory(helpers.Cell):
    """Proposes f c + x, and lets `disturb(old, new)` have the last word."""

    carried = ("c",)

    def __init__(self, units, f, disturb):
        super().__init__(1, units)
        self.f, self.disturb = f, disturb

    def step(self, x, c):
        return {"c": self.disturb(c, self.f * c + x)}


def zoneout(values, data):
    p, rolls = values["p"], doubles(data["rolls"][int(values["draw"]) - 1])
    if values["shared"]:
        rolls = rolls[:, :1].expand_as(rolls)
    x, start = doubles(data["writes"]).view(1, -1, 1), rolls[:1] ** 0

    def paths(kept, p, training):
        def disturb(old, new):
            return zone_out(kept * old, new, p, training)

        cell = Memory(rolls.shape[1], values["f"], disturb)
        with mock.patch("torch.rand_like", side_effect=list(rolls)):
            c = helpers.unroll(cell, x, (start,))["c"][0]
        return torch.cat([start, c]).T

    return {
        "masks": (rolls < p).T.double(),
        "plain": paths(1, 0, False)[0],
        "zoneout": paths(1, p, True),
        "dropout": paths(0, p, True),
        "zoneout_mean": paths(1, p, False)[0],
        "dropout_mean": paths(0, p, False)[0],
    }


def steps(where):
    """The steps, counted from 1, at which something is true."""
    return (np.flatnonzero(where) + 1).tolist()


@prompt("peephole", 1)
@preset("peephole", "Metronome")
def test_the_output_gate_fires_and_then_the_forget_gate_clears(scene):
    found = scene()
    assert found["c"] == approx([1, 2, 3, 4] * 4, abs=0.02)
    assert found["h"] == approx([0, 0, 0, 1] * 4, abs=0.01)
    assert steps(found["o"] > 0.5) == [4, 8, 12, 16]
    assert steps(found["f"] < 0.5) == [5, 9, 13]


@prompt("peephole", 2)
@preset("peephole", "No peepholes")
def test_the_same_weights_on_h_never_fire(scene):
    found, values = scene(), scene.values
    assert found["c"][-1] > 15 and found["h"].max() < 0.005
    moved = {f"P_{gate}": values[f"U_{gate}"] for gate in "fo"}
    assert steps(scene(U_f=0, U_o=0, **moved)["h"] > 0.5) == [4, 8, 12, 16]


@prompt("peephole", 3)
@preset("peephole", "One step late")
def test_a_stale_output_gate_shows_the_cleared_cell(scene):
    found = scene()
    assert steps(found["o"] > 0.5) == [5, 9, 13]
    assert found["c"][4::4] == approx(1, abs=0.02)
    assert found["h"][4::4] == approx(0.76, abs=0.005)
    assert steps(scene(stale=False)["o"] > 0.5) == [4, 8, 12, 16]


@preset("peephole", "Secret latch")
def test_the_latch_shuts_itself_in_silence(scene):
    found, inputs = scene(), scene.values["inputs"]
    first = inputs.index(1)
    assert sum(inputs) > 1 and found["c"][first:] == approx(1, abs=0.01)
    assert found["i"][first + 1 :].max() < 0.005 < found["i"][first]
    assert found["h"].max() < 0.005


def gates(scene, **moves):
    return {key: 1 / (1 + np.exp(-a)) for key, a in scene(**moves).items()}


def assert_only_plain_gates_differ(one, other):
    assert abs(one["plain"] - other["plain"]).max() > 0.2
    for panel in ("inside", "after"):
        assert one[panel] == approx(other[panel], abs=0.001)


@preset("layer-norm", "Well scaled")
def test_standard_sums_are_left_alone(scene):
    found = scene()
    assert found["plain"].mean() == approx(0, abs=0.005)
    assert found["plain"].std() == approx(1, abs=0.005)
    for panel in ("inside", "after"):
        assert found[panel] == approx(found["plain"], abs=0.01)


@prompt("layer-norm", 1)
def test_scale_and_drift_move_only_the_plain_gates(scene):
    for name in ("scale", "drift"):
        for value in scene.notches(name)[0], scene.notches(name)[-1]:
            moved = gates(scene, **{name: value})
            assert_only_plain_gates_differ(moved, gates(scene))


@preset("layer-norm", "Large weights")
def test_large_weights_saturate_most_plain_gates(scene):
    found = gates(scene)
    assert (abs(found["plain"] - 0.5) > 0.45).mean() > 0.5
    assert_only_plain_gates_differ(found, gates(scene, scale=1))


@preset("layer-norm", "Small weights")
def test_small_weights_leave_plain_gates_at_a_half(scene):
    found = gates(scene)
    assert found["plain"] == approx(0.5, abs=0.05)
    assert min(np.ptp(found["inside"]), np.ptp(found["after"])) > 0.5


@preset("layer-norm", "Drift")
def test_the_norm_undoes_a_drift(scene):
    slid = scene()["plain"] - scene(drift=0)["plain"]
    assert slid == approx(slid[0])
    assert_only_plain_gates_differ(gates(scene), gates(scene, drift=0))


@prompt("layer-norm", 2)
def test_only_the_bias_inside_the_norm_is_ignored(scene):
    before, after = scene(), scene(bias=3)
    for panel, shift in {"plain": 3, "inside": 0, "after": 3}.items():
        assert after[panel] - before[panel] == approx(shift, abs=1e-6)


@preset("layer-norm", "The lost bias")
def test_a_bias_of_three_opens_no_gate_from_inside(scene):
    found = gates(scene)
    assert scene.values["bias"] == 3
    assert min(found["plain"].min(), found["after"].min()) > 0.75
    assert found["inside"] == approx(gates(scene, bias=0)["inside"])


@prompt("layer-norm", 3)
def test_with_no_gain_only_a_bias_after_the_norm_remains(scene):
    found = scene(gain=0)
    assert found["after"] == approx(3) and found["inside"] == approx(0)


#: How many steps of the zoneout explorer come before its first write.
HELD = 13


@prompt("zoneout", 1)
def test_dropout_leaves_about_one_memory_in_eight(scene):
    assert scene.values["p"] == 0.15
    assert steps(scene.data["writes"])[0] == HELD + 1
    assert scene()["dropout_mean"][HELD] == approx(1 / 8, abs=0.01)
    counts = []
    for draw in scene.notches("draw"):
        found = scene(draw=draw)
        holding = found["dropout"][:, HELD] == 1
        assert steps(holding) == steps(~found["masks"][:, :HELD].any(axis=1))
        counts.append(holding.sum())
    assert (len(counts), min(counts), max(counts)) == (6, 0, 3)


@prompt("zoneout", 2)
@preset("zoneout", "A light touch")
def test_a_hit_wipes_under_dropout_and_only_misses_under_zoneout(scene):
    found = scene()
    hit = found["masks"] == 1
    assert not found["dropout"][:, 1:][hit].any()
    missed = (hit * scene.data["writes"]).cumsum(axis=1)
    assert missed.any() and hit[:, :HELD].any()
    assert found["zoneout"][:, 1:] == approx(found["plain"][1:] - missed)


@prompt("zoneout", 3)
@preset("zoneout", "One coin")
def test_with_one_coin_all_miss_the_same_writes(scene):
    found, writing = scene(), np.array(scene.data["writes"]) != 0
    assert (found["zoneout"] == found["zoneout"][0]).all()
    assert found["masks"][:, writing].all(axis=0).any()
    assert found["zoneout"][0, -1] != found["zoneout_mean"][-1]  # not hidden
    apart = scene(shared=False)["masks"][:, writing]
    assert apart.any() and not apart.all(axis=0).any()


@preset("zoneout", "No noise")
def test_no_noise_is_the_plain_cell(scene):
    path = [1] * (HELD + 1) + [0.5, 0, -0.5] + [-1] * 14
    for panel in ("zoneout", "dropout"):
        assert scene()[panel].tolist() == [path] * 8


@preset("zoneout", "Leaky memory")
def test_zoneout_slows_a_leak_and_dropout_hastens_it(scene):
    found = scene()
    dropped, plain, zoned = (
        found[line][1 : HELD + 1]
        for line in ("dropout_mean", "plain", "zoneout_mean")
    )
    assert (dropped < plain).all() and (plain < zoned).all()


@preset("zoneout", "Frozen")
def test_certain_hits_keep_everything_or_nothing(scene):
    found = scene()
    assert (found["zoneout"] == 1).all() and not found["dropout"][:, 1:].any()


def read(scene, **moves):
    """The words that the forward and the backward half have read."""
    found, words = scene(**moves), np.array(scene.data["words"])
    return [" ".join(words[found[d] > 0]) for d in ("forward", "backward")]


SENTENCE = "the old bank of the river gave way"


@preset("directions", "Both ways")
def test_the_halves_meet_at_bank(scene):
    assert read(scene) == ["the old bank", "bank of the river gave way"]


@prompt("directions", 1)
def test_no_word_goes_unread(scene):
    for t in scene.notches("t"):
        found = scene(t=t)
        assert steps(found["forward"]) == list(range(1, t + 1))
        assert steps(found["backward"]) == list(range(t, 9))


@preset("directions", "One way")
def test_one_way_never_reads_ahead(scene):
    for layers in scene.notches("layers"):
        assert read(scene, layers=layers) == ["the old bank", ""]


@prompt("directions", 2)
@preset("directions", "Last output")
def test_the_last_output_has_read_one_word_backwards(scene):
    assert scene.values["read"] == "out[:, t - 1]"
    assert read(scene) == [SENTENCE, "way"]


@preset("directions", "True summary")
def test_the_final_states_have_each_read_everything(scene):
    assert scene.values["layers"] == 1
    assert read(scene) == [SENTENCE, SENTENCE]


@prompt("directions", 3)
@preset("directions", "Two layers")
def test_a_second_layer_lets_the_forward_half_see_the_future(scene):
    assert read(scene)[0] == SENTENCE != read(scene, layers=1)[0]


def at(scene, key, row=None):
    """A row, by default the calculator's numbers, wherever `key` comes."""
    row = np.array(scene.data["numbers"] if row is None else row)
    return row[[each == key for each in scene.data["keys"]]]


def as_shown(numbers):
    """Equal to the two decimals that the drawing has."""
    return approx(numbers, abs=0.005)


@preset("ablations", "Whole cell")
def test_the_whole_cell_shows_each_total_squashed(scene):
    found, k = scene(), scene.values["t"] - 1
    totals = np.tanh(at(scene, "S")) + np.tanh(at(scene, "+"))
    assert len(totals) == 5 and at(scene, "?", found["c"]) == as_shown(totals)
    assert at(scene, "?", found["h"]) == as_shown(np.tanh(totals))
    assert [found["c"][k], found["h"][k]] == as_shown([1.30, 0.86])


@prompt("ablations", 1)
def test_each_gate_that_is_removed_breaks_its_own_job(scene):
    def jobs(**moves):
        found = scene(**moves)
        stored = at(scene, "S", found["c"])
        stray = at(scene, ".", np.diff(found["c"], prepend=0))
        return {
            "clear": stored == as_shown(np.tanh(at(scene, "S"))),
            "ignore": stray == as_shown(0),
            "hide": at(scene, ".", found["h"]) == as_shown(0),
        }

    whole = jobs()
    assert all(whole.values())
    assert jobs(forget=False) == whole | {"clear": False}
    assert jobs(input="removed") == whole | {"ignore": False}
    assert jobs(output=False) == whole | {"hide": False}


@prompt("ablations", 2)
@preset("ablations", "No forget gate")
def test_without_forgetting_only_the_first_answer_survives(scene):
    found = scene()
    answers, whole = (at(scene, "?", found[h]) for h in ("h", "whole_h"))
    assert answers[0] == as_shown(whole[0])
    assert steps(abs(found["c"] - found["whole_c"]) < 0.005) == [*range(1, 7)]
    assert answers[1:].min() > 0.98 and (answers - whole)[1:].min() > 0.1
    assert np.diff(at(scene, "?", found["c"])).min() > 0.9


@preset("ablations", "No input gate")
def test_without_an_input_gate_stray_numbers_are_written(scene):
    written = at(scene, ".", np.diff(scene()["c"], prepend=0))
    assert written == as_shown(np.tanh(at(scene, ".")))
    assert scene.data["keys"][scene.values["t"] - 1] == "."


@preset("ablations", "No output gate")
def test_without_an_output_gate_the_memory_is_always_shown(scene):
    found = scene()
    assert found["c"] == approx(found["whole_c"])
    assert found["h"] == approx(np.tanh(found["c"]))


@prompt("ablations", 3)
@preset("ablations", "Coupled")
def test_coupled_gates_store_but_do_not_add(scene):
    for key in "S+?":
        held = at(scene, key, scene()["c"])
        assert held == as_shown(np.tanh(at(scene, "S")))
    assert scene.data["keys"][scene.values["t"] - 1] == "+"


@prompt("ablations", 4)
def test_only_with_both_tanh_off_is_the_sum_exact(scene):
    k = scene.values["t"] - 1
    assert k == 10 and scene.data["numbers"][6:9:2] == [0.6, 1.0]
    for part in ("candidate_tanh", "output_tanh"):
        assert scene(**{part: False})["h"][k] < 1.5
    neither = scene(candidate_tanh=False, output_tanh=False)
    assert neither["h"][k] == as_shown(1.6)


@preset("ablations", "No tanh")
def test_with_no_tanh_every_sum_is_exact(scene):
    shown = scene()["h"]
    assert at(scene, "?", shown) == as_shown(at(scene, "S") + at(scene, "+"))
    assert shown[scene.values["t"] - 1] == as_shown(1.6)
