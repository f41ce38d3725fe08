"""The yardstick for speed: the paper's network alone on 16 cells, at its best on all of this machine's cores."""

import os
import statistics
import time

import torch

from autorel_observer.paper.network import PaperNetwork

CELLS = 16
WARM_UP, RUNS = 2, 9


def baseline_ms() -> float:
    torch.set_num_threads(os.cpu_count() or 1)
    network = PaperNetwork().eval().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    cells = torch.randint(256, (CELLS, network.side, network.side, 3), dtype=torch.uint8)
    times = []
    with torch.inference_mode():
        for _ in range(WARM_UP + RUNS):
            start = time.perf_counter()
            network(cells)
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[WARM_UP:])


if __name__ == "__main__":
    print(baseline_ms())
