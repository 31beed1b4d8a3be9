"""Keep the garbage collector out of the way of work that makes many objects and frees few."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

COLLECT_AFTER = 1_000_000  # new objects


@contextmanager
def rested_collector() -> Iterator[None]:
    """It would spend a third of the time searching trees and tables that are all in use."""
    thresholds = gc.get_threshold()
    gc.set_threshold(COLLECT_AFTER)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
