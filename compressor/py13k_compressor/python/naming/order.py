"""The orders in which a program's definitions may stand."""

import ast
import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from py13k_compressor.python.analysis.effects import Effects
from py13k_compressor.python.analysis.libraries import BLIND_DECORATORS, PLAIN_BASES, RECORD_BASES
from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.analysis.scopes import Definition, Function, Variable
from py13k_compressor.python.naming.names import BUILTINS
from py13k_compressor.python.program import run_at_once

TIMELESS = BLIND_DECORATORS | PLAIN_BASES | RECORD_BASES
HOLDERS = ast.Assign | ast.AnnAssign | ast.Tuple | ast.List | ast.arguments


@dataclass(frozen=True)
class Block:
    """The top level, or a class's body. Each statement has a key, and must follow those that `needs` lists by place."""

    key: str
    statements: list[ast.stmt]
    keys: list[str]
    needs: list[set[int]]

    def arranged(self, wanted: Sequence[str]) -> list[int]:
        """The places in the wanted order, as far as the needs allow. One not listed stays behind its neighbour."""
        ranks = {key: rank for rank, key in enumerate(wanted)}
        priorities, rank = [], -1
        for place, key in enumerate(self.keys):
            rank = ranks.get(key, rank)
            priorities.append((rank, place))
        missing = [len(needs) for needs in self.needs]
        followers: list[list[int]] = [[] for _ in self.keys]
        for place, needs in enumerate(self.needs):
            for need in needs:
                followers[need].append(place)
        ready = sorted(priority for priority, count in zip(priorities, missing, strict=True) if not count)
        order = []
        while ready:
            order.append(heapq.heappop(ready)[1])
            for follower in followers[order[-1]]:
                missing[follower] -= 1
                if not missing[follower]:
                    heapq.heappush(ready, priorities[follower])
        return order


def movable_blocks(safety: MangleSafety) -> list[Block]:
    """A definition may go anywhere before the next statement that does something, and after what it is built from."""
    index = safety.index
    if safety.keeps_everything:
        return []
    finder = Finder(safety)
    found = [finder.block(index.program.tree.body, "")]
    for definition in () if safety.escapes.reflects else index.program.tree.body:
        if isinstance(definition, ast.ClassDef) and definition not in safety.classes.open:
            found.append(finder.block(definition.body, definition.name))
    return [replace(block, key=key) for block, key in zip(found, numbered([each.key for each in found]), strict=True)]


class Finder:
    def __init__(self, safety: MangleSafety) -> None:
        self.index = safety.index
        self.effects = Effects(safety.index, safety.classes)

    def block(self, body: list[ast.stmt], owner: str) -> Block:
        setters: dict[Variable, set[int]] = defaultdict(set)
        needs: list[set[int]] = []
        recent: set[int] = set()  # the last statement that does something, and the definitions since
        ceiling: set[int] = set()  # nothing comes between imports, or goes above a docstring or a class's fields
        for place, statement in enumerate(body):
            named = {
                node: self.index.variables[node] for node in run_at_once(statement) if node in self.index.variables
            }
            if self.can_move(statement, list(named.values()), in_class=bool(owner)):
                needs.append(ceiling.union(*(setters[variable] for variable in named.values())))
                recent.add(place)
            else:
                needs.append(recent)
                recent = {place}
                if owner or not place or isinstance(statement, ast.Import | ast.ImportFrom):
                    ceiling = {place}
            for node, variable in named.items():
                if any(binding.node is node for binding in variable.bindings):
                    setters[variable].add(place)
        return Block(owner, body, numbered([self.key(statement) for statement in body]), needs)

    def can_move(self, statement: ast.stmt, variables: list[Variable], *, in_class: bool) -> bool:
        """What it reads must be the same wherever it stands, so: set once, and not taken apart, as `lives[0]` is."""
        if not isinstance(statement, Function if in_class else Definition | ast.Assign):
            return False
        is_settled = all(
            len(variable.bindings) <= 1 and all(b.runs_once or b.scope.is_class for b in variable.bindings)
            for variable in variables
        )
        if is_settled and self.is_read_early(statement):
            return False
        return is_settled and all(map(self.is_timeless, run_at_once(statement))) and self.effects.is_inert(statement)

    def is_read_early(self, statement: ast.stmt) -> bool:
        """Such a read fails, and must go on failing."""
        for node in getattr(statement, "targets", [statement]):
            mentions = self.index.variables[node].mentions if node in self.index.variables else []
            if not all(self.effects.is_set(m.node) for m in mentions if isinstance(m.node, ast.Name) and not m.binds):
                return True
        return False

    def is_timeless(self, node: ast.AST) -> bool:
        """`os.environ["HOME"]` and `abspath(".")` do nothing, but what they give depends on what has run."""
        if isinstance(node, ast.ClassDef):  # a dataclass copies its bases' defaults
            return not (node.decorator_list and node.bases)
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
            return True
        path = self.index.library(node.func if isinstance(node, ast.Call) else node)
        is_looked_into = isinstance(self.index.parents[node], ast.Attribute)
        if isinstance(node, ast.Name) and self.index.variables[node].bindings:
            return bool(path or self.index.definitions(node)) or isinstance(self.index.parents[node], HOLDERS)
        return (is_looked_into and bool(path)) or path in TIMELESS or (isinstance(node, ast.Name) and path in BUILTINS)

    def key(self, statement: ast.stmt) -> str:
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                return "".join(name.split())
        return "-"


def numbered(keys: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    result = []
    for key in keys:
        seen[key] += 1
        result.append(key if seen[key] == 1 else f"{key}#{seen[key]}")
    return result
