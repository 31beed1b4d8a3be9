"""Hold a zip's size against a budget."""

from dataclasses import dataclass
from pathlib import Path

from builder.archive import read_zip
from compressor.problems import Origin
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
