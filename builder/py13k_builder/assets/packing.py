"""Take a game's assets through every kind: scan for them, load them and pack them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.kind import AssetKind, Loaded, Packed
from py13k_builder.assets.registry import CALLS, KINDS
from py13k_builder.project import progress
from py13k_builder.project.files import Files
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.scan.slots import Request, Slot
from py13k_builder.scan.sources import Sources, scan
from py13k_compressor.python.program import Program


@dataclass(frozen=True)
class Batch:
    """One kind's assets. `in_use` has the values of those that went into `packed`."""

    kind: AssetKind[Any]
    loaded: Mapping[str, Loaded[Any]]
    in_use: Mapping[str, Any]
    packed: Packed


@dataclass(frozen=True)
class Assets:
    """`scanned` are the sources before any kind changed them."""

    project: Project
    options: Options
    scanned: Sources
    batches: tuple[Batch, ...] = ()

    def __iter__(self) -> Iterator[Batch]:
        return iter(self.batches)

    @cached_property
    def sources(self) -> Sources:
        warnings, files = list(self.scanned.warnings), set[str]()
        for batch in (batch for batch in self if batch.kind.calls):
            warnings += [warning for each in batch.loaded.values() for warning in each.warnings]
            warnings += batch.kind.warnings(values_of(batch.loaded), self.project, self.options)
            files.update(batch.loaded, *(each.mentioned for each in batch.loaded.values()))
        return replace(self.batches[-1].packed.sources, warnings=tuple(warnings), packed_files=frozenset(files))

    @property
    def values(self) -> dict[Slot, str | int]:
        return {slot: value for batch in self for slot, value in batch.packed.values.items()}

    @property
    def streams(self) -> set[str]:
        """The files of the modules that hold assets."""
        modules = self.sources.modules
        return {modules[batch.packed.stream].file for batch in self if batch.packed.stream}

    def with_batch(
        self, kind: AssetKind[Any], loaded: Mapping[str, Loaded[Any]], in_use: Mapping[str, Any]
    ) -> "Assets":
        sources = self.batches[-1].packed.sources if self.batches else self.scanned
        packed = kind.pack(in_use, sources, self.project, self.options)
        return replace(self, batches=(*self.batches, Batch(kind, loaded, in_use, packed)))

    def only(self, files: Collection[str]) -> "Assets":
        """With no other asset in any stream. It is the same object if there was none."""
        first = next((at for at, batch in enumerate(self) if not all(f in files for f in batch.packed.shares)), None)
        if first is None:
            return self
        result = replace(self, batches=self.batches[:first])
        for batch in self.batches[first:]:
            in_use = {file: value for file, value in batch.in_use.items() if file in files or not batch.packed.stream}
            result = result.with_batch(batch.kind, batch.loaded, in_use)
        return result

    def folder(self, program: Program, *, on_disk: bool) -> GameFolder | None:
        folders = (batch.kind.folder(self.project, self.sources, program, on_disk=on_disk) for batch in self)
        return next(filter(None, folders), None)


def scan_game(project: Project) -> Sources:
    return scan(project, CALLS)


def values_of(loaded: Mapping[str, Loaded[Any]]) -> dict[str, Any]:
    return {file: each.value for file, each in loaded.items()}


def pack_assets(project: Project, options: Options, earlier: Assets | None = None) -> Assets:
    """`earlier` is from the same files. What other flags or another fit cannot have changed is taken from it."""
    assets = Assets(project, options, earlier.scanned if earlier else scan_game(project))
    is_alike = earlier and (earlier.project, earlier.options) == (project, replace(options, fit=earlier.options.fit))
    files = Files(project.root)
    for at, kind in enumerate(KINDS.values()):
        if earlier and (is_alike := is_alike and not kind.is_lossy):
            assets = replace(assets, batches=earlier.batches[: at + 1])
            continue
        requests: dict[str, Request] = {}
        for slot in kind.slots(assets.scanned):
            first = requests.get(slot.request.file, slot.request)
            requests[first.file] = replace(first, roles=tuple(sorted({*first.roles, slot.role})))
        loaded = {}
        for file in sorted(requests):
            progress.begin(f"reading {file}")
            loaded[file] = kind.load(requests[file], files, project.config, options.fit)
        progress.begin(f"packing {kind.heading.lower()}")
        assets = assets.with_batch(kind, loaded, values_of(loaded))
    return assets
