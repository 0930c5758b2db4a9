"""What the explorers of chapter 8 promise."""

import numpy as np
import torch
from pytest import approx
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence

import helpers
from helpers.nets.loop import schedule

from . import preset, prompt


def doubles(values):
    return torch.tensor(values, dtype=torch.float64)


def spans(values, data):
    """Runs a cell that holds 1 and is given nothing to write."""
    cell = helpers.LSTMCell(1, 32).double().requires_grad_(False)
    u = 1 + doubles(data["draws"]) * (values["span"] - 2)
    cell.set_block("f", b=values["bias"] + u.log())
    cell.set_block("g")
    ones = torch.ones(1, 32).double()
    x = torch.zeros(1, int(values["lag"]), 1).double()
    trace = helpers.unroll(cell, x, (ones, ones))
    return {"f": trace["f"][0, 0], "kept": trace["c"][0, -1]}


def window(values, data):
    """Runs a state that adds up its inputs, with one input to each step."""
    size, lag = int(values["window"]), int(values["lag"])
    x, state = torch.eye(40, requires_grad=True), torch.zeros(40)
    for t in range(int(values["now"])):
        if t % size == 0:
            state = state.detach() * values["carry"]
        state = state + x[t]
    state.sum().backward()
    uncut = [t // size == (t + lag) // size for t in range(size)]
    return {
        "state": state,
        "gradient": x.grad[:, 0],
        "share": sum(uncut) / size,
    }


def padding(values, data):
    layer = nn.LSTM(1, 8, batch_first=True).double().requires_grad_(False)
    for weight, name in zip(layer.all_weights[0], "WUb"):
        weight.copy_(doubles(data[name]))
    layer.bias_hh_l0.zero_()
    helpers.init_forget_bias(layer, values["bias"])
    head, x = layer.weight_ih_l0[16:24, 0], doubles(data["sequences"])
    count, handling = int(values["padding"]), values["handling"]
    sides = (count, 0) if handling == "before" else (0, count)
    padded = nn.functional.pad(x, sides)[..., None]
    if handling == "packed":
        packed = pack_padded_sequence(padded, [5] * 3, batch_first=True)
        h = nn.utils.rnn.pad_packed_sequence(layer(packed)[0], True)[0]
    else:
        h = layer(padded)[0]
    return {"answers": h @ head, "truth": layer(x[..., None])[0][:, -1] @ head}


def rate(values, data):
    w, curvature = doubles(data["start"]), doubles(data["curvature"])
    adam, rates, losses = torch.optim.Adam([w]), [], [curvature @ w**2 / 2]
    for step, error in enumerate(data["noise"]):
        share = schedule(step, 200, values["warm_up"], values["anneal"])
        rates.append(10 ** values["power"] * share)
        adam.param_groups[0]["lr"] = rates[-1]
        w.grad = curvature * w + doubles(error)
        adam.step()
        losses.append(curvature @ w**2 / 2)
    return {"rates": rates, "losses": torch.stack(losses)}


def spans_in(scene, **moves):
    return 1 / (1 - scene(**moves)["f"])


def keeping_a_tenth(scene, **moves):
    return (scene(**moves)["kept"] > 0.1).sum()


@preset("spans", "Default")
def test_default_units_all_forget_within_a_few_steps(scene):
    assert spans_in(scene) == approx([2] * 32)
    assert keeping_a_tenth(scene, lag=4) == 0


@preset("spans", "Bias 1")
def test_a_bias_of_one_is_still_short(scene):
    assert spans_in(scene) == approx(3.7, abs=0.05)


@preset("spans", "Bias 5")
def test_a_bias_of_five_leaves_no_quick_unit(scene):
    assert spans_in(scene).min() > 100
    lag = round(spans_in(scene)[0])
    assert scene(lag=lag)["kept"] == approx(1 / 3, abs=0.05)


@prompt("spans", 1)
def test_no_unit_reaches_a_lag_of_a_hundred(scene):
    assert (scene.values["lag"], scene.values["bias"]) == (100, 0)
    assert keeping_a_tenth(scene) == 0
    assert scene(bias=1)["kept"].max() < 1e-9


@prompt("spans", 2)
def test_four_times_the_lag_adds_ln_four_to_the_bias(scene):
    assert keeping_a_tenth(scene, bias=3.7) == 0
    assert keeping_a_tenth(scene, bias=3.8) == 32
    assert keeping_a_tenth(scene, bias=5.1, lag=400) == 0
    assert keeping_a_tenth(scene, bias=5.2, lag=400) == 32


@prompt("spans", 3)
@preset("spans", "Chrono")
def test_chrono_has_quick_units_and_slow_ones(scene):
    found, longest = spans_in(scene), scene.values["span"]
    assert found.min() < 5 and 0.95 * longest < found.max() <= longest
    assert 0 < keeping_a_tenth(scene) < 32


def reaches_cue(scene, **moves):
    """Whether the state does, and whether the gradient does."""
    found, values = scene(**moves), scene.values | moves
    cue = values["now"] - values["lag"] - 1
    return bool(found["state"][cue]), bool(found["gradient"][cue])


@preset("window", "Stateless")
def test_stateless_loses_the_cue(scene):
    assert reaches_cue(scene) == (False, False)


@preset("window", "Stateful")
def test_stateful_holds_the_cue_but_cannot_credit_it(scene):
    assert reaches_cue(scene) == (True, False)


@preset("window", "A lucky cut")
def test_a_lucky_cut_lets_the_gradient_through(scene):
    assert scene.values["lag"] == 7 and reaches_cue(scene) == (True, True)


@prompt("window", 1)
def test_carrying_changes_the_state_row_alone(scene):
    before, after = scene(), scene(carry=True)
    assert after["state"].sum() > before["state"].sum()
    assert after["gradient"].tolist() == before["gradient"].tolist()


@prompt("window", 2)
def test_three_in_ten_pairs_share_a_window(scene):
    assert (scene.values["window"], scene.values["lag"]) == (10, 7)
    shared = [reaches_cue(scene, now=now)[1] for now in scene.notches("now")]
    assert [np.mean(shared), scene()["share"]] == approx([0.3, 0.3])


@prompt("window", 3)
@preset("window", "Too short")
def test_a_short_window_never_holds_both_ends(scene):
    for now in scene.notches("now"):
        assert reaches_cue(scene, now=now) == (True, False)


def answers(scene, **moves):
    """The three final answers, and how far each is from its ring."""
    found = scene(**moves)
    last = found["answers"][:, -1]
    return last, abs(last - found["truth"])


@preset("padding", "A little")
def test_a_little_padding_already_moves_the_answers(scene):
    last, errors = answers(scene)
    assert np.diff(np.sort(last)).min() > 0.1 and errors.min() > 0.02
    assert scene()["truth"] == approx(answers(scene, padding=0)[0])


@prompt("padding", 1)
def test_each_step_of_padding_draws_the_answers_together(scene):
    assert scene.values["padding"] == 0
    spreads = [np.ptp(answers(scene, padding=k)[0]) for k in range(0, 41, 5)]
    assert np.diff(spreads).max() < 0 and spreads[-1] < spreads[0] / 100


@preset("padding", "A lot")
def test_much_padding_gives_one_answer(scene):
    assert np.ptp(answers(scene)[0]) < np.ptp(scene()["truth"]) / 100


@prompt("padding", 2)
def test_no_forget_bias_puts_the_answers_right(scene):
    assert scene.values["padding"] == 30
    for bias in scene.notches("bias"):
        assert answers(scene, bias=bias)[1].max() > 0.3


@prompt("padding", 3)
@preset("padding", "Before")
def test_padding_in_front_does_less_harm_but_some(scene):
    last, errors = answers(scene)
    assert np.diff(np.sort(last)).min() > 0.1 and errors[[0, 2]].min() > 0.05
    assert errors.max() < answers(scene, handling="after")[1].max()


@preset("padding", "Packed")
def test_packing_stops_at_the_true_end(scene):
    assert scene.values["padding"] > 0 and scene()["answers"].shape == (3, 5)
    assert answers(scene)[1] == approx(0)


def overshoot(losses):
    return losses.max() / losses[0]


def floor(losses):
    return losses[-50:].mean()


@preset("rate", "Too slow")
def test_a_slow_rate_moves_each_weight_by_200_rates(scene):
    found = scene()
    left = np.maximum(0, np.abs(scene.data["start"]) - found["rates"].sum())
    assert len(found["rates"]) == 200
    expected = scene.data["curvature"] @ left**2 / 2
    assert found["losses"][-1] == approx(expected, rel=0.1)
    assert found["losses"][-1] > found["losses"][0] / 2


@prompt("rate", 1)
def test_a_higher_rate_falls_sooner_to_a_higher_floor(scene):
    assert scene.values["power"] == scene.notches("power")[0]
    assert scene()["losses"].min() > 1
    runs = [scene(power=power)["losses"] for power in (-1.5, -1, -0.5)]
    assert np.diff([np.argmax(losses < 1) for losses in runs]).max() < 0
    assert np.diff([floor(losses) for losses in runs]).min() > 0


@preset("rate", "Too fast")
def test_a_fast_rate_overshoots_and_stays_high(scene):
    losses = scene()["losses"]
    assert overshoot(losses[:5]) > 5
    assert floor(losses) > 10 * floor(scene(power=-1.5)["losses"])


def assert_only_the_start_is_mended(cold, warm):
    assert overshoot(cold) > 5 and overshoot(warm) == 1
    assert floor(warm) == approx(floor(cold), rel=0.5)


@prompt("rate", 2)
def test_adding_a_warm_up_mends_the_start(scene):
    warm = scene(warm_up=40)["losses"]
    assert_only_the_start_is_mended(scene()["losses"], warm)


@preset("rate", "Warmed up")
def test_warmed_up_keeps_its_floor(scene):
    cold = scene(warm_up=0)["losses"]
    assert_only_the_start_is_mended(cold, scene()["losses"])


@prompt("rate", 3)
def test_annealing_mends_the_end(scene):
    steady, annealed = scene()["losses"], scene(anneal=True)["losses"]
    assert annealed[:10] == approx(steady[:10], rel=0.1)
    assert annealed[-1] < steady[-1] / 10


@preset("rate", "Annealed")
def test_the_floor_falls_with_the_rate(scene):
    found = scene()
    for name in ("rates", "losses"):
        stretches = found[name][-150:].reshape(3, 50).mean(axis=1)
        assert np.diff(stretches).max() < 0
