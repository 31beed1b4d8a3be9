"""Share a zip's bytes among the files that it was made from."""

from collections import defaultdict
from collections.abc import Mapping
from math import fsum
from typing import TypeVar

from py13k_builder.assets.data_kind import Decoder
from py13k_builder.assets.packing import Assets
from py13k_builder.assets.registry import KINDS
from py13k_builder.bundle.result import Cost
from py13k_builder.bundle.startup import Assembly
from py13k_builder.project.files import Files
from py13k_compressor.pack.packed import Packed

HEADINGS = {"python": "Python", "kit": "py13k kit", **{kind.name: kind.heading for kind in KINDS.values()}}
HEADINGS |= {"startup": "Start-up code", "zip": "Zip headers"}
EXTRACTOR = "self-extractor"

Key = TypeVar("Key")


def costs(
    assets: Assets, data: Mapping[str, bytes], decoder: Decoder | None, assembly: Assembly, packed: Packed, total: int
) -> tuple[Cost, ...]:
    """By kind, dearest first. Each statement is charged the bits that the packer spent on it. The sum is `total`."""
    code = assembly.code
    spent: dict[str, float] = defaultdict(float, assembly.bundle.shares if assembly.bundle else {})
    spent.update(decoder.shares if decoder else {})
    ends = [start for start, _ in code.starts[1:]] + [len(code.text)]
    for (start, origin), end in zip(code.starts, ends, strict=False):
        spent[origin.file] += fsum(packed.bits[start:end]) / 8
    if packed.packer != "deflate":
        spent[EXTRACTOR] = len(packed.stream) - fsum(packed.bits) / 8

    modules = dict(assets.sources.modules)
    for each in (batch.packed for batch in assets if any(batch.packed.shares.values())):
        stream, whole = spent.pop(modules.pop(each.stream).file, 0), fsum(each.shares.values())
        for file, share in each.shares.items():
            spent[file] += stream * share / whole

    files = dict.fromkeys(spent, ("startup", 0))
    files |= {name: ("python" if name.endswith(".py") else "data", len(content)) for name, content in data.items()}
    for module in sorted(modules.values(), key=lambda module: module.source_bytes):
        if module.source_bytes or module.file in spent:
            files[module.file] = ("kit" if module.is_kit else "python", module.source_bytes)
    read = Files(assets.project.root).read
    files |= {file: (batch.kind.name, len(read(file))) for batch in assets for file in batch.loaded}

    exact = {file: spent[file] for file in files}
    shares = apportioned(exact, round(fsum(exact.values()) + 7 / 16))  # the stream's last byte may be part-used
    parts = [Cost(file, kind, size, shares[file]) for file, (kind, size) in files.items()]
    parts.append(Cost("zip headers", "zip", 0, total - sum(shares.values())))
    return tuple(sorted(parts, key=lambda part: (list(HEADINGS).index(part.kind), -part.packed_bytes, part.name)))


def apportioned(shares: Mapping[Key, float], total: int) -> dict[Key, int]:
    """Round to that total by the largest remainders. A share of nothing stays so."""
    whole = {key: int(share) for key, share in shares.items()}
    for key in sorted(shares, key=lambda key: whole[key] - shares[key])[: total - sum(whole.values())]:
        whole[key] += bool(shares[key])
    return whole
