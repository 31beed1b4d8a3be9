"""Fix the orders that Python leaves to the disk and to memory addresses."""

import builtins
import os
import sys
import weakref
from abc import ABC, ABCMeta
from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, Generic, Self, get_origin

from py13k_builder.ingame.harness.callers import Callers


class SortedEntries:
    """What `os.scandir` gives, by name."""

    def __init__(self, entries: Iterator[os.DirEntry[Any]]) -> None:
        self.entries = iter(sorted(entries, key=lambda entry: entry.name))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> os.DirEntry[Any]:
        return next(self.entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self.entries = iter(())


def fix_listings() -> None:
    """`glob`, `os.walk` and `pathlib` are built on these two."""
    listdir, scandir = os.listdir, os.scandir

    def sorted_listdir(path: Any = None) -> list[Any]:
        return sorted(listdir(path))

    def sorted_scandir(path: Any = None) -> SortedEntries:
        return SortedEntries(scandir(path))

    for real, fixed in (listdir, sorted_listdir), (scandir, sorted_scandir):
        if real in os.supports_fd:
            os.supports_fd.add(fixed)
    vars(os).update(listdir=sorted_listdir, scandir=sorted_scandir)
    # Python 3.13's pathlib lists through a class in glob, which took the functions when it was imported.
    globber = getattr(sys.modules.get("glob"), "_StringGlobber", None)
    if globber and globber.scandir is scandir:
        globber.scandir = staticmethod(sorted_scandir)


counts: Counter[type] = Counter()
numbers: dict[int, tuple[int, object]] = {}


def serial_number(thing: object) -> int:
    """A hash that counts the objects of a class in the order in which they were first hashed."""
    address = id(thing)
    if address not in numbers:
        counts[type(thing)] += 1
        try:
            keeper: object = weakref.ref(thing, lambda _, forget=numbers.pop: forget(address))  # type: ignore[misc]
        except TypeError:
            keeper = thing  # nothing would tell of its end, so it must keep its address
        numbers[address] = counts[type(thing)], keeper
    return numbers[address][0]


class Numbered:
    """The root of the game's classes. As a base it gives way to `dataclass`, which a method put in each would not."""

    __slots__ = ()

    def __hash__(self) -> int:
        # In `class Side(Mixin, Enum)` this comes before the enum's hash, which is the one that is meant.
        return hash_by(super().__hash__, self)


def hash_by(usual: Callable[[], int] | None, thing: object) -> int:
    if usual is None:
        raise TypeError(f"unhashable type: {type(thing).__name__!r}")
    return serial_number(thing) if is_by_address(usual) else usual()


def is_by_address(method: object) -> bool:
    return getattr(method, "__objclass__", None) is object


def takes_number(bases: list[Any]) -> bool:
    """Where there are several bases it is named again, last, so that it cannot upset the order of the others."""
    if all(base in (object, ABC, Generic) for base in bases):
        return True
    if len(bases) == 1 or not all(isinstance(base, type) and not issubclass(base, Enum) for base in bases):
        return False
    return any(Numbered in base.__mro__ for base in bases)


def has_own_metaclass(bases: tuple[Any, ...], keywords: dict[str, Any]) -> bool:
    """One may well look at the bases, as in `if bases: registry.append(cls)`, so it must see only those written."""
    kinds = [keywords.get("metaclass", type), *(type(get_origin(base) or base) for base in bases)]
    return any(kind not in (type, ABCMeta) for kind in kinds)


def number_in_place(root: type) -> None:
    """Should `dataclass` come to compare its objects by value, it keeps this hash, and then one number does for all."""

    def numbered_hash(thing: Any) -> int:
        usual = super(root, thing).__hash__  # type: ignore[arg-type]
        return 0 if is_by_address(usual) and not is_by_address(type(thing).__eq__) else hash_by(usual, thing)

    type.__setattr__(root, "__hash__", numbered_hash)


def fix_object_hashes(callers: Callers) -> None:
    """A set of objects is in the order of their addresses, unless they are given another hash."""
    build_class = builtins.__build_class__

    def build_numbered(body: Callable[[], Any], name: str, /, *bases: Any, **keywords: Any) -> Any:
        is_game = callers.is_game(sys._getframe(1))
        takes = is_game and takes_number([get_origin(base) or base for base in bases])
        if takes and not has_own_metaclass(bases, keywords):
            return build_class(body, name, *(base for base in bases if base is not object), Numbered, **keywords)
        made = build_class(body, name, *bases, **keywords)
        if takes and isinstance(made, type) and is_by_address(made.__hash__):
            number_in_place(made)
        return made

    vars(builtins).update(__build_class__=build_numbered)
