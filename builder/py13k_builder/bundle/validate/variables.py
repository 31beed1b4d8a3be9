"""Each read and write must reach the variable that it did in the source."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable

from py13k_builder.bundle.validate.resolve import Access, Act, Definition, Place, Resolved
from py13k_builder.bundle.validate.source import Imported, Root, Source
from py13k_builder.bundle.validate.survivors import Mismatch, Survivors
from py13k_compressor.python.program import provenance


class Variables:
    """`became` gives the result's variable for each of the source's, and `witness` a node that shows it."""

    def __init__(self, source: Source, results: Iterable[Resolved], survivors: Survivors) -> None:
        self.source = source
        self.survivors = survivors
        self.became: dict[Place, Place] = {}
        self.witness: dict[Place, ast.AST] = {}
        self.read: set[Place] = set()
        self.used: set[Place] = set()  # read by more than an import
        self.writes: dict[Place, list[ast.AST]] = defaultdict(list)
        self.parents: dict[ast.AST, ast.AST] = {}
        for result in results:
            self.parents |= result.parents
            for access in result.accesses:
                self.pair(access)

    def pair(self, access: Access) -> None:
        if access.act in (Act.WRITE, Act.UPDATE):
            self.writes[access.places[0]].append(access.node)
        written = provenance(access.node)
        if not written:
            return
        meant = self.meant_by(written, access)
        pairs = [(old, new) for old in meant for new in access.places if old.is_member == new.is_member]
        if meant and not pairs:
            raise Mismatch(written, f"`{meant[0].name}` would move between a class and its module")
        for old, new in pairs:
            if self.became.setdefault(old, new) != new:
                raise Mismatch(written, f"`{old.name}` would no longer be one variable")
            if old.home in self.source.unhoisted and old != new:
                raise Mismatch(written, f"`{old.name}` would lose its name, in a module that is not hoisted")
            self.witness.setdefault(old, written)
            if access.act in (Act.READ, Act.UPDATE):
                self.read.add(old)
                if not isinstance(written, ast.alias):
                    self.used.add(old)

    def meant_by(self, written: ast.AST, access: Access) -> tuple[Place, ...]:
        """An import that became `lives = hud_lives` is both a write and a read. A star is one for each of its names."""
        source = self.source
        if not isinstance(written, ast.alias):
            if written not in source.places:
                raise Mismatch(written, "this would become a variable")
            if (source.acts[written] is Act.READ) != (access.act is Act.READ):
                raise Mismatch(written, "a read and a write would be exchanged")
            return source.places[written]
        statement, name = source.parents[written], getattr(access.node, "starred", written.name)
        if access.act is not Act.READ:
            return source.places.get(written) or (Place(source.homes[written], name),)
        copied = source.member(str(statement.module), name) if isinstance(statement, ast.ImportFrom) else None
        copied = copied or source.copied_by(written)
        return (copied,) if isinstance(copied, Place) else ()

    def check(self) -> None:
        sharers: dict[Place, list[Place]] = defaultdict(list)
        for old, new in self.became.items():
            sharers[new].append(old)
        for new, olds in sharers.items():
            if len(olds) > 1 and not set.intersection(*map(self.meanings, olds)):
                names = " and ".join(sorted({f"`{old.name}`" for old in olds}))
                raise Mismatch(self.witness[olds[-1]], f"different variables, {names}, would become one")
            for old in olds:
                self.check_added_writes(old, new)
                if old in self.read and not self.is_copied_in_vain(old, new):
                    self.check_lost_writes(old, new)

    def is_copied_in_vain(self, old: Place, new: Place) -> bool:
        """Only imports read it, into variables that nothing reads. It starts as a builtin, so they cannot fail."""
        is_set = old.name in vars(builtins) and not all(map(provenance, self.writes.get(new, ())))
        return is_set and not any(old in self.source.behind(place) for place in self.used)

    def meanings(self, place: Place) -> set[Root]:
        """What it always holds, if it is set at all. Two variables that agree on this can be one."""
        match list(self.source.roots(place)):
            case []:
                return {*self.source.fallbacks(place)}
            case [Imported() as root]:
                return {root}
            case [Place() as root]:
                first, *others = (write for write in self.source.writes[root] if not isinstance(write, ast.alias))
                return {root} if not others and self.source.runs_once(first) else set()
        return set()

    def check_added_writes(self, old: Place, new: Place) -> None:
        added = [write for write in self.writes.get(new, ()) if not provenance(write)]
        is_borrowed = any(isinstance(self.parents[write], ast.Delete) for write in added)
        for write in added:
            match self.parents[write]:
                case ast.Assign(_, ast.Name(name)) if name == old.name and hasattr(builtins, name):
                    continue  # a global that starts as the builtin
                case ast.Assign() if old.name in ("__doc__", "__package__"):
                    continue  # which Python sets for the source
                case ast.Import() if self.imported_by(write) in self.meanings(old):
                    continue
                case parent if is_borrowed and (
                    isinstance(write, Definition | ast.alias) or isinstance(parent, ast.Delete)
                ):
                    continue  # something takes the name for a moment, and gives it back
            raise Mismatch(self.witness[old], f"`{old.name}` would be set where the source does not set it")

    def check_lost_writes(self, old: Place, new: Place) -> None:
        kept = self.writes.get(new, [])
        imports = {self.imported_by(write) for write in kept if isinstance(write, ast.alias)}
        for write in self.survivors.live_writes(old):
            copied = self.source.copied_by(write)
            if write in self.survivors or copied in imports:
                continue
            if not (isinstance(copied, Place) and self.meanings(old)):
                raise Mismatch(write, f"this would no longer set `{old.name}`, which is still read")
        if not any(map(provenance, kept)):
            for write in () if imports else self.survivors.value_writes(old):
                raise Mismatch(write, f"nothing would set `{old.name}`, which is still read")
            if not self.source.roots(old) and old.name in vars(builtins) and new.name != old.name and not kept:
                raise Mismatch(self.witness[old], f"the builtin `{old.name}` would be lost")

    def imported_by(self, alias: ast.AST) -> Imported | None:
        if not isinstance(alias, ast.alias):
            return None
        statement = self.parents[alias]
        if isinstance(statement, ast.ImportFrom):
            return Imported(str(statement.module), alias.name)
        return Imported(alias.name if alias.asname else alias.name.partition(".")[0])
