"""A game's calls for assets, and the slots that they leave for the packed data."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from py13k_builder.project.files import Files
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import beside

Export = tuple[str, str]
"""A module that can ship, and a name in it."""


@dataclass(frozen=True)
class AssetCall:
    """A function of `py13k` whose arguments are paths. `role` says what each path is for.

    In a zip, `runtime` is called with what fills its slots. With none, the call gives that value itself. `types` are
    other names that `py13k` exports with it. If it `is_hot`, `--watch` brings in a change without a restart.
    """

    name: str
    role: str
    example: tuple[str, ...]
    runtime: Export | None = None
    types: Mapping[str, Export] = field(default_factory=dict)
    is_hot: bool = False
    is_starred: bool = True  # `from py13k import *` gives it


@dataclass(frozen=True)
class Request:
    """A path that a game asks for, and the call that asks. For loading, `roles` has those of all its calls."""

    path: str
    origin: Origin
    quote: str
    roles: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return beside("", self.path)

    def read(self, files: Files) -> bytes:
        try:
            return files.read(self.file)
        except OSError as error:
            advice = f"Give its path from the project's folder, {files.root}."
            raise InputError(self.origin, f"cannot read {self.path}: {error.strerror}", advice, self.quote) from None


@dataclass(frozen=True)
class Slot:
    """Stands in the tree, as the value of a constant, where an asset's packed text or its index will go."""

    role: str
    request: Request
