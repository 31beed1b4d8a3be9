"""What a kind of asset must and may do. docs/internals/architecture.md says how to add one.

A game that runs from source imports every kind, so a kind's `__init__.py` imports its heavy modules only when called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from py13k_builder.project.settings import Config, read_config

if TYPE_CHECKING:
    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.project.files import Files
    from py13k_builder.project.fit_file import Fit, SavedChoice, SavedSettings
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.scan.slots import AssetCall, Request, Slot
    from py13k_builder.scan.sources import Sources
    from py13k_compressor.problems import Origin, Problem
    from py13k_compressor.python.program import Program

Value = TypeVar("Value")


@dataclass(frozen=True)
class Loaded(Generic[Value]):
    """`mentioned` has the other files that were read for it."""

    value: Value
    mentioned: frozenset[str] = frozenset()
    warnings: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class TracedText:
    """An asset's text as it ships, with the origin of each character."""

    text: str
    origins: Sequence[Origin]


@dataclass(frozen=True)
class Packed:
    """`values` fill the slots, and `sources` are the game's modules as this kind needs them.

    Assets may be coded together into the module `stream`, whose cost they then split by `shares`. `traced` is only
    for a build by line. The rewrites apply to the simplified program, and to the data files that ship.
    """

    sources: Sources
    values: Mapping[Slot, str | int] = field(default_factory=dict)
    stream: str = ""
    shares: Mapping[str, float] = field(default_factory=dict)
    notes: tuple[Problem, ...] = ()
    traced: Mapping[str, TracedText] = field(default_factory=dict)
    rewrite_program: Callable[[Program], Program] | None = None
    rewrite_files: Callable[[dict[str, bytes]], dict[str, bytes]] | None = None


@dataclass(frozen=True)
class Span:
    """A function in a source file. One that is inside another is part of it, and is not listed."""

    name: str
    first: int
    last: int


@dataclass(frozen=True)
class Change:
    """To the settings, which may bring a build within its budget. `unbuilt` is for bytes that its trial cannot have.

    `steps` are the lines to paste or to follow. `stronger` is the change to try in its place, if it falls short.
    """

    advice: str
    apply: Callable[[Project], Project]
    unbuilt: int = 0
    steps: tuple[str, ...] = ()
    stronger: Change | None = None


class Candidate(Protocol):
    """One way to pack one asset."""

    @property
    def size(self) -> float:
        """In estimated bytes."""

    def facts(self) -> dict[str, object]:
        """For `--json`."""

    def cells(self) -> dict[str, str]:
        """For a table, by heading."""


class Candidates(Protocol):
    """The ways to pack one asset, for `--fit`. `own` is as its settings have it."""

    @property
    def own(self) -> Candidate: ...

    def explore(self, most_loss: float) -> None:
        """Measure those that may lose no more than this."""

    def options(self) -> Sequence[Candidate]:
        """Those that no other beats on both loss and size, least loss first."""

    def loss(self, option: Any) -> float: ...

    def choice(self, option: Any) -> SavedChoice | SavedSettings: ...


class AssetKind(Generic[Value]):
    """A kind with `calls` needs `load` and `pack`. All else has a default. Assets are keyed by their files."""

    name: str  # with calls, the `kind` of its parts in `--json`
    heading: str
    colour = "#c9b458"
    calls: tuple[AssetCall, ...] = ()
    is_lossy = False  # it has candidates, and loads by the choices of `--fit`
    is_slow = False  # `--watch` loads it ahead of a restart
    companions: tuple[str, ...] = ()  # the endings of files that an asset can do without, until they appear
    language = ""  # Pygments' name for its text, if the report is to list that

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[Value]:
        """The build and a game that runs from source both come through here."""
        raise NotImplementedError

    def pack(self, assets: Mapping[str, Value], sources: Sources, project: Project, options: Options) -> Packed:
        """It is called in every build, and again without any asset of a stream that only unused code loads."""
        return Packed(sources)

    def slots(self, sources: Sources) -> list[Slot]:
        return [slot for slot in sources.slots if any(slot.role == call.role for call in self.calls)]

    def from_source(self, call: AssetCall, requests: Sequence[Request], files: Files) -> object:
        """What a call gives to a game that runs from source."""
        return self.load(requests[0], files, read_config(files.root)).value

    def forget(self, request: Request, files: Files) -> None:
        """Drop what `from_source` has kept of an asset."""

    def inputs(self, request: Request, files: Files) -> Iterable[str]:
        """The files that `--watch` follows for an asset, beyond those that the running game opens."""
        return [request.file]

    def folder(self, project: Project, sources: Sources, program: Program, *, on_disk: bool) -> GameFolder | None:
        """The files that the surviving code needs on a player's disk."""
        return None

    def warnings(self, assets: Mapping[str, Value], project: Project, options: Options) -> Iterable[Problem]:
        return ()

    def remarks(self, assets: Mapping[str, Value], project: Project) -> Iterable[str]:
        """What a plain build would otherwise do unseen."""
        return ()

    def suggestions(self, assets: Mapping[str, Value], project: Project, excess: int) -> Iterable[Change]:
        return ()

    def candidates(self, assets: Mapping[str, Value], project: Project) -> Mapping[str, Candidates]:
        return {}

    def functions(self, text: str) -> Iterable[Span]:
        return ()

    def previews(self, assets: Mapping[str, Value], costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        """Dataclasses for the `report.html` and `report.js` in this kind's folder."""
        return ()
