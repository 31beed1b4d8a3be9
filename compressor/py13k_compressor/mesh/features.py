"""The decoder's switches, and the decoder that is specialised for them."""

import ast
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

from py13k_compressor.python.specialise import specialise


@dataclass(frozen=True)
class Features:
    """Each is the switch of the same name in decode.py. Without `traverses`, the triangles are simply listed."""

    traverses: bool = True
    learns: bool = True
    is_thorough: bool = True
    has_parts: bool = True
    has_attributes: bool = True
    has_copies: bool = True
    has_motions: bool = True
    is_crowded: bool = True

    def switches(self) -> dict[str, object]:
        """As a game ships them."""
        return {name.upper(): is_on for name, is_on in asdict(self).items()} | {"IS_TOLD": False, "IS_WARY": False}


NONE = Features(*[False] * len(fields(Features)))
SOURCE = Path(__file__).with_name("decode.py")


@cache
def decoder(features: Features, *, is_told: bool = False) -> dict[str, Any]:
    """The globals of the decoder that a game with these features ships."""
    scope: dict[str, Any] = {}
    tree = specialise(ast.parse(SOURCE.read_bytes()), features.switches() | {"IS_TOLD": is_told})
    exec(compile(tree, str(SOURCE), "exec"), scope)
    return scope
