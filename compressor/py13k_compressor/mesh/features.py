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
    has_smooth: bool = True

    def switches(self) -> dict[str, object]:
        """As a game ships them."""
        unused = dict.fromkeys(("GIVES_FACES", "IS_TOLD", "IS_WARY"), False)
        switches = {name.upper(): is_on for name, is_on in asdict(self).items()}
        return switches | unused | {"GIVES_PARTS": True, "HAS_SMOOTH": self.has_smooth and self.learns}


NONE = Features(*[False] * len(fields(Features)))
SOURCE = Path(__file__).with_name("decode.py")


@cache
def decoder(
    features: Features, *, is_told: bool = False, gives_faces: bool = False, is_wary: bool = False
) -> dict[str, Any]:
    """The globals of the decoder that a game with these features ships."""
    scope: dict[str, Any] = {}
    switches = features.switches() | {"IS_TOLD": is_told, "GIVES_FACES": gives_faces, "IS_WARY": is_wary}
    tree = specialise(ast.parse(SOURCE.read_bytes()), switches)
    exec(compile(tree, str(SOURCE), "exec"), scope)
    return scope
