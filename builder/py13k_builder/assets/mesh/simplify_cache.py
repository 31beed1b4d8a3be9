"""Simplify a model once, and not at every build and every start from source."""

import hashlib
import io
import platform
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from py13k_builder.project.cache import Cache
from py13k_compressor.mesh import simplify as simplifier
from py13k_compressor.mesh.model import Model

FORMAT = 1
LIBRARIES = ("numpy", "fast-simplification")


@dataclass(frozen=True)
class CachedSimplifier:
    """`simplify`, with a key that holds all that its result depends on: the model, the request, and the code."""

    root: Path

    def __call__(self, model: Model, *, triangles: int | None, error: float | None) -> tuple[Model, float]:
        if not (tools := toolchain()):
            return simplifier.simplify(model, triangles=triangles, error=error)
        store = Cache(self.root)
        key = f"simplified {FORMAT} {tools} {triangles} {error!r} {hashlib.sha256(saved(model, 0)).hexdigest()}"
        if content := store.get(key):
            stream = io.BytesIO(content)
            corners, colours, parts, distance = (np.load(stream) for _ in range(4))
            return replace(model, triangles=corners, colours=colours, parts=parts), float(distance)
        result = simplifier.simplify(model, triangles=triangles, error=error)
        store.put(key, saved(*result))
        return result


def saved(model: Model, distance: float) -> bytes:
    stream = io.BytesIO()
    for array in model.triangles, model.colours, model.parts, np.array(distance):
        np.save(stream, array)
    return stream.getvalue()


@cache
def toolchain() -> str | None:
    """None if it cannot be told, and then nothing is remembered."""
    # Imported late, since it is slow to import and most games simplify nothing.
    from importlib.metadata import PackageNotFoundError, version

    try:
        code = b"".join(file.read_bytes() for file in sorted(Path(simplifier.__file__).parent.glob("*.py")))
        versions = [*map(version, LIBRARIES), platform.python_version(), platform.system(), platform.machine()]
    except (OSError, PackageNotFoundError):
        return None
    return " ".join([hashlib.sha256(code).hexdigest(), *versions]) if code else None
