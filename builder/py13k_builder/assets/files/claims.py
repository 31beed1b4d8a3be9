"""Match the paths that a game could use against the files that its project has."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from py13k_builder.assets.files.default_excludes import is_not_media
from py13k_builder.assets.files.paths.patterns import (
    ANY,
    DATA,
    ELSEWHERE,
    NUMBER,
    SPANNING,
    WILDCARD,
    is_literal,
    normal,
    regex,
    slashed,
)
from py13k_builder.assets.files.paths.sinks import Action
from py13k_builder.assets.files.paths.uses import Use, Uses, absolute
from py13k_builder.assets.files.references import References
from py13k_builder.project.project import Project
from py13k_builder.project.stages import observe
from py13k_compressor.text import caseless

READS = (Action.READ, Action.LOAD, Action.LIST)
MOST_SEARCHED = 10_000
NEEDS_FILE = (Action.READ, Action.LOAD, Action.PROBE, Action.LIST, Action.RUN)
TEMPLATE = re.compile(r"(?<![\w-])[\w-]*(?:%\(\w+\)s|\$\{[\w:]+\})[\w-]*\.\w+")  # as configparser fills in
ENDING = re.compile(r"\.\w+$")


@dataclass(frozen=True)
class Claim:
    """A use, with its path from the project's folder. `through` is the file that names this one, if one does."""

    use: Use
    pattern: str
    through: str = ""

    @property
    def is_exact(self) -> bool:
        return is_literal(self.pattern)

    @property
    def has_ending(self) -> bool:
        return bool(ENDING.search(self.pattern))

    @property
    def is_anchored(self) -> bool:
        """Whether the code says more of the path than its ending."""
        stem = ENDING.sub("", self.pattern)
        return self.is_exact or (stem == NUMBER and self.has_ending) or bool(WILDCARD.sub("", stem).strip("/._- "))

    @property
    def is_from_data(self) -> bool:
        return self.pattern.endswith(DATA) and self.pattern[-2:-1] in ("", "/")


class Places:
    """Where a game's paths lead, given each folder that it may change to."""

    def __init__(self, project: Project, uses: Uses) -> None:
        self.uses, self.root = uses, normal(absolute(project.root)).rstrip("/")
        self.current = {absolute(project.start)}
        entered = [use.pattern for use in uses.all if use.action is Action.ENTER]
        for _ in range(2 if len(entered) < 8 else 1):
            self.current |= {normal(path) for pattern in entered for path in self.absolute(pattern)}

    def absolute(self, pattern: str) -> list[str]:
        pattern = slashed(pattern)
        if SPANNING.match(pattern):
            return [pattern]
        pattern = re.sub(r"^(?=[A-Za-z]:/)", "/", pattern)
        return [posixpath.join(folder, pattern) for folder in sorted(self.current)]

    def inside(self, path: str) -> str | None:
        path = normal(path)
        if f"{path}/".startswith(f"{self.root}/"):
            return path[len(self.root) + 1 :]
        wildcard = SPANNING.search(path)
        return path[wildcard.start() :] if wildcard and self.root.startswith(path[: wildcard.start()]) else None

    @cached_property
    def claims(self) -> list[Claim]:
        found = ((use, self.inside(path)) for use in self.uses.all for path in self.absolute(use.pattern))
        return [Claim(use, pattern) for use, pattern in found if pattern is not None]

    @property
    def needs_folder(self) -> bool:
        """Whether any path depends on where the game is."""
        return any(not slashed(use.pattern).startswith("/") for use in self.uses.all) or bool(self.claims)

    def folders(self) -> Iterator[str]:
        """The patterns of the folders that paths lead to or through, as `a` in `a/../b`."""
        for path in {path for use in self.uses.all for path in self.absolute(use.pattern) if ELSEWHERE not in path}:
            ends = [found.start() for found in re.finditer("/", path + "/")]
            yield from filter(None, (self.inside(path[:end]) for end in ends if end))

    def beyond(self) -> Iterator[tuple[Use, str]]:
        """Reads, by a relative path, of what lies outside the project. Each has a folder that holds both."""
        for use in self.uses.all:
            if use.action in READS and ".." in slashed(use.pattern).split("/"):
                paths = [normal(path) for path in self.absolute(use.pattern)]
                if all(self.inside(path) is None for path in paths):
                    for path in paths:
                        if not f"{self.root}/".startswith(fixed_part(path)) and is_there(path, use.action):
                            yield use, posixpath.commonpath([self.root, fixed_part(path)])

    def from_above(self) -> Iterator[tuple[Use, str]]:
        """Reads that work only if the game is started in the folder above the project, with that folder.

        A path may be no more than a guess, and that folder may hold anything. So a game that finds some file only from
        its own folder is taken to start there.
        """
        above = posixpath.dirname(self.root)
        relative = [c for c in self.claims if not c.use.pattern.startswith("/") and fixed_part(c.pattern)]
        made = {c.pattern.partition("/")[0] for c in relative if c.use.action is Action.WRITE}
        reads = [c for c in relative if c.use.action in READS and c.pattern.partition("/")[0] not in made]

        def is_only_in(folder: str, other: str, claim: Claim) -> bool:
            is_elsewhere = exists(f"{other}/{fixed_part(claim.pattern)}")
            return not is_elsewhere and is_there(f"{folder}/{claim.pattern}", claim.use.action)

        found = [claim for claim in reads if len(self.current) == 1 and is_only_in(above, self.root, claim)]
        if found and not any(is_only_in(self.root, above, claim) for claim in reads):
            yield from ((claim.use, above) for claim in found)


def fixed_part(pattern: str) -> str:
    """`art/ships/*.png` => `art/ships/`."""
    return re.sub(f"[^/]*{WILDCARD.pattern}.*", "", pattern)


def native(path: str) -> str:
    return re.sub(r"^/(?=[A-Za-z]:/)", "", path)


def exists(path: str) -> bool:
    return observe(os.path.exists, native(path))


def is_there(pattern: str, action: Action) -> bool:
    return observe(has_match, native(pattern), action is Action.LIST)


def has_match(pattern: str, folders_count: bool) -> bool:
    """A folder that is too large to search is taken to have one."""
    if is_literal(pattern):
        return os.path.exists(pattern) if folders_count else os.path.isfile(pattern)
    matches, seen = regex(pattern).fullmatch, 0
    for folder, folders, files in os.walk(fixed_part(pattern)):
        names = files + folders if folders_count else files
        seen += len(files) + len(folders)
        if seen > MOST_SEARCHED or any(matches(caseless(posixpath.join(slashed(folder), name))) for name in names):
            return True
    return False


class Claims:
    """For each file, the uses that could reach it."""

    def __init__(self, places: Places, names: Collection[str]) -> None:
        self.places, self.names = places, names
        self.spellings: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.spellings[caseless(name)].append(name)
        self.on: dict[str, list[Claim]] = defaultdict(list)
        matches: dict[str, list[str]] = {}
        for claim in {
            (c.pattern, c.use.action, c.use.may_fail, c.use.creates): c for c in reversed(places.claims)
        }.values():
            if not claim.is_from_data:
                if claim.pattern not in matches:
                    matches[claim.pattern] = self.matching(claim.pattern)
                for name in matches[claim.pattern]:
                    self.add(name, claim)

    def add(self, name: str, claim: Claim) -> None:
        if claim.is_exact or claim.has_ending or claim.use.action is not Action.LOAD or not is_not_media(name.lower()):
            self.on[name].append(claim)

    def matching(self, pattern: str) -> list[str]:
        if is_literal(pattern):
            found = self.spellings.get(caseless(pattern), [])
            return [pattern] if pattern in found else found
        matches = regex(pattern).fullmatch
        return [name for spelling, names in self.spellings.items() if matches(spelling) for name in names]

    def reads(self, name: str) -> list[Claim]:
        """A file that the game removes by name, and never writes, is expected to be there."""
        is_written = any(claim.use.action is Action.WRITE for claim in self.on[name])
        removals = [c for c in self.on[name] if c.use.action is Action.REMOVE and c.is_exact and not is_written]
        return [claim for claim in self.on[name] if claim.use.action in NEEDS_FILE] + removals

    @cached_property
    def open_ended(self) -> list[Claim]:
        """The reads whose file's name could come from anywhere. Those known to take it from data come first."""
        reads = [c for c in self.places.claims if c.use.action in NEEDS_FILE and SPANNING.match(c.pattern[-1:])]
        return sorted(reads, key=lambda claim: (not claim.is_from_data, claim.use.action is not Action.READ))

    @cached_property
    def references(self) -> References:
        return References(self.names)

    def follow(self, name: str, content: bytes) -> list[str]:
        """Note the files that one which ships names, and give them."""
        if not (is_not_media(name.lower()) or b"\0" not in content[:64] or self.is_parsed(name)):
            return []
        found: dict[str, Claim] = {}
        if self.open_ended:
            found |= dict.fromkeys(self.references.within(content), self.open_ended[0])
            for template in (
                set(TEMPLATE.findall(content.decode("latin-1"))) if re.search(rb"%\(|\$\{", content) else ()
            ):
                pattern = re.sub(r"%\(\w+\)s|\$\{.*\}", ANY, template)
                found |= dict.fromkeys(self.matching(f"{ANY}/{pattern}"), self.open_ended[0])
        if self.by_stem and self.is_parsed(name):
            for word in sorted(self.by_stem.keys() & re.findall(r"[\w-]+", caseless(content.decode(errors="replace")))):
                found |= self.by_stem[word]
        found.pop(name, None)
        for each, claim in found.items():
            self.on[each].append(Claim(claim.use, each, name))
        return sorted(found)

    @cached_property
    def by_stem(self) -> dict[str, dict[str, Claim]]:
        """The files whose name, but for its ending, the game may take from data."""
        found: dict[str, dict[str, Claim]] = defaultdict(dict)
        for name in self.names:
            for claim in self.reads(name):
                if claim.has_ending and ENDING.sub("", claim.pattern).endswith(DATA):
                    found[caseless(ENDING.sub("", posixpath.basename(name)))][name] = claim
        return found

    @cached_property
    def blind_writes(self) -> list[Claim]:
        """The writes that could go to any file at all."""
        return [c for c in self.places.claims if c.use.action is Action.WRITE and SPANNING.fullmatch(c.pattern)]

    def is_parsed(self, name: str) -> bool:
        return any(claim.use.action in (Action.READ, Action.RUN) for claim in self.on[name])

    def spelt_out(self) -> Iterator[str]:
        """The files that the code names in texts which no known use accounts for."""
        used = {caseless(slashed(use.pattern)) for use in self.places.uses.all}
        endings = {pattern[at:] for pattern in used for at in range(len(pattern))}
        for text in self.places.uses.texts:
            if ENDING.search(text) and caseless(slashed(text)) not in endings:
                path = re.sub(r"^(\.\./)*/?", "", normal(text))
                if is_literal(path):
                    yield from self.by_tail.get(caseless(path), ())
                elif Claim(self.places.uses.all[0], path).is_anchored:
                    yield from self.matching(f"{ANY}/{path}")

    @cached_property
    def by_tail(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for spelling, names in self.spellings.items():
            for at in range(len(parts := spelling.split("/"))):
                found["/".join(parts[at:])] += names
        return found
