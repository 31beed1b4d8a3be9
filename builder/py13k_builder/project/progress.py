"""Let a build say which stage it is at, to whoever is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

listeners: list[Callable[[str], None]] = []


def begin(stage: str) -> None:
    for listener in listeners:
        listener(stage)


@contextmanager
def reported_to(listener: Callable[[str], None]) -> Iterator[None]:
    listeners.append(listener)
    try:
        yield
    finally:
        listeners.remove(listener)
