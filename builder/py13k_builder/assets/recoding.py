"""Take the data files that ship through the kinds that know a smaller form of them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from py13k_builder.assets.data_kind import DataKind, Decoder, Recoded
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.kind import Loaded
from py13k_builder.assets.packing import Assets, values_of
from py13k_builder.project import progress
from py13k_builder.project.files import Files
from py13k_builder.scan.slots import Request
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import Program

NOTEWORTHY = 200  # bytes


@dataclass(frozen=True)
class Recoding:
    """`assets` has a batch for each kind of file too. `files` is as they ship, less those that `decoder` makes."""

    assets: Assets
    files: Mapping[str, bytes] = field(default_factory=dict)
    decoder: Decoder | None = None
    warnings: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()

    @property
    def kinds(self) -> dict[str, str]:
        """The name of the kind that has claimed each file."""
        return {file: batch.kind.name for batch in self.assets if not batch.kind.calls for file in batch.in_use}

    def including(self, at: int, loaded: Mapping[str, Loaded[Any]], recoded: Recoded[Any]) -> "Recoding":
        """With the result of the kind whose batch is at that place."""
        batches, made = list(self.assets), recoded.decoder.shares if recoded.decoder else ()
        batches[at] = replace(batches[at], loaded=loaded, in_use=recoded.assets)
        return Recoding(
            replace(self.assets, batches=tuple(batches)),
            {name: recoded.files.get(name, content) for name, content in self.files.items() if name not in made},
            self.decoder or recoded.decoder,
            self.warnings + recoded.warnings,
            self.notes + recoded.notes,
        )


def recodings(assets: Assets, folder: GameFolder, program: Program) -> list[Recoding]:
    """One, or two if a decoder may not pay for itself."""
    project, options, reader = assets.project, assets.options, Files(assets.project.root)
    found, taken = [Recoding(assets, folder.files)], set[str]()
    for at, kind in enumerate(batch.kind for batch in assets):
        if isinstance(kind, DataKind):
            names = [name for name in kind.claims(folder, project.config, options.fit or {}) if name not in taken]
            taken.update(names)
            progress.begin(f"packing {kind.heading.lower()}")
            loaded = {n: kind.load(Request(n, Origin(n), ""), reader, project.config, options.fit) for n in names}
            recoded = kind.recode(values_of(loaded), folder, program, project, options) if loaded else Recoded()
            warnings = [warning for each in loaded.values() for warning in each.warnings]
            warnings += [*recoded.warnings, *kind.idle_settings(folder, project.config)]
            notes = (*recoded.notes, *held_back(kind, folder, taken), *kind.folder_notes(folder))
            ways = [replace(way, warnings=tuple(warnings), notes=notes) for way in (recoded, recoded.rival) if way]
            found = [each.including(at, loaded, way) for each in found for way in ways]
    return found


def held_back(kind: DataKind[Any], folder: GameFolder, taken: Collection[str]) -> Iterator[Problem]:
    """Which line keeps the files as they are, if it does so only because its path could not be followed."""
    doubts: Counter[Origin] = Counter()
    for name in (name for name in kind.files_in(folder) if kind.shrinks_unasked and name not in taken):
        onlookers = folder.onlookers(name)
        if not any(each.is_sure for each in onlookers) and len(folder.files[name]) > NOTEWORTHY:
            doubts.update(sorted({each.origin for each in onlookers if each.origin}))
    for origin, count in doubts.most_common(1):
        which = f"{count:,} {kind.heading.lower()} ship as they are" if count > 1 else f"one {kind.name} ships as it is"
        advice = f"So {which}, which packs larger. If it takes a path, spell out its folder or its ending."
        yield Problem(origin, "this could read the bytes of nearly any file", advice)
