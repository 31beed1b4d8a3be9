"""Write down each file that the game opens, through Python or through pygame's compiled code."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import pygame

# Each has a path as its first argument. `open` is also raised for `os.open`, numpy and Pillow.
AUDIT_EVENTS = frozenset({"open", "sqlite3.connect", "ctypes.dlopen", "os.startfile"})


class OpenLog:
    def __init__(self, path: str) -> None:
        self.file = open(path, "ab", buffering=0)  # noqa: SIM115
        self.seen: set[str] = set()

    def install(self) -> None:
        sys.addaudithook(self.audit)
        for name in "load", "load_basic", "load_extended", "load_sized_svg", "load_animation":
            if hasattr(pygame.image, name):
                setattr(pygame.image, name, self.noting(getattr(pygame.image, name)))
        self.replace(pygame.mixer.Sound, "mixer")
        self.replace(pygame.font.Font, "font", "sysfont")
        with suppress(ImportError):
            self.replace(__import__("pygame._freetype")._freetype.Font, "_freetype", "freetype")

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in AUDIT_EVENTS:
            self.note(arguments[0])
        elif event == "subprocess.Popen" and isinstance(arguments[1], list | tuple):
            self.note(*arguments[1])

    def note(self, *values: object) -> None:
        for value in values:
            if isinstance(value, str | bytes | os.PathLike):
                with suppress(OSError, ValueError):  # the current folder may be gone
                    if (path := os.path.abspath(os.fsdecode(value))) not in self.seen and os.path.isfile(path):
                        self.seen.add(path)
                        self.file.write(json.dumps(path).encode() + b"\n")

    def noting(self, load: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(load)
        def noted(*args: Any, **kwargs: Any) -> Any:
            self.note(*args[:1], kwargs.get("file"))
            return load(*args, **kwargs)

        return noted

    def replace(self, kind: type, *modules: str) -> None:
        """Put a subclass that notes its file wherever pygame has this class."""

        def initialise(instance: Any, *args: Any, **kwargs: Any) -> None:
            self.note(*args[:1], kwargs.get("file"), kwargs.get("filename"))
            kind.__init__(instance, *args, **kwargs)  # type: ignore[misc]

        noting = type(kind.__name__, (kind,), {"__init__": initialise, "__module__": kind.__module__, "__slots__": ()})
        for module in filter(None, [pygame, *(sys.modules.get(f"pygame.{name}") for name in modules)]):
            vars(module).update({name: noting for name, value in vars(module).items() if value is kind})
