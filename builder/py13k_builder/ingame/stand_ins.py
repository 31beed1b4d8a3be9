"""Have a game that runs from source read, in place of some files, what its zip will hold."""

import builtins
import io
import os
import pkgutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, update_wrapper
from typing import Any

PATH_KEYWORDS = "file", "filename", "path"


def install(stand_ins: dict[str, str], loaders: list[str]) -> None:
    """`stand_ins` is by real path. `loaders` are pygame's functions and classes whose first argument is a path."""

    def other(value: Any) -> Any:
        if isinstance(value, str | bytes | os.PathLike):
            with suppress(OSError, ValueError):
                return stand_ins.get(os.path.normcase(os.path.realpath(os.fsdecode(value))), value)
        return value

    def redirected(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        kwargs = {key: other(value) if key in PATH_KEYWORDS else value for key, value in kwargs.items()}
        return function(*map(other, args[:1]), *args[1:], **kwargs)

    def opened(function: Callable[..., Any], file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        return function(other(file) if set(mode) <= set("rbt") else file, mode, *args, **kwargs)

    def subclass(kind: Any) -> type:
        def initialise(self: Any, *args: Any, **kwargs: Any) -> None:
            redirected(partial(kind.__init__, self), *args, **kwargs)

        class StandIn(type):
            """Its own instances are the real class's, since `Channel.queue` refuses a subclass of `Sound`."""

            def __call__(cls, *args: Any, **kwargs: Any) -> Any:
                return redirected(kind, *args, **kwargs) if cls is new else super().__call__(*args, **kwargs)

            def __instancecheck__(cls, instance: object) -> bool:
                return isinstance(instance, kind) if cls is new else super().__instancecheck__(instance)

        new = StandIn(kind.__name__, (kind,), {"__init__": initialise, "__module__": kind.__module__, "__slots__": ()})
        return new

    builtins.open = io.open = update_wrapper(partial(opened, io.open), io.open)
    os.path.getsize = partial(redirected, os.path.getsize)
    for name in loaders:
        with suppress(ImportError):
            real = pkgutil.resolve_name(f"pygame.{name}")
            new = subclass(real) if isinstance(real, type) else update_wrapper(partial(redirected, real), real)
            for module in [module for name, module in sys.modules.items() if name.partition(".")[0] == "pygame"]:
                vars(module).update({key: new for key, value in vars(module).items() if value is real})
