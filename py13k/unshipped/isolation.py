"""Let a game have a module of its own called `compressor`."""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

TOOLCHAIN = Path(__file__).parents[2]


@contextmanager
def own_compressor() -> Iterator[None]:
    """Inside, `compressor` means py13k's. Afterwards it means whatever it did before."""
    spec = importlib.util.find_spec("compressor")
    if spec and spec.origin and Path(spec.origin) == TOOLCHAIN / "compressor" / "__init__.py":
        yield
        return
    theirs = take_modules()
    sys.path.insert(0, str(TOOLCHAIN))
    try:
        import compressor  # noqa: F401
    finally:
        del sys.path[0]
    try:
        yield
    finally:
        take_modules()
        sys.modules.update(theirs)


def take_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "compressor"}
