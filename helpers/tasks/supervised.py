"""What every task with labelled examples needs: a batch, and a score."""

import torch
from torch import Tensor

from ..validation import require_count


def random_batch(size: int, *tensors: Tensor) -> tuple[Tensor, ...]:
    """The same `size` rows of each tensor, drawn with replacement."""
    require_count("size", size)
    counts = [len(tensor) for tensor in tensors]
    if len(set(counts)) != 1 or not counts[0]:
        raise ValueError(
            "expected tensors with the same number of rows, at least 1, "
            f"got {counts}"
        )
    chosen = torch.randint(counts[0], (size,))
    return tuple(tensor[chosen] for tensor in tensors)


def accuracy(scores: Tensor, y: Tensor) -> float:
    """The share of the labels y (...) that have the highest of their scores
    (..., classes). A label of -100 is left out, as cross-entropy leaves it."""
    if scores.shape[:-1] != y.shape:
        raise ValueError(
            "scores must have the shape of y and then an axis of classes, "
            f"got {tuple(scores.shape)} and {tuple(y.shape)}"
        )
    counted = y != -100
    if not counted.any():
        raise ValueError("y holds no label to score")
    right = scores.argmax(dim=-1).to(y.device) == y
    return right[counted].float().mean().item()
