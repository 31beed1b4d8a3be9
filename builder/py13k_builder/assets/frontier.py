"""The Pareto frontier of one file's candidates."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

LEAST_LOSS = 1e-10  # of any change, so that a file is left alone when it can be


class Sized(Protocol):
    @property
    def size(self) -> float: ...


Option = TypeVar("Option", bound=Sized)


def frontier(own: Option, others: Iterable[Option], loss: Callable[[Option], float]) -> list[Option]:
    """`own`, then each that is smaller than all that lose less."""
    best = [own]
    for option in sorted(others, key=lambda each: (loss(each), each.size)):
        if option.size < best[-1].size:
            best.append(option)
    return best
