"""What a row of the benchmark is. Each topic's module lists its rows as `CASES`, and may make inputs in `prepare`."""

import statistics
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A function is given the scale (1 or 10), runs in a process of its own, and returns the seconds that count. Text is a
# command, timed whole, in which {n} is the scale and {new} a folder that does not exist yet.
type Job = Callable[[int], float] | str


class Case(NamedTuple):
    """One row of the table."""

    name: str
    job: Job
    baseline: tuple[str, Job] | None = None  # what the alternative is, and its job
    tenfold: Job | bool = True  # whether to run at ten times the size too; or the job for that, if it is another one
    memory: bool = True  # whether the process's peak memory says anything


def as_process(job: Callable[[int], float], scale: int) -> list[str]:
    """The command line that runs `job` and prints its result."""
    code = f"from {job.__module__} import {job.__name__} as job; print(job({scale}))"
    return [sys.executable, "-c", code]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time that `work` takes."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def sign_pictures(count: int) -> NDArray[np.uint8]:
    """`count` test pictures from the inputs, repeated as needed."""
    with np.load("signs.npz") as saved:
        return np.resize(saved["test_pictures"], (count, 32, 32, 3))
