"""Share a zip's bytes among the files that it was made from."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum

from builder.assets import Asset
from builder.scan.module import Module
from compressor.pack.packed import Packed
from compressor.python.minify import Code

KINDS = ("python", "kit", "shader", "model", "zip")


@dataclass(frozen=True)
class Cost:
    name: str
    kind: str
    source_bytes: int
    packed_bytes: int


def costs(
    modules: Iterable[Module], assets: Iterable[Asset], code: Code, packed: Packed, total: int
) -> tuple[Cost, ...]:
    """By kind, dearest first. Each statement is charged the bits that the packer spent on it. The sum is `total`."""
    files = {m.file: ("kit" if m.is_kit else "python", m.source_bytes) for m in modules if m.source_bytes}
    files |= {asset.file: (asset.kind, asset.source_bytes) for asset in assets}
    bits: dict[str, float] = defaultdict(float)
    ends = [start for start, _ in code.starts[1:]] + [len(code.text)]
    for (start, origin), end in zip(code.starts, ends, strict=False):
        bits[origin.file] += fsum(packed.bits[start:end])

    shares = whole_bytes({file: bits[file] / 8 for file in files})
    parts = [Cost(file, kind, size, shares[file]) for file, (kind, size) in files.items()]
    parts.append(Cost("zip headers", "zip", 0, total - sum(shares.values())))
    return tuple(sorted(parts, key=lambda part: (KINDS.index(part.kind), -part.packed_bytes, part.name)))


def whole_bytes(shares: dict[str, float]) -> dict[str, int]:
    """Round so that the sum is kept: the largest fractions go up."""
    whole = {name: int(share) for name, share in shares.items()}
    spare = round(fsum(shares.values()) + 7 / 16) - sum(whole.values())  # the stream's last byte may be part-used
    for name in sorted(shares, key=lambda name: whole[name] - shares[name])[:spare]:
        whole[name] += bool(shares[name])
    return whole
