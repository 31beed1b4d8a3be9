"""The choices that change how well a program compresses, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Choices:
    """Names by symbol's key, and statements' keys in order by block. Any that do not fit are passed over."""

    names: Mapping[str, str] = field(default_factory=dict)
    order: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
