"""Remember each stage's result by its inputs. The scheme is the verifying traces of "Build Systems à la Carte".

A stage is a function, and its key holds its arguments and the toolchain. Whatever else it depends on, it must ask
through `observe`. Those questions are asked again before its result is used.
"""

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from py13k_builder.project.cache import Cache
from py13k_builder.project.finder import SHIPPING, library_spec
from py13k_builder.project.stamps import tree_stamp

PLACE_VARIABLE = "PY13K_CACHE"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Observation = tuple[Callable[..., object], tuple[object, ...], object]

open_trace: ContextVar[list[Observation] | None] = ContextVar("open_trace", default=None)  # of the innermost stage
is_keeping = ContextVar("is_keeping", default=False)


@contextmanager
def keeping() -> Iterator[None]:
    """Only within this is anything written to a project's cache, so that other commands leave the project alone."""
    token = is_keeping.set(True)
    try:
        yield
    finally:
        is_keeping.reset(token)


def observe(question: Callable[..., Result], *arguments: object) -> Result:
    answer = question(*arguments)
    if (trace := open_trace.get()) is not None:
        trace.append((question, arguments, answer))
    return answer


def observe_library(name: str) -> None:
    """Its files, since one that is being worked on changes without a new version."""
    with suppress(ValueError):  # compiled code has made a module with no file
        if name not in sys.stdlib_module_names and open_trace.get() is not None and (spec := library_spec(name)):
            for place in spec.submodule_search_locations or [spec.origin or ""]:
                observe(tree_stamp, Path(place))


@dataclass(frozen=True)
class Stages:
    root: Path

    def run(self, stage: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.keyed((stage, args, kwargs), lambda: stage(*args, **kwargs))

    def keyed(self, inputs: object, compute: Callable[[], Result]) -> Result:
        elsewhere = os.environ.get(PLACE_VARIABLE)
        store = Cache(Path(elsewhere or self.root))
        key = f"{toolchain()} {installed(tuple(sys.path))} {fingerprint(inputs)}"
        trace: list[Observation] = []
        result: Result
        # Nobody elsewhere can know the key, which seals the entry. So a project cannot bring pickles of its own.
        if content := store.get(key):
            trace, result = pickle.loads(content)
        if not content or not still_holds(trace):
            token = open_trace.set(trace := [])
            try:
                result = compute()
            finally:
                open_trace.reset(token)
            if (elsewhere or is_keeping.get()) and still_holds(trace):  # or else a file was saved meanwhile
                store.put(key, pickle.dumps((trace, result)))
        if (outer := open_trace.get()) is not None:
            outer += [each for each in trace if each not in outer]
        return result


def still_holds(trace: list[Observation]) -> bool:
    return all(question(*arguments) == answer for question, arguments, answer in trace)


def fingerprint(inputs: Any) -> str:
    pickler = pickle.Pickler(stream := io.BytesIO())
    pickler.fast = True  # equal values give equal bytes, however their objects are shared
    pickler.dump(inputs)
    return hashlib.sha256(stream.getvalue()).hexdigest()


@cache
def toolchain() -> str:
    folders = *SHIPPING.values(), Path(__file__).parents[1]
    return fingerprint((sys.version, sys.flags.optimize, [tree_stamp(folder.resolve()) for folder in folders]))


def installed(path: tuple[str, ...]) -> str:
    """The names in these folders include each distribution's version."""
    names = []
    for folder in path:
        with suppress(OSError):
            if not os.path.samefile(folder, os.curdir):
                names.append(sorted(set(os.listdir(folder)) - {"__pycache__"}))
    return fingerprint(names)
