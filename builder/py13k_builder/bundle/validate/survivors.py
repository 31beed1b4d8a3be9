"""What is left of the source in a build's result."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import accumulate

from py13k_builder.bundle.validate.resolve import Comprehension, Definition, Place
from py13k_builder.bundle.validate.source import Source


class Mismatch(Exception):
    """`node` is in the source."""

    def __init__(self, node: ast.AST, cause: str) -> None:
        super().__init__(cause)
        self.node = node


class Survivors:
    """`reads` has the source's nodes that are still names, and `stubs` the definitions that left only theirs."""

    def __init__(self, source: Source, twins: Mapping[ast.AST, ast.AST]) -> None:
        """`twins` gives, for each node of the result, the source's node that it came from."""
        self.source = source
        self.nodes = set(twins.values())
        self.reads = {old for new, old in twins.items() if isinstance(new, ast.Name)}
        self.stubs = {old for new, old in twins.items() if getattr(new, "is_stub", False)}
        self.is_unreachable = cache(self.find_unreachable)
        self.acting = self.find_acting()
        self.live_writes = cache(self.find_live_writes)
        self.modules = self.live_modules()

    def __contains__(self, node: ast.AST) -> bool:
        return node in self.nodes

    def live_modules(self) -> set[str]:
        """Those that left something, and those that they import from code that could run."""
        source = self.source
        imports: dict[str, set[str]] = defaultdict(set)
        for node, statement in source.parents.items():
            if isinstance(node, ast.alias) and not self.is_unreachable(node):
                path = f"{statement.module}.{node.name}" if isinstance(statement, ast.ImportFrom) else node.name
                imports[source.homes[node]].update(accumulate(path.split("."), "{}.{}".format))
        found = list({"__main__", *(source.homes[node] for node in self.nodes if node in source.homes)})
        for module in found:
            found += imports[module].difference(found)
        return set(found)

    def is_dead(self, node: ast.AST) -> bool:
        return self.source.homes[node] not in self.modules or self.is_unreachable(node)

    def find_unreachable(self, node: ast.AST) -> bool:
        """Whether a node went because it could never run: with its definition, its branch or its annotation."""
        parent = self.source.parents.get(node)
        match parent:
            case None:
                return False
            case _ if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
                return True
            case ast.IfExp() | ast.BoolOp() | ast.Assert() if node not in self:
                return True
            case ast.If() | ast.While() if parent not in self and isinstance(node, ast.stmt):
                if self.acting.isdisjoint(parent.body if node in parent.body else parent.orelse):
                    return True
            case _ if isinstance(parent, Definition | ast.Lambda | Comprehension) and parent not in self:
                return True
            case _ if parent in self.stubs:
                return True
        return self.is_unreachable(parent)

    def find_acting(self) -> set[ast.AST]:
        """The statements and calls that are left, and all that stood around them."""
        found: set[ast.AST] = set()
        for node in self.nodes:
            outer: ast.AST | None = node if isinstance(node, ast.stmt | ast.Call) else None
            while outer and outer not in found:
                found.add(outer)
                outer = self.source.parents.get(outer)
        return found

    def find_live_writes(self, place: Place) -> list[ast.AST]:
        return [write for write in self.source.writes.get(place, ()) if write in self or not self.is_dead(write)]

    def value_writes(self, place: Place) -> list[ast.AST]:
        """The writes that give a variable its values, here or before an import copies them."""
        writes = [write for each in self.source.behind(place, self.live_writes) for write in self.live_writes(each)]
        return [write for write in writes if not isinstance(self.source.copied_by(write), Place)]
