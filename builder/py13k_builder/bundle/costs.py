"""Share a zip's bytes among the files that it was made from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import fsum

from py13k_compressor.pack.packed import Packed

from py13k_builder.bundle.startup import Assembly
from py13k_builder.project.files import Files
from py13k_builder.scan.asset_calls import RUNTIME, Slot
from py13k_builder.scan.module import Module

KINDS = ("python", "kit", "shader", "model", "data", "startup", "zip")
EXTRACTOR = "self-extractor"


@dataclass(frozen=True)
class Cost:
    name: str
    kind: str
    source_bytes: int
    packed_bytes: int


@dataclass(frozen=True)
class Asset:
    """`source_bytes` counts the file alone, without its .mtl or includes. Models split one cost by `share`."""

    file: str
    kind: str
    source_bytes: int
    share: float = 0


def describe(slot: Slot, files: Files, share: float) -> Asset:
    kind = "model" if slot.kind == "model" else "shader"
    return Asset(slot.request.file, kind, len(slot.request.read(files)), share)


def costs(
    modules: Iterable[Module],
    assets: Sequence[Asset],
    data: Mapping[str, bytes],
    assembly: Assembly,
    packed: Packed,
    total: int,
) -> tuple[Cost, ...]:
    """By kind, dearest first. Each statement is charged the bits that the packer spent on it. The sum is `total`."""
    code = assembly.code
    spent: dict[str, float] = defaultdict(float, assembly.bundle.shares if assembly.bundle else {})
    ends = [start for start, _ in code.starts[1:]] + [len(code.text)]
    for (start, origin), end in zip(code.starts, ends, strict=False):
        spent[origin.file] += fsum(packed.bits[start:end]) / 8
    if packed.packer != "deflate":
        spent[EXTRACTOR] = len(packed.stream) - fsum(packed.bits) / 8

    modules = list(modules)
    stock = next((module for module in modules if module.name == RUNTIME), None)
    if stock and (whole := fsum(asset.share for asset in assets)):
        modules.remove(stock)
        stream = spent.pop(stock.file, 0)
        for asset in assets:
            spent[asset.file] += stream * asset.share / whole

    files = dict.fromkeys(spent, ("startup", 0))
    files |= {name: ("python" if name.endswith(".py") else "data", len(content)) for name, content in data.items()}
    for module in sorted(modules, key=lambda module: module.source_bytes):
        if module.source_bytes or module.file in spent:
            files[module.file] = ("kit" if module.is_kit else "python", module.source_bytes)
    files |= {asset.file: (asset.kind, asset.source_bytes) for asset in assets}

    shares = whole_bytes({file: spent[file] for file in files})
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
