"""What a build gives its user. It imports no stage, so that a project which has not changed need not wait for them."""

from collections.abc import Mapping
from dataclasses import dataclass

from py13k_builder.assets.left_out import LeftOut
from py13k_builder.project.identity import Identity
from py13k_compressor.problems import Problem


@dataclass(frozen=True)
class Cost:
    name: str
    kind: str
    source_bytes: int
    packed_bytes: int


@dataclass(frozen=True)
class Result:
    """`headings` are those of the parts' kinds. `identity` is None for a game with no folder.

    `contents` has the kind that claimed a data file, and `unsure` is as the game's folder has it.
    """

    archive: bytes
    parts: tuple[Cost, ...]
    headings: Mapping[str, str]
    packer: str
    startup: float
    later_startup: float
    requires: tuple[str, ...]
    identity: Identity | None
    left_out: Mapping[str, LeftOut]
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]
    contents: Mapping[str, str]
    unsure: frozenset[str]
    remarks: tuple[str, ...]
