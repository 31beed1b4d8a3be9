"""Find the files that a model mentions."""

import posixpath
from contextlib import suppress

from py13k_compressor.text import Reader, beside


def read_mentioned(file: str, name: str, read: Reader) -> tuple[str, bytes]:
    """The path and bytes of what `file` calls `name`. Raises the OSError of the path as written."""
    path = beside(file, name.strip('"'))
    try:
        return path, read(path)
    except OSError:
        # Exporters often write a path on the artist's own disk.
        for folder in "", "textures/":
            nearby = beside(file, folder + posixpath.basename(path))
            with suppress(OSError):
                return nearby, read(nearby)
        raise
