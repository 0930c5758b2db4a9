"""Compare two results as numbers, whatever their types."""

from typing import Any

import numpy as np
import torch

Parts = list[np.ndarray]

# A share of the largest entry, with room for arithmetic in float32.
TOLERANCE = 1e-4


def parts(result: Any, several: bool) -> Parts:
    """One array for each value returned. A list is the rows of one value,
    unless the exercise asks for `several`."""
    apart = isinstance(result, tuple) or several and isinstance(result, list)
    # Complex, since a cast to real would drop a wrong imaginary part.
    return [
        np.array(_plain(part), dtype=complex)
        for part in (result if apart else [result])
    ]


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    if value is None or isinstance(value, str):
        raise TypeError(f"{value!r} is not a number")
    return value.tolist() if torch.is_tensor(value) else value


def _gaps(ours: Parts, theirs: Parts) -> np.ndarray:
    return np.array([abs(a - b).max() for a, b in zip(ours, theirs)])


def _shapes(result: Parts) -> list[tuple[int, ...]]:
    return [part.shape for part in result]


def agree(ours: Parts, theirs: Parts) -> bool:
    allowed = [TOLERANCE * abs(part).max() for part in ours]
    return _shapes(ours) == _shapes(theirs) and all(
        _gaps(ours, theirs) <= allowed
    )


def difference(ours: Parts, theirs: Parts) -> str:
    """How two results that do not agree differ, in the reader's terms."""
    if agree(ours, theirs[::-1]):
        return "the values are right, but returned in the opposite order"
    if _shapes(ours) != _shapes(theirs):
        return (
            f"it should return shapes {_shapes(ours)}, "
            f"and gave {_shapes(theirs)}"
        )
    gaps = _gaps(ours, theirs)
    if np.isnan(gaps).any():
        return "the result holds NaN"
    worst = f"value {gaps.argmax() + 1}" if len(gaps) > 1 else "the result"
    return (
        f"{worst} is out by up to {gaps.max():.2g}, for no slip that we know"
    )
