"""A kind of asset that the game loads as an ordinary file, knowing nothing of py13k."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from py13k_builder.assets.kind import AssetKind
from py13k_builder.project.file_settings import choices_for, idle_rules

if TYPE_CHECKING:
    from pathlib import Path

    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.assets.readings import Reader
    from py13k_builder.project.fit_file import Fit
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.project.settings import Config
    from py13k_compressor.problems import Problem
    from py13k_compressor.python.program import Program


class DataFile(Protocol):
    @property
    def content(self) -> bytes:
        """As the game is to see it, from source too: less what the settings and `--fit` have given up."""


Value = TypeVar("Value", bound=DataFile)


@dataclass(frozen=True)
class Decoder:
    """Code that makes the files in `shares` at a player's first start.

    `source` has one function, from any bytes that end with `stream` to those files. `constants` specialise it.
    """

    name: str
    source: Path
    constants: Mapping[str, object]
    stream: bytes
    shares: Mapping[str, float]
    seconds: float


@dataclass(frozen=True)
class Recoded(Generic[Value]):
    """`files` replace the originals. `assets` are the values for the tools, with whatever recoding has found out.

    `rival` does without the decoder, and is given if only a build can tell which is smaller.
    """

    assets: Mapping[str, Value] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    decoder: Decoder | None = None
    warnings: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()
    rival: Recoded[Value] | None = None


class DataKind(AssetKind[Value]):
    """It needs `load` and `recode`. `losses` are the keys of its `table` of settings that give something up."""

    endings: tuple[str, ...] = ()
    readers: tuple[Reader, ...] = ()
    loaders: tuple[str, ...] = ()  # the functions of pygame that open its files, unseen by Python
    table = ""
    losses: tuple[str, ...] = ()
    shrinks_unasked = True

    def files_in(self, folder: GameFolder) -> list[str]:
        return [name for name in folder.files if name.lower().endswith(self.endings)]

    def is_lowered(self, file: str, config: Config, fit: Fit) -> bool:
        is_asked = file in fit or any(choices_for(file, config.rules(self.table), self.losses).values())
        return is_asked and bool(self.losses) and file.lower().endswith(self.endings)

    def claims(self, folder: GameFolder, config: Config, fit: Fit) -> Iterable[str]:
        """The files that it can change unnoticed, and those that it is asked to change."""
        names = self.files_in(folder)
        return [n for n in names if folder.only_read_by(n, *self.readers) or self.is_lowered(n, config, fit)]

    def recode(
        self, assets: Mapping[str, Value], folder: GameFolder, program: Program, project: Project, options: Options
    ) -> Recoded[Value]:
        """It is called only if there are any."""
        raise NotImplementedError

    def folder_notes(self, folder: GameFolder) -> Iterable[Problem]:
        """On files that it does not claim."""
        return ()

    def idle_settings(self, folder: GameFolder, config: Config) -> Iterable[Problem]:
        advice = f"Give its path from the project's folder. It may end in {', '.join(self.endings)}."
        return idle_rules(config.rules(self.table), self.files_in(folder), self.name, advice)
