"""The calls for assets, in a game that runs from source."""

import linecache
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from py13k_builder.assets.registry import KINDS
from py13k_builder.project.files import Files, nearest_project
from py13k_builder.scan.slots import Request
from py13k_compressor.problems import InputError, Origin

PROJECT_VARIABLE = "PY13K_PROJECT"  # set by `py13k run`, which already knows the project
BAD_INPUT = 3
CALLS = {call.name: (kind, call) for kind in KINDS.values() for call in kind.calls}


def function(name: str) -> Callable[..., Any]:
    """What `from py13k import NAME` gives."""
    if name not in CALLS:
        raise AttributeError(f"module 'py13k' has no attribute {name!r}")
    return lambda *paths: answer(name, sys._getframe(1), *paths)


def answer(name: str, caller: FrameType, *paths: str) -> Any:
    kind, call = CALLS[name]
    located = [locate(caller, path) for path in paths]
    with plain_errors():
        return kind.from_source(call, [request for request, _ in located], located[0][1])


def locate(caller: FrameType, path: str) -> tuple[Request, Files]:
    """With no pyproject.toml above the caller, the project is the folder of the script that was started."""
    file = Path(caller.f_code.co_filename).absolute()
    started = Path(getattr(sys.modules["__main__"], "__file__", file)).absolute()
    told = Path(os.environ.get(PROJECT_VARIABLE, ""))
    root = told if told.is_absolute() and file.is_relative_to(told) else nearest_project(file) or started.parent
    origin = Origin((file.relative_to(root) if file.is_relative_to(root) else file).as_posix(), caller.f_lineno)
    return Request(os.fspath(path), origin, linecache.getline(str(file), origin.line)), Files(root)


@contextmanager
def plain_errors() -> Iterator[None]:
    """A bad asset ends the game with the message that the build would give."""
    try:
        yield
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(BAD_INPUT) from None
