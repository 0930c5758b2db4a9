"""The playground before any training, and how its presets' races end."""

import json
import math
from functools import cache

import torch

from helpers.explorers.playground import SIZES, as_model

from ...support.races import finish, in_deno, recipes_of
from . import preset, prompt

GATES = {"RNN": "h", "ReLU RNN": "h", "LSTM": "fi", "GRU": "rz"}


def as_inputs(task, symbols, marks):
    """(1, time, inputs)."""
    symbols, marks = torch.tensor([symbols, marks], dtype=torch.float64)
    if task == "adding":
        return torch.stack([symbols, marks], dim=1)[None]
    x = torch.eye(SIZES[task][0]).double()[symbols.long()]
    x[:, -1] += marks
    return x[None]


def example(values):
    """Its symbols, marks and last answer. The random numbers are Deno's."""
    task, T = values["task"], values["length"]
    a, b = (math.ceil(values[k] * T / 100) - 1 for k in ("first", "second"))
    if a == b:
        b = abs(a - 1)
    if task in ("counting", "parity"):
        between = range(min(a, b) + 1, max(a, b) + 1)
        ones = between if task == "counting" else {a, b}
        answer = 2 * len(ones) == T if task == "counting" else len(ones) % 2
        return [float(t in ones) for t in range(T)], [0] * T, int(answer)
    symbols = drawn()[:T]
    if task == "cued recall":
        symbols, b = [int(8 * n) for n in symbols], a
    marks = [float(t in (a, b)) for t in range(T)]
    return symbols, marks, sum(symbols[t] for t in {a, b})


@cache
def drawn():
    return in_deno("return Array.from({ length: 200 }, seeded(1000));", 0)


@cache
def untrained(recipe):
    """test_training.py follows these weights further."""
    first = "return [...newLearner(given).report.weights];"
    recipe = json.loads(recipe)
    return as_model(recipe | {"weights": in_deno(first, recipe)})


def look(model, names, x, answer):
    cell, steps = model.layer.cells[0], []
    state = cell.start(x[:, 0])
    nudges = [
        [torch.zeros_like(part, requires_grad=True) for part in state]
        for _ in range(x.shape[1])
    ]
    for x_t, nudge in zip(x.unbind(dim=1), nudges):
        steps.append(cell(x_t, state))
        state = [steps[-1][k] + n for k, n in zip(cell.carried, nudge)]
    scores = model.head(state[0])[0]
    wanted = scores[0 if len(scores) == 1 else answer]
    flat = [part for nudge in nudges for part in nudge]
    slopes = torch.autograd.grad(wanted, flat, materialize_grads=True)
    sizes = torch.cat(slopes).view(x.shape[1], -1).norm(dim=1).flip(0)
    gates = [torch.cat([step[k] for step in steps]).T for k in names]
    return torch.stack(gates), scores, sizes / sizes[0]


def playground(values, data):
    symbols, marks, answer = example(values)
    x = as_inputs(values["task"], symbols, marks)
    A, B = (
        look(untrained(json.dumps(r)), GATES[r["cell"]], x, answer)
        for r in recipes_of(values)
    )
    return {
        "answer": answer,
        "updates": [0, 0],
        "gradients": torch.stack([A[2], B[2]]),
        "gates_A": A[0],
        "gates_B": B[0],
        "scores": torch.stack([A[1], B[1]]),
    }


def test_the_ones_to_count_lie_between_the_dots_in_either_order():
    draw = "given.map((dots) => TASKS.counting.draw(null, 6, dots).symbols)"
    found = in_deno(f"return {draw};", [[1, 3], [3, 1]])
    assert found == 2 * [[0, 0, 1, 1, 0, 0]]


@cache
def _five_seeds(recipe):
    return finish([json.loads(recipe) | {"seed": n} for n in range(1, 6)])


def races(scene, **moves):
    """(A, B) at the end, for each of the first five seeds."""
    recipes = recipes_of(scene.values | moves)
    return list(zip(*(_five_seeds(json.dumps(each)) for each in recipes)))


def stalled(runner, guess):
    lately = sum(runner["losses"][-20:]) / 20
    return runner["status"] == "stopped" and lately > 0.7 * guess


def learned(runner):
    return runner["status"] == "learned"


@prompt("playground", 1)
def test_only_chrono_carries_the_gradient_back(scene):
    A, B = scene()["gradients"]
    assert A[36] < 1e-6 and B[-1] > 0.01
    assert scene(start_B="default")["gradients"][1][36] < 1e-4


@preset("playground", "The RNN stalls")
@prompt("playground", 2)
def test_the_lstm_learns_and_its_input_gates_follow_the_dots(scene):
    assert sum(stalled(A, 1 / 6) and learned(B) for A, B in races(scene)) >= 4
    sizes = [sum(map(bool, each["weights"])) for each in races(scene)[0]]
    assert all(abs(size - 1200) < 50 for size in sizes)
    for first, second in [(20, 70), (5, 95), (45, 55)]:
        symbols, marks, _ = example(
            scene.values | {"first": first, "second": second}
        )
        x, found = as_inputs("adding", symbols, marks), 0
        at = x[0, :, 1] == 1
        for _, B in races(scene):
            i = look(as_model(B), "i", x, 0)[0][0]
            gap = i[:, at].amin(dim=1) - i[:, ~at].median(dim=1).values
            found += bool(((gap > 0.3) & (i.median(1).values < 0.1)).any())
        assert found >= 4


@preset("playground", "The bias decides")
def test_the_forget_bias_decides(scene):
    guess = math.log(8)
    assert sum(stalled(A, guess) and learned(B) for A, B in races(scene)) >= 4
    A, B = scene()["gradients"][:, -1]
    assert 2e-8 < A < 2e-4 and 0.004 < B < 40


@preset("playground", "Clipping rescues")
def test_clipping_rescues(scene):
    assert sum(stalled(A, 1 / 6) and learned(B) for A, B in races(scene)) >= 4


@preset("playground", "The RNN wins")
@prompt("playground", 3)
def test_the_rnn_wins_until_the_lstm_has_its_own_rate(scene):
    def updates(**moves):
        ends = races(scene, **moves)
        assert all(learned(each) for pair in ends for each in pair)
        return torch.tensor([[len(r["losses"]) for r in p] for p in ends]).T

    A, B = updates()
    assert (A < B).sum() >= 4
    A, B = updates(rate_B="0.1")
    assert abs(A.median() - 30) <= 5 and abs(B.median() - 30) <= 5


@prompt("playground", 4)
def test_a_bold_relu_rnn_diverges_at_once(scene):
    A = json.dumps(recipes_of(scene.values)[0])
    for runner in _five_seeds(A):
        assert runner["status"] == "diverged" and len(runner["losses"]) == 1
