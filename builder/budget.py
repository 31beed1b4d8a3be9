"""Hold a zip's size against a budget."""

import lzma
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from compressor.problems import InputError, Origin
from py13k.unshipped.config import DEFAULT_BUDGET, Setting, read_config
from py13k.unshipped.files import nearest_project


@dataclass(frozen=True)
class Verdict:
    size: int
    budget: int

    @property
    def fits(self) -> bool:
        return self.size <= self.budget


def check_zip(path: Path, budget: str | None) -> Verdict:
    """Without a `budget`, the zip answers to that of the project that it lies in."""
    if budget is not None:
        limit = Setting(budget, Origin("--budget")).size()
    else:
        root = nearest_project(path)
        limit = read_config(root).budget if root else DEFAULT_BUDGET
    read_zip(path)
    return Verdict(path.stat().st_size, limit)


def read_zip(path: Path) -> list[str]:
    """The names in a zip, once all of it has been read back. A file that was cut short would pass any budget."""
    origin, advice = Origin(str(path)), "Make it with `py13k build`."
    try:
        with zipfile.ZipFile(path) as archive:
            if damaged := archive.testzip():
                raise InputError(origin, f"the zip is damaged, in {damaged}", advice)
            return archive.namelist()
    except OSError as error:
        raise InputError(origin, f"cannot read it: {error.strerror or error}", advice) from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError):
        raise InputError(origin, "this is not a zip, or it is damaged", advice) from None
