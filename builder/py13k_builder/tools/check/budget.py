"""Hold a zip's size against a budget, and its growth against a limit."""

from dataclasses import dataclass
from pathlib import Path

from py13k_builder.project.files import nearest_project
from py13k_builder.project.settings import DEFAULT_BUDGET, Setting, read_config
from py13k_builder.project.sizes import SIZE, parse_size
from py13k_builder.project.zips import read_zip
from py13k_compressor.problems import Origin


@dataclass(frozen=True)
class Verdict:
    size: int
    budget: int

    @property
    def fits(self) -> bool:
        return self.size <= self.budget


@dataclass(frozen=True)
class Growth:
    """With no `limit`, it is only shown."""

    size: int
    baseline: int
    limit: int | None

    @property
    def change(self) -> int:
        return self.size - self.baseline

    @property
    def allowed(self) -> bool:
        return self.limit is None or self.change <= self.limit


def passes(verdict: Verdict, growth: Growth | None) -> bool:
    return verdict.fits and (growth is None or growth.allowed)


def growth_limit(setting: Setting) -> int:
    """Unlike a budget, it may be zero."""
    written = SIZE.fullmatch(setting.text.strip())
    limit = 0 if written and not float(written[1]) else parse_size(setting.text)
    if limit is None:
        raise setting.error(f"`{setting.text}` is not a size", "Write it as 100, 0.5k, or 0 for no growth at all.")
    return limit


def check_zip(path: Path, budget: str | None) -> Verdict:
    """Without a `budget`, the zip answers to that of the project that it lies in."""
    if budget is not None:
        limit = Setting(budget, Origin("--budget")).size()
    else:
        root = nearest_project(path)
        limit = read_config(root).budget if root else DEFAULT_BUDGET
    read_zip(path)
    return Verdict(path.stat().st_size, limit)
