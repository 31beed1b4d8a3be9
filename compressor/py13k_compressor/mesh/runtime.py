"""The models of a packed game. This module ships, once the build has written them into it."""

from typing import Any

from py13k_compressor.mesh.decode import Part, asker, read_list, read_model

TRAVERSES = True
LEARNS = True
GIVES_FACES = True

HEADERS: Any = ()
DATA: Any = ""
if GIVES_FACES:  # for `model()`
    FIELDS: Any = ()
    CORNERS = ""
    FILES: Any = ()

if TRAVERSES:
    ask = asker(iter(DATA)) if LEARNS else iter(DATA).__next__
    MODELS = [read_model(ask, *header) for header in HEADERS]
else:
    MODELS = [read_list(*header) for header in HEADERS]


def mesh(index: int) -> list[Part]:
    return [Part(*arrays) for arrays in MODELS[index]]
