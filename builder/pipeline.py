"""A project in, the bytes of a zip out. Nothing here writes a file or prints."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from builder.archive import write_zip
from builder.assets import pack_assets
from builder.costs import Cost, costs
from builder.link.linker import link
from builder.project import Project
from builder.scan.sources import scan
from compressor.pack.deflate import deflate
from compressor.problems import Problem
from compressor.python.minify import minify
from compressor.python.rename import rename
from py13k.unshipped.files import Files

# Every stage walks trees by recursion, and a long `elif` chain is a deep tree.
RECURSION_LIMIT = 20_000


@dataclass(frozen=True)
class Build:
    archive: bytes
    packer: str
    parts: tuple[Cost, ...]
    warnings: tuple[Problem, ...]


@contextmanager
def deep_recursion() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


@deep_recursion()
def build(project: Project) -> Build:
    sources = scan(project)
    assets = pack_assets(sources.slots, Files(project.root))
    program = link(sources, {slot: asset.text for slot, asset in assets.items()})
    code = minify(rename(program))
    packed = deflate(code.text)
    archive = write_zip(packed)

    parts = costs(sources.modules.values(), assets.values(), code, packed, len(archive))
    warnings = [*sources.warnings, *(warning for asset in assets.values() for warning in asset.warnings)]
    return Build(archive, packed.packer, parts, tuple(dict.fromkeys(warnings)))
