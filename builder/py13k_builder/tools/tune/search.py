"""Climb from a game's present choices to better ones, pricing candidates on all cores."""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from multiprocessing import get_context
from random import Random
from typing import Any

from py13k_builder.tools.tune.candidate import Solution, Space, Step
from py13k_compressor.pack.choose import score

# Each kind of step is tried in proportion to the bytes that it has lately saved, but none is given up.
MEMORY = 0.985
FIRST_HOPE, LEAST_HOPE = 1.0, 0.02
MOST_IDLE_STEPS = 200
POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Standing:
    best: Solution
    saved: float
    tries: int


@dataclass(frozen=True)
class Trial:
    kind: str
    step: Step
    base: Solution
    base_price: float
    candidate: Solution


def ignore_interrupts() -> Any:
    """Ctrl-C reaches the workers too, but it is for the parent to act on. Gives the handler that was in place."""
    return signal.signal(signal.SIGINT, signal.SIG_IGN)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def climb(space: Space, rng: Random) -> Generator[Standing, None, None]:
    """Gives the standing a few times a second, until it is closed. For the main thread only."""
    pool = ProcessPoolExecutor(cores(), get_context("spawn"), ignore_interrupts)
    try:
        code, handler = space.code(space.first), ignore_interrupts()  # which the workers inherit, while they start
        firsts = [pool.submit(score, code, space.first.model) for _ in range(cores())]
        signal.signal(signal.SIGINT, handler)
        while not wait(firsts[:1], POLL_SECONDS).done:
            yield Standing(space.first, 0, 0)
        yield from Climber(space, rng, pool, firsts[0].result()).run()
    except BrokenExecutor:  # a worker was killed, and what has been found so far is still good
        return
    finally:
        pool.shutdown(cancel_futures=True)


class Climber:
    """Trials run side by side. One that helped a candidate which has since been bettered is tried again on the new."""

    def __init__(self, space: Space, rng: Random, pool: ProcessPoolExecutor, first_price: float) -> None:
        self.space = space
        self.rng = rng
        self.pool = pool
        self.best = space.first
        self.first_price = self.best_price = first_price
        self.hopes = dict.fromkeys(space.makers, FIRST_HOPE)
        self.again: deque[tuple[str, Step]] = deque()
        self.running: dict[Future[float], Trial] = {}
        self.tries = 0

    def run(self) -> Iterator[Standing]:
        while True:
            for _ in range(MOST_IDLE_STEPS):
                if len(self.running) > cores():
                    break
                self.start(*self.again.popleft() if self.again else self.new_step())
            for future in wait(self.running, POLL_SECONDS, FIRST_COMPLETED).done:
                self.judge(self.running.pop(future), future.result())
            yield Standing(self.best, self.first_price - self.best_price, self.tries)

    def new_step(self) -> tuple[str, Step]:
        (kind,) = self.rng.choices(list(self.hopes), [hope + LEAST_HOPE for hope in self.hopes.values()])
        return kind, self.space.makers[kind](self.rng)

    def start(self, kind: str, step: Step) -> None:
        candidate = step(self.best)
        if candidate != self.best:
            future = self.pool.submit(score, self.space.code(candidate), candidate.model)
            self.running[future] = Trial(kind, step, self.best, self.best_price, candidate)

    def judge(self, trial: Trial, found: float) -> None:
        self.tries += 1
        gain = max(trial.base_price - found, 0)
        self.hopes[trial.kind] += (gain - self.hopes[trial.kind]) * (1 - MEMORY)
        if gain and trial.base is self.best:
            self.best, self.best_price = trial.candidate, found
        elif gain:
            self.again.append((trial.kind, trial.step))
