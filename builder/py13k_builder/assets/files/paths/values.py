"""What an expression could be: a pattern for a text or a path, a container, or something that is neither."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from py13k_builder.assets.files.paths.calls import Site
from py13k_builder.assets.files.paths.patterns import ANY, NAME


class Other(Enum):
    OPAQUE = auto()  # a library's object that holds no path, such as a Surface
    INSTANCE = auto()  # the program's own object, function or module
    ARGUMENTS = auto()  # `sys.argv`
    OPTIONS = auto()  # argparse's parser, and what it gives


class Place(Enum):
    """The places in a container that no constant names."""

    ITEM = auto()
    KEY = auto()


@dataclass(frozen=True)
class Box:
    """All the containers that one expression makes. `role` tells those within it apart."""

    node: ast.AST
    role: str = ""


@dataclass(frozen=True)
class Frame:
    """The call that led here, so that a helper gives each caller its own paths."""

    site: Site
    caller: "Frame | None"
    depth: int


@dataclass(frozen=True)
class Expression:
    node: ast.expr
    frame: Frame | None


Value = str | Box | Other
Values = frozenset[Value]
UNKNOWN: Values = frozenset([ANY])
NOTHING: Values = frozenset()


def texts(values: Iterable[Value]) -> set[str]:
    """What `str` could make of them."""
    return {each if isinstance(each, str) else NAME if each is Other.OPAQUE else ANY for each in values}


def paths(values: Iterable[Value]) -> set[str]:
    return {each for each in values if isinstance(each, str)}


def union(groups: Iterable[Iterable[Value]]) -> Values:
    return NOTHING.union(*groups)
