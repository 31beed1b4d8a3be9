"""What a game needs on a player's disk."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from py13k_builder.assets.left_out import LeftOut
from py13k_builder.assets.readings import Reader, Reading
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.analysis.texts import words_of_text
from py13k_compressor.text import caseless

LONGEST_TEXT = 1024 * 1024
FIRST_READ = 4096  # Python decodes at least this much of a file at once

PathArgument = tuple[str, str, bool]
"""As `boot/arguments.py` takes it."""


@dataclass(frozen=True)
class GameFolder:
    """Files by name, and folders that must be there even with none in them.

    The game may delete those that are `removable`. If it `reads_others`, an earlier version's files could mislead it.
    Those that are `unread` ship only because `include` names them.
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
    readings: Mapping[str, frozenset[Reading]] = field(default_factory=dict)
    unread: frozenset[str] = frozenset()
    reads_strangers: Origin | None = None  # where it reads a file that neither ships nor is its own save

    @property
    def unsure(self) -> frozenset[str]:
        """The files that ship only because the game could open nearly any, or that it cannot open at all."""
        return frozenset(name for name, readings in self.readings.items() if not any(r.is_sure for r in readings))

    def only_read_by(self, name: str, *readers: Reader) -> frozenset[Reading]:
        """These parsers' readings of a file. There are none if anything else could tell that it has changed."""
        return frozenset() if self.onlookers(name) else frozenset(r for r in self.readings[name] if r.reader in readers)

    def onlookers(self, name: str) -> list[Reading]:
        """The readings of a file that no parser stands behind."""
        readers = (Reader.BYTES, Reader.TEXT) if is_text(self.files[name][:FIRST_READ]) else (Reader.BYTES,)
        return [each for each in self.readings[name] if each.reader in readers]

    def is_developers_save(self, name: str) -> bool:
        return name not in self.files and any(pattern.fullmatch(caseless(name)) for pattern in self.written)

    def words(self) -> frozenset[str]:
        """A level or a save may name an attribute or a parameter."""
        texts = (data[:LONGEST_TEXT] for data in self.files.values() if b"\0" not in data[:LONGEST_TEXT])
        return frozenset(word for text in texts for word in words_of_text(text.decode(errors="replace")))


def is_text(start: bytes) -> bool:
    try:
        codecs.utf_8_decode(start)  # which lets the last character be cut short
    except UnicodeDecodeError:
        return False
    return True
