"""Loosen Python's own limits for work on large trees and tables."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

COLLECT_AFTER = 1_000_000  # new objects
# Every stage walks trees by recursion, and a long `elif` chain is a deep tree.
RECURSION_LIMIT = 20_000


@contextmanager
def rested_collector() -> Iterator[None]:
    """It would spend a third of the time searching trees and tables that are all in use."""
    thresholds = gc.get_threshold()
    gc.set_threshold(COLLECT_AFTER)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """It also rests the collector, and lets an integer of any length be written out."""
    usual, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(max(usual, RECURSION_LIMIT))
    try:
        with rested_collector():
            yield
    finally:
        sys.setrecursionlimit(usual)
        sys.set_int_max_str_digits(digits)
