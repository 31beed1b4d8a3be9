"""Decide of each file whether it ships, is left out, or is a question for the developer."""

import posixpath
from dataclasses import dataclass
from functools import cached_property

from py13k_builder.assets.files.claims import Claim, Claims
from py13k_builder.assets.files.credentials import MOST_SEARCHED, holds_a_credential, is_named_like_a_credential
from py13k_builder.assets.files.default_excludes import (
    is_editors_source,
    is_named_like_a_save,
    is_not_media,
    is_project_metadata,
)
from py13k_builder.assets.files.ignored import Git
from py13k_builder.assets.files.included import Included
from py13k_builder.assets.files.paths.patterns import DATA, WILDCARD
from py13k_builder.assets.files.paths.sinks import Action
from py13k_builder.assets.files.questions import Question
from py13k_builder.assets.left_out import LeftOut
from py13k_builder.project.listing import DEVELOPERS_FOLDERS
from py13k_builder.project.project import Project
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.program import Program
from py13k_compressor.text import caseless

Verdict = LeftOut | Question | None
"""None for a file that ships."""


@dataclass
class Selection:
    project: Project
    sources: Sources
    program: Program
    claims: Claims
    included: Included
    git: Git
    ignored: set[str]

    def verdict(self, name: str) -> Verdict:
        reads = self.claims.reads(name)
        asking = [claim for claim in reads if self.asks_for(claim, name)]
        if self.included.names(name) and (self.included.is_all or name not in self.packed or asking):
            return None
        if self.included.names(name):
            return LeftOut.DEVELOPERS
        is_covered = self.included.covers(name) or self.is_run(name)
        if not is_covered and self.included.is_all:
            exact = [claim for claim in asking if claim.is_exact and not self.writers(name)]
            return self.question(name, exact[0], "`include` leaves it out") if exact else LeftOut.NOT_INCLUDED
        if not is_covered and not asking and name not in self.spelt_out:
            return LeftOut.DEVELOPERS if reads else LeftOut.WRITTEN if self.writers(name) else LeftOut.UNREACHED

        pointing = [claim for claim in asking if self.points_at(claim, name)]
        if is_named_like_a_credential(name) or holds_a_credential(self.head(name)):
            return self.question(name, pointing[0], "it looks like a credential") if pointing else LeftOut.CREDENTIAL
        if self.writers(name) and (name in self.ignored or not is_covered):
            return self.saved(name, pointing or [claim for claim in asking if claim.use.action is Action.READ])
        if name not in self.ignored or (
            is_covered and (pointing or self.included.chooses_ignored(name, self.ignored, self.claims.names))
        ):
            return None
        if is_editors_source(name.lower()) and not any(claim.is_exact or claim.has_ending for claim in pointing):
            return LeftOut.IGNORED
        is_in_named_folder = any(map(self.sources.mentions.names, name.split("/")[:-1]))
        doubts = asking if is_covered or is_in_named_folder else pointing
        return self.question(name, doubts[0], "git ignores it") if doubts else LeftOut.IGNORED

    def is_run(self, name: str) -> bool:
        return self.sources.by_path and name.endswith((".py", ".pyw")) and self.sources.mentions.names(name)

    def head(self, name: str) -> bytes:
        """Nothing, if it cannot be read: that is told if it is to ship."""
        try:
            with (self.project.root / name).open("rb") as file:
                return file.read(MOST_SEARCHED)
        except OSError:
            return b""

    @cached_property
    def spelt_out(self) -> set[str]:
        """A net for paths that reach a file in a way that was not seen."""
        found = self.claims.spelt_out() if self.claims.places.claims else ()
        return {name for name in found if self.claims.open_ended or not self.is_for_developers(name)} - self.packed

    @cached_property
    def packed(self) -> set[str]:
        """What `mesh()`, `program()` and `shader()` load is in the zip in another form."""
        return {name for file in self.sources.packed_files for name in self.claims.spellings.get(caseless(file), ())}

    @cached_property
    def code_folders(self) -> set[str]:
        return {module.file.partition("/")[0] for module in self.sources.modules.values()}

    def is_for_developers(self, name: str) -> bool:
        is_script = name.endswith((".py", ".pyw")) and not self.sources.by_path
        return is_script or name in self.packed or is_project_metadata(name.lower()) or is_editors_source(name.lower())

    def asks_for(self, claim: Claim, name: str) -> bool:
        """Whether a claim says enough to bring in this kind of file."""
        if claim.through:
            is_sure = DATA in claim.use.pattern and claim.use.action is not Action.LOAD
            return is_sure or not is_editors_source(name.lower())
        *folders, base = name.split("/")
        spelt = set(caseless(claim.pattern).split("/"))
        if any(part.startswith(".") and caseless(part) not in spelt for part in folders):
            return False
        if base.startswith(".") and not posixpath.basename(claim.pattern).startswith("."):
            return False
        top = folders[0] if folders else ""
        is_apart = top in DEVELOPERS_FOLDERS and top not in self.code_folders and top not in spelt
        if is_apart and not self.sources.mentions.names(top):
            return False
        is_listed = claim.use.action is Action.LIST and bool(folders) and claim.is_anchored
        return claim.is_exact or claim.has_ending or is_listed or not self.is_for_developers(name)

    def points_at(self, claim: Claim, name: str) -> bool:
        """Whether there is a sign that the game means this file, beyond that it could open nearly any."""
        if claim.is_anchored or name in self.spelt_out:
            return True
        if not claim.has_ending:
            return self.is_run(name)
        is_listed = claim.use.action is Action.LIST and not WILDCARD.search(posixpath.dirname(claim.pattern))
        return is_listed or self.sources.mentions.names(name) or self.are_all_ignored(claim.pattern)

    def are_all_ignored(self, pattern: str) -> bool:
        return self.ignored.issuperset(self.claims.matching(pattern))

    def writers(self, name: str) -> list[Claim]:
        """A write to any name in a folder says nothing of the files there that the game reads by name, or as media."""
        reads = self.claims.reads(name)
        is_named = any(claim.is_exact or claim.use.action is Action.LOAD for claim in reads)
        is_named |= name.endswith((".py", ".pyi", "py.typed"))  # part of a package, and no save
        writes = [claim for claim in self.claims.on[name] if claim.use.action is Action.WRITE]
        found = [each for each in writes if each.is_anchored and (each.is_exact or each.has_ending or not is_named)]
        read = {claim.pattern for claim in reads if claim.has_ending and not is_named}
        found += [claim for claim in writes if claim.pattern in read]
        is_media = any(claim.use.action is Action.LOAD for claim in reads) and not is_not_media(name.lower())
        return found or (self.claims.blind_writes if is_named_like_a_save(name) and not is_media else [])

    def saved(self, name: str, reads: list[Claim]) -> Verdict:
        """A file that the game reads and writes is the developer's own save, or what every player should start with."""
        guards = (Action.PROBE, Action.LIST) if is_named_like_a_save(name) else (Action.PROBE,)
        copes = any(claim.use.may_fail or claim.use.action in guards for claim in reads)
        copes |= any(claim.use.creates for claim in self.writers(name))
        if not reads or (name in self.ignored and (copes or not any(claim.is_anchored for claim in reads))):
            return LeftOut.WRITTEN
        if not copes and name in self.committed:
            return None
        place = self.program.origin(self.writers(name)[0].use.node)
        return self.question(name, reads[0], f"it may be your own save, since {place} writes it")

    @cached_property
    def committed(self) -> set[str]:
        return self.git.committed([name for name in self.claims.names if self.writers(name)])

    def question(self, name: str, claim: Claim, doubt: str) -> Question:
        verb = "lists" if claim.use.action is Action.LIST else "reads" if claim.is_exact else "could read"
        reason = f"{claim.through} names" if claim.through else f"{self.program.origin(claim.use.node)} {verb}"
        return Question(name, f"{reason} this file, but {doubt}", "credential" in doubt)
