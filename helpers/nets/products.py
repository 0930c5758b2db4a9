"""The quicker of PyTorch's two libraries for a matrix product on a CPU.

`addmm_` calls MKL on x86, and nn.LSTM calls oneDNN. On an AMD processor MKL
can be half as fast, but each call to oneDNN costs tens of microseconds. Which
wins depends on the processor and the sizes, so each size is raced once.
"""

import functools
import timeit
from collections.abc import Callable

import torch
from torch import Tensor

#: Multiplications below which oneDNN cannot earn back the cost of a call.
LEAST_WORK = 2_000_000
#: The two round differently. A margin keeps a near tie from changing a run.
MARGIN = 0.85


def addmm_onednn(out: Tensor, A: Tensor, B: Tensor, beta: int = 1) -> Tensor:
    """`out.addmm_(A, B, beta=beta)`, for a beta of 0 or 1."""
    product = torch.ops.mkldnn._linear_pointwise(A, B.T, None, "none", [], "")
    return out.add_(product) if beta else out.copy_(product)


def quickest_addmm(A: Tensor, columns: int) -> Callable[..., Tensor]:
    """A stand-in for `Tensor.addmm_`, for A times a matrix of `columns`."""
    possible = (
        (A.device.type, A.dtype) == ("cpu", torch.float32)
        and A.numel() * columns >= LEAST_WORK
        and torch.backends.mkldnn.is_available()
        and torch.backends.mkldnn.enabled
        and not torch.are_deterministic_algorithms_enabled()
    )
    if possible and onednn_wins(*A.shape, columns, torch.get_num_threads()):
        return addmm_onednn
    return Tensor.addmm_


@functools.cache
def onednn_wins(rows: int, inner: int, columns: int, threads: int) -> bool:
    shapes = (rows, columns), (rows, inner), (inner, columns)
    out, A, B = (
        torch.ones(s, dtype=torch.float32, device="cpu") for s in shapes
    )
    turns = [
        timeit.timeit(functools.partial(addmm, out, A, B), number=1)
        for _ in range(8)
        for addmm in (addmm_onednn, Tensor.addmm_)
    ]
    return min(turns[0::2]) < MARGIN * min(turns[1::2])
