"""How the program's classes descend from each other, and which of them a library could look into."""

import ast
import builtins

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import BLIND_DECORATORS, PLAIN_BASES
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.program import walk

UNKNOWN = "?"
TYPE_TESTS = ("isinstance", "issubclass", "super")


def decorator_path(decorator: ast.expr, index: Index) -> str:
    match decorator:
        case ast.Attribute(ast.Name() as owner, "setter" | "getter" | "deleter") if is_property(owner, index):
            return "property"
    return index.library(decorator.func if isinstance(decorator, ast.Call) else decorator)


def is_property(name: ast.Name, index: Index) -> bool:
    """Whether a name is first a method under `@property`, and after that only its setter and the like."""
    first, *others = [binding.node for binding in index.variables[name].bindings] or [name]
    is_made = isinstance(first, ast.FunctionDef) and [index.library(each) for each in first.decorator_list] == [
        "property"
    ]
    return is_made and all(isinstance(each, ast.FunctionDef) for each in others)


def is_watched(node: Definition, index: Index) -> bool:
    return any(decorator_path(decorator, index) not in BLIND_DECORATORS for decorator in node.decorator_list)


def is_exception(base: str) -> bool:
    builtin = getattr(builtins, base, None)
    return isinstance(builtin, type) and issubclass(builtin, BaseException)


class Classes:
    """`lineage` gives a class and its ancestors in the program, and `foreign` all the other bases that they have.

    In an `open` class, any name may matter to a library: Enum makes members of them, and `cmd.Cmd` looks for `do_*`.
    """

    def __init__(self, index: Index) -> None:
        self.index = index
        self.all = index.all(ast.ClassDef)
        self.lineage: dict[ast.ClassDef, list[ast.ClassDef]] = {}
        self.foreign: dict[ast.ClassDef, set[str]] = {}
        written = {node for each in self.all for decorator in each.decorator_list for node in walk(decorator)}
        uses = [node for word in ("dataclass", "total_ordering") for node in index.words.get(word, ())]
        self.decorates_by_call = any(isinstance(node, ast.expr) and node not in written for node in uses)
        for node in self.all:
            self.trace(node)
        self.open = {ancestor for node in self.all if self.is_looked_into(node) for ancestor in self.lineage[node]}
        if any(map(self.may_be_own, (base for node in self.all for base in node.bases))) or self.are_made_by_call():
            self.open.update(
                ancestor for node in self.all if self.is_handed_out(node) for ancestor in self.lineage[node]
            )

    def may_be_own(self, base: ast.expr) -> bool:
        """Whether a base that is worked out as the program runs could be one of its classes."""
        base = base.value if isinstance(base, ast.Subscript) and self.index.definitions(base.value) else base
        named = base.func if isinstance(base, ast.Call) else base.value if isinstance(base, ast.Subscript) else base
        return not self.index.definitions(base) and not self.index.library(named)

    def are_made_by_call(self) -> bool:
        return any(self.index.library(call.func) == "type" and call.args[1:] for call in self.index.all(ast.Call))

    def is_handed_out(self, node: ast.ClassDef) -> bool:
        """Whether a class is used for more than to be called, derived from, looked into or tested for."""
        variable = self.index.variables[node]
        uses: list[ast.AST] = [mention.node for mention in variable.mentions if isinstance(mention.node, ast.Name)]
        for use in uses:
            while isinstance(parent := self.index.parents[use], ast.Tuple):
                use = parent
            is_tested = isinstance(parent, ast.Call) and self.index.library(parent.func) in TYPE_TESTS
            is_still = isinstance(
                parent, ast.ClassDef | ast.Attribute | ast.ExceptHandler | ast.MatchClass | ast.Compare
            )
            if not (is_tested or is_still or self.index.is_callee(use)):
                return True
        return not self.index.is_private(variable)

    def trace(self, node: ast.ClassDef) -> None:
        lineage, foreign = [node], set()
        for each in lineage:
            for written in each.bases:
                base = written.value if isinstance(written, ast.Subscript) else written
                found = self.index.definitions(base)
                own = [definition for definition in found if isinstance(definition, ast.ClassDef)]
                lineage += [definition for definition in own if definition not in lineage]
                if not own or own != found:
                    foreign.add(self.index.library(base) or UNKNOWN)
        self.lineage[node], self.foreign[node] = lineage, foreign - {"object", "abc.ABC", "typing.Generic"}

    def is_looked_into(self, node: ast.ClassDef) -> bool:
        return self.is_customised(node) or any(b not in PLAIN_BASES and not is_exception(b) for b in self.foreign[node])

    def is_customised(self, node: ast.ClassDef) -> bool:
        """Whether a decorator or a metaclass has a hand in making it."""
        return self.decorates_by_call or any(
            is_watched(each, self.index) or any(self.index.library(k.value) != "abc.ABCMeta" for k in each.keywords)
            for each in self.lineage[node]
        )

    def is_dataclass(self, node: ast.ClassDef) -> bool:
        return any(decorator_path(each, self.index) == "dataclasses.dataclass" for each in node.decorator_list)

    def family(self, node: ast.ClassDef) -> list[ast.ClassDef]:
        """Every class that `super()` could lead to from this one."""
        return list(dict.fromkeys(a for each in self.all if node in self.lineage[each] for a in self.lineage[each]))

    def names(self, node: ast.ClassDef) -> list[str]:
        return list(self.index.scope_of[node].variables)

    def fields(self, node: ast.ClassDef) -> list[str]:
        variables = self.index.scope_of[node].variables.values()
        return [
            v.name for v in variables if any(isinstance(self.index.parents[b.node], ast.AnnAssign) for b in v.bindings)
        ]
