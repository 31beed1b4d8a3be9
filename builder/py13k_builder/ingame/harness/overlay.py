"""Copy on write, so that a game which saves by an absolute path never changes the real file.

A file outside the run's own folder is copied into `store` when it is first written, and is read from there afterwards.
"""

import builtins
import io
import os
import shutil
import sqlite3
import sys
from collections.abc import Callable
from functools import update_wrapper
from typing import Any

import pygame

from py13k_builder.ingame.harness.order import SortedEntries

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
SYSTEM_FOLDERS = "/dev", "/proc", "/run", "/sys"
FEATURE_SETS = os.supports_dir_fd, os.supports_effective_ids, os.supports_fd, os.supports_follow_symlinks


class Patched:
    """Like the built-in function that it replaces, it does not become a method when a class holds it."""

    def __init__(self, real: Callable[..., Any], call: Callable[..., Any]) -> None:
        self.real, self.call = real, call
        update_wrapper(self, real)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.call(self.real, *args, **kwargs)


class Overlay:
    def __init__(self, folder: str, store: str, guarded: list[str], temporary: str) -> None:
        """The system's `temporary` folder is for talking to other programs, unless a `guarded` one lies in it."""
        self.store = store
        self.is_guarded = dict.fromkeys([*SYSTEM_FOLDERS, temporary], False) | dict.fromkeys(guarded, True)
        self.is_guarded[folder] = False
        self.copied: set[str] = set()  # each is in the store, or else has been deleted
        self.descriptors: dict[int, str] = {}

    def install(self) -> None:
        builtins.open = io.open = Patched(io.open, self.open)
        sqlite3.connect = sqlite3.dbapi2.connect = Patched(sqlite3.connect, self.connect)
        pygame.image.save = Patched(pygame.image.save, self.save_image)
        pygame.image.load = Patched(pygame.image.load, self.reading)
        calls: dict[str, Callable[..., Any]] = {"open": self.os_open, "listdir": self.listdir, "scandir": self.scandir}
        calls |= dict.fromkeys(("stat", "lstat", "access"), self.reading)
        calls |= dict.fromkeys(("mkdir", "remove", "unlink", "rmdir", "truncate", "chmod", "utime"), self.writing)
        calls |= dict.fromkeys(("rename", "replace"), self.moving)
        for name, call in calls.items():
            real = getattr(os, name)
            setattr(os, name, patched := Patched(real, call))
            for features in (each for each in FEATURE_SETS if real in each):
                features.add(patched)
        if sys.platform == "win32":  # where these do not go through `os.stat`
            for name in "exists", "isfile", "isdir":
                setattr(os.path, name, Patched(getattr(os.path, name), self.reading))

    def outside(self, path: Any, dir_fd: int | None = None) -> str | None:
        """The absolute path, if it is one that must not change. The innermost folder that is listed decides."""
        if isinstance(path, int):
            path = self.descriptors.get(path)
        if not isinstance(path, str | bytes | os.PathLike) or (dir_fd is not None and dir_fd not in self.descriptors):
            return None
        try:
            full = os.path.abspath(os.path.join(self.descriptors.get(dir_fd or -1, ""), os.fsdecode(path)))
        except OSError:  # the current folder is gone
            return None
        key = os.path.normcase(full + os.sep)
        around = [each for each in self.is_guarded if key.startswith(os.path.normcase(os.path.join(each, "")))]
        is_device = full.startswith("\\\\.\\")
        return full if self.is_guarded.get(max(around, key=len, default=""), True) and not is_device else None

    def stored(self, full: str) -> str:
        drive, rest = os.path.splitdrive(full)
        return os.path.join(self.store, drive.strip(":\\/"), rest.lstrip("\\/"))

    def to_read(self, path: Any, dir_fd: int | None = None) -> Any:
        full = self.outside(path, dir_fd) if self.copied and not isinstance(path, int) else None
        return self.stored(full) if full and full in self.copied else path

    def to_write(self, path: Any, dir_fd: int | None = None) -> Any:
        if isinstance(path, int) or not (full := self.outside(path, dir_fd)):
            return path
        copy = self.stored(full)
        if full not in self.copied:
            if os.path.isdir(os.path.dirname(full)):
                os.makedirs(os.path.dirname(copy), exist_ok=True)
            if os.path.isdir(full):
                os.makedirs(copy, exist_ok=True)
            elif os.path.isfile(full):
                shutil.copy2(full, copy)
            elif os.path.exists(full):  # a pipe or a socket
                return path
            self.copied.add(full)
        return copy

    def reading(self, real: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return real(*[self.to_read(each, kwargs.get("dir_fd")) for each in args[:1]], *args[1:], **kwargs)

    def writing(self, real: Callable[..., Any], path: Any, *args: Any, **kwargs: Any) -> Any:
        return real(self.to_write(path, kwargs.get("dir_fd")), *args, **kwargs)

    def moving(self, real: Callable[..., Any], src: Any, dst: Any, **kwargs: Any) -> Any:
        if (full := self.outside(src)) and os.path.isdir(full):
            for folder, inner, files in list(os.walk(full)):
                for name in *inner, *files:
                    self.to_write(os.path.join(folder, name))
                    if target := self.outside(dst):
                        self.copied.add(target + os.path.join(folder, name).removeprefix(full))
        source, target = self.to_write(src, kwargs.get("src_dir_fd")), self.to_write(dst, kwargs.get("dst_dir_fd"))
        return real(source, target, **kwargs)

    def open(self, real: Callable[..., Any], file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        return real(self.to_write(file) if set(mode) & set("wax+") else self.to_read(file), mode, *args, **kwargs)

    def os_open(self, real: Callable[..., Any], path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
        dir_fd = kwargs.get("dir_fd")
        full, place = self.outside(path, dir_fd), self.to_write if flags & WRITING else self.to_read
        descriptor = real(place(path, dir_fd), flags, *args, **kwargs)
        self.descriptors.pop(descriptor, None)
        if full and os.path.isdir(full):  # `shutil.rmtree` deletes by a folder's descriptor
            self.descriptors[descriptor] = full
        return descriptor

    def connect(self, real: Callable[..., Any], database: Any, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("uri") and str(database).startswith("file:/"):
            path, mark, query = str(database).removeprefix("file:").partition("?")
            database = f"file:{self.to_write(os.sep + path.lstrip('/'))}{mark}{query}"
        elif database not in ("", ":memory:") and not kwargs.get("uri"):
            database = self.to_write(database)
        return real(database, *args, **kwargs)

    def save_image(self, real: Callable[..., Any], surface: Any, file: Any, *args: Any, **kwargs: Any) -> Any:
        return real(surface, self.to_write(file), *args, **kwargs)

    def listdir(self, real: Callable[..., Any], path: Any = None) -> Any:
        if self.copied and self.outside(os.curdir if path is None else path):
            return [entry.name for entry in os.scandir(path)]
        return real(path)

    def scandir(self, real: Callable[..., Any], path: Any = None) -> Any:
        full = self.outside(os.curdir if path is None else path) if self.copied else None
        if not full or not os.path.isdir(self.stored(full)):
            return real(self.to_read(path))
        copies = list(real(self.stored(full)))
        try:
            originals = list(real(full))
        except FileNotFoundError:  # the game made it
            originals = []
        entries = [each for each in copies if os.path.join(full, each.name) in self.copied]
        entries += [each for each in originals if os.path.join(full, each.name) not in self.copied]
        return SortedEntries(iter(entries))
