"""The installed module's batch calls, on the table that POSDB_TABLE names, as in library.cpp."""
import os
import timeit
from typing import Callable

import numpy as np

import posdb


def report(name: str, count: int, call: Callable[[], object]) -> None:
    call()
    print(f"{name:14}{10 * count / timeit.timeit(call, number=10) / 1e6:.3f}M boards/s")


table = posdb.open(os.environ["POSDB_TABLE"])
boards = np.random.default_rng(1).integers(-1, 2, (10**6, len(table.info["names"])), np.int8)
report("outcomes", len(boards), lambda: table.outcomes(boards))
report("results", len(boards), lambda: table.results(boards, "left"))
report("move_results", 200_000, lambda: table.move_results(boards[:200_000], "left"))
seconds = min(timeit.repeat(lambda: table.outcome(boards[0]), number=10_000, repeat=5)) / 10_000
print(f"{'one board':14}{seconds * 1e6:.1f} µs")
