"""Read the files that a command line names, which belong to no project."""

import os
from pathlib import Path

from py13k_builder.project.files import Files
from py13k_compressor.problems import InputError, Origin


def read_anywhere(name: str) -> bytes:
    """Raises OSError, with a plain reason."""
    path = Path(os.path.realpath(name))
    return Files(Path(path.anchor)).read(path.relative_to(path.anchor).as_posix())


def read_file(path: Path) -> bytes:
    real = Path(os.path.realpath(path))
    try:
        return Files(real.parent).read_exactly(real.name)
    except OSError as error:
        raise InputError(Origin(str(path)), f"cannot read it: {error.strerror}", "Check its path.") from None
