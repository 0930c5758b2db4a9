"""How the cost of `helpers.trace` grows with the length. Needs Linux."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

import torch
from torch import nn

import helpers


def cost(kind: str, steps: int) -> tuple[float, float]:
    """Seconds, and MB added to the peak, for 256 units on one thread."""
    torch.set_num_threads(1)
    layer, x = getattr(nn, kind)(32, 256), torch.randn(steps, 32)
    helpers.trace(layer, x[:10])  # warms up
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = time.perf_counter()
    helpers.trace(layer, x)
    seconds = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, (after - before) / 1000


def main() -> None:
    print("layer  10,000 steps: s    MB  over 2,500 steps: time  memory")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for kind in ("LSTM", "GRU"):
            short, long = fresh.map(cost, [kind] * 2, [2500, 10_000])
            slower, larger = (a / b for a, b in zip(long, short))
            print(
                f"{kind:5} {long[0]:16.2f} {long[1]:5.0f} {slower:23.1f} "
                f"{larger:7.1f}"
            )


if __name__ == "__main__":
    main()
