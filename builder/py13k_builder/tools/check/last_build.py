"""Remember what each part cost, to show what has changed since."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass

from py13k_builder.bundle.result import Cost
from py13k_builder.project.cache import Cache
from py13k_builder.project.project import Project

RECORD_FORMAT = 1


@dataclass(frozen=True)
class Record:
    """`parts` has the packed bytes by kind and name. `flags` are those, other than --fast, that change sizes."""

    parts: Mapping[tuple[str, str], int]
    flags: str

    @property
    def size(self) -> int:
        return sum(self.parts.values())


def record_of(project: Project, parts: tuple[Cost, ...]) -> Record:
    flags = ["--safe"] if project.safe else []
    if project.packer != "auto":
        flags.append(f"--packer {project.packer}")
    return Record({(part.kind, part.name): part.packed_bytes for part in parts}, " ".join(flags))


def changes(before: Record, after: Record) -> dict[tuple[str, str], int]:
    """Of the parts that differ, those that came or went among them. They add up to the change in the zip."""
    keys = dict.fromkeys([*after.parts, *before.parts])
    return {key: change for key in keys if (change := after.parts.get(key, 0) - before.parts.get(key, 0))}


def key_of(project: Project, fast: bool) -> str:
    """Each entry has its own record, and so have its --fast builds, whose sizes say little about full ones."""
    return f"last build {project.entry.file.relative_to(project.root).as_posix()} {project.entry.function} {fast}"


def recall(project: Project, kinds: Container[str], *, fast: bool) -> Record | None:
    try:
        stored = json.loads(Cache(project.root).get(key_of(project, fast)) or b"")
        parts = {(kind, str(name)): int(size) for kind, name, size in stored["parts"]}
        is_known = stored["format"] == RECORD_FORMAT and all(kind in kinds for kind, _ in parts)
        return Record(parts, str(stored["flags"])) if is_known else None
    except (ValueError, TypeError, KeyError):
        return None


def remember(project: Project, record: Record, *, fast: bool) -> None:
    parts = [[kind, name, size] for (kind, name), size in record.parts.items()]
    stored = {"format": RECORD_FORMAT, "flags": record.flags, "parts": parts}
    Cache(project.root).put(key_of(project, fast), json.dumps(stored).encode())
