"""Watch the gradients of a model while any training loop runs."""

import math
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from ..nets.layers import Layer


class GradientMonitor:
    """Inside a `with` block, records every backward pass, before clipping.

    `layers[name]` lists the length of that layer's gradient at each pass. The
    levels of a stacked layer are kept apart, as in "lstm l0" and "lstm l1".
    `steps[name]` lists, for a recurrent layer, a tensor (time,) for each
    pass: the length of the gradient at each step of the layer's input.
    Training goes exactly as it would without the monitor.
    """

    def __init__(self, model: nn.Module) -> None:
        self._model = model
        self._weights = {
            name: weight
            for name, weight in model.named_parameters()
            if weight.requires_grad
        }
        if not self._weights:
            raise ValueError("the model has no parameters that are trained")
        self._hooks: list[Any] = []
        self.layers: dict[str, list[float]] = {}
        self.steps: dict[str, list[Tensor]] = {}

    def __enter__(self) -> "GradientMonitor":
        watch = torch.autograd.graph.register_multi_grad_hook
        self._hooks.append(watch([*self._weights.values()], self._note_layers))
        for name, module in self._model.named_modules():
            if isinstance(module, Layer):
                rows = self.steps.setdefault(name or "layer", [])
                hook = partial(_watch_input, rows)
                self._hooks.append(
                    module.register_forward_pre_hook(hook, with_kwargs=True)
                )
        return self

    def __exit__(self, *_: object) -> None:
        while self._hooks:
            self._hooks.pop().remove()

    def _note_layers(self, gradients: Sequence[Tensor | None]) -> None:
        parts: dict[str, list[float]] = {}
        for name, gradient in zip(self._weights, gradients):
            owner, _, own = name.rpartition(".")
            level = "".join(re.findall(r"_(l\d+)", own))
            norms = parts.setdefault(f"{owner or 'layer'} {level}".strip(), [])
            if gradient is not None:
                norms.append(gradient.to_dense().cpu().double().norm().item())
        for name, norms in parts.items():
            self.layers.setdefault(name, []).append(math.hypot(*norms))


def _watch_input(
    rows: list[Tensor], layer: nn.Module, args: tuple, named: dict[str, Any]
) -> tuple[tuple, dict[str, Any]] | None:
    """Hand the layer a view of its input, whose gradient we then see."""
    if not torch.is_grad_enabled():
        return None
    x = args[0] if args else named.pop("input" if "input" in named else "x")
    packed = isinstance(x, PackedSequence)
    data = x.data if packed else x
    data = data.view_as(data) if data.requires_grad else data.detach()

    def note(gradient: Tensor) -> None:
        squares = gradient.detach().cpu().double().square().sum(dim=-1)
        if packed:
            steps = squares.split(x.batch_sizes.tolist())
            squares = torch.stack([step.sum() for step in steps])
        elif squares.dim() == 2:
            squares = squares.sum(0 if getattr(layer, "batch_first", 1) else 1)
        rows.append(squares.sqrt())

    data.requires_grad_().register_hook(note)
    return (PackedSequence(data, *x[1:]) if packed else data, *args[1:]), named
