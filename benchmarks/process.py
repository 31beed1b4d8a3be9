"""What a command costs, as the operating system counts it."""

import statistics
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

RUNS = 3
TIME = "/usr/bin/time"


@dataclass(frozen=True)
class Usage:
    """CPU seconds include those of the command's children. Memory is the peak of its largest process."""

    wall: float
    cpu: float
    megabytes: float


def measure(command: Sequence[object], runs: int = RUNS) -> Usage:
    """The median of several runs."""
    found = [once([str(word) for word in command]) for _ in range(runs)]
    return Usage(*(statistics.median(column) for column in zip(*found, strict=True)))


def once(command: list[str]) -> tuple[float, float, float]:
    """A child's peak memory starts from its parent's, so GNU time stands between this process and the command."""
    start = perf_counter()
    result = subprocess.run([TIME, "-f", "%U %S %M", *command], capture_output=True, text=True, check=True)
    user, system, kilobytes = map(float, result.stderr.splitlines()[-1].split())
    return perf_counter() - start, user + system, kilobytes / 1024
