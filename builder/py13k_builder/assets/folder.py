"""What a game needs on a player's disk."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from py13k_builder.assets.left_out import LeftOut
from py13k_compressor.problems import Problem
from py13k_compressor.python.analysis.texts import words_of_text
from py13k_compressor.text import caseless

LONGEST_TEXT = 1024 * 1024

PathArgument = tuple[str, str, bool]
"""As `boot/arguments.py` takes it."""


@dataclass(frozen=True)
class GameFolder:
    """Files by name, and folders that must be there even with none in them.

    The game may delete those that are `removable`. If it `reads_others`, an earlier version's files could mislead it.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    folders: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    left_out: Mapping[str, LeftOut] = field(default_factory=dict)
    executables: tuple[str, ...] = ()
    removable: tuple[str, ...] = ()
    reads_others: bool = False
    arguments: tuple[PathArgument, ...] = ()
    written: tuple[re.Pattern[str], ...] = ()

    def is_developers_save(self, name: str) -> bool:
        return name not in self.files and any(pattern.fullmatch(caseless(name)) for pattern in self.written)

    def words(self) -> frozenset[str]:
        """A level or a save may name an attribute or a parameter."""
        texts = (data[:LONGEST_TEXT] for data in self.files.values() if b"\0" not in data[:LONGEST_TEXT])
        return frozenset(word for text in texts for word in words_of_text(text.decode(errors="replace")))
