"""Everything that can be given a new name, where it is written, and what it must differ from."""

import ast
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from py13k_compressor.python.analysis.keywords import Slot
from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.analysis.scopes import Comprehension, Definition, Function, Scope, Variable, name_field
from py13k_compressor.python.program import statements

ALIAS_PAYS_AFTER = 150  # characters saved


class Kind(Enum):
    GLOBAL = "global"
    ATTRIBUTE = "attribute"
    LOCAL = "local"


@dataclass(eq=False)
class Symbol:
    """`owner` and `written` identify it in a tuning file. If it `wants` a name, it gets that wherever it can."""

    kind: Kind
    owner: str
    written: str
    wants: str | None = None
    avoids_libraries: bool = False
    sites: list[tuple[ast.AST, str | int]] = field(default_factory=list)
    namespaces: list["Namespace"] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.owner}:{self.written}"

    def write(self, name: str) -> None:
        for node, place in self.sites:
            if isinstance(place, str):
                setattr(node, place, name)
            else:
                (node.kwd_attrs if isinstance(node, ast.MatchClass) else node.names)[place] = name  # type: ignore[attr-defined]


@dataclass(eq=False)
class Namespace:
    """Things that need different names: some symbols, and the names that are `fixed`."""

    fixed: set[str] = field(default_factory=set)
    symbols: list[Symbol] = field(default_factory=list)

    def add(self, thing: Symbol | str) -> None:
        if isinstance(thing, str):
            self.fixed.add(thing)
        elif self not in thing.namespaces:
            thing.namespaces.append(self)
            self.symbols.append(thing)


class Symbols:
    """`all` lists the symbols in the order that they are first written."""

    def __init__(self, safety: MangleSafety) -> None:
        self.safety = safety
        self.index = index = safety.index
        self.of: dict[Slot, Symbol] = {}
        self.labels = scope_labels(safety)
        self.undecided = {mention.name for scopes in index.scopes for mention in scopes.undecided}
        self.unbound = self.undecided | {name for name, v in index.hoisted.variables.items() if not v.bindings}
        self.variables = [v for scopes in index.scopes for scope in scopes.all for v in scope.variables.values()]
        self.bound, self.reached = safety.parameters
        self.leaders, self.pinned = self.keyword_groups()
        for variable in self.variables:
            self.add_variable(variable)
        self.add_attributes()
        for keyword in index.all(ast.keyword):
            slots = self.bound.get(keyword)
            if symbol := self.own_attribute(keyword) or (slots and self.of.get(slots[0])):
                symbol.sites.append((keyword, "arg"))
        self.all = list(dict.fromkeys(self.of.values()))
        self.add_namespaces()
        self.handed_over: dict[ast.AST, str] = {}
        self.settle_wants()

    @cached_property
    def places(self) -> dict[ast.AST, int]:
        """Where each statement stands in the program."""
        return {node: at for at, node in enumerate(s for tree in self.index.program.trees for s in statements(tree))}

    def first_place(self, symbol: Symbol) -> int:
        holders = (next(n for n in (node, *self.index.ancestors(node)) if n in self.places) for node, _ in symbol.sites)
        return min(map(self.places.__getitem__, holders), default=0)

    def keyword_groups(self) -> tuple[dict[Slot, Slot], set[Slot]]:
        """The slots that one keyword could mean share their name. Gives each slot's leader, and the slots that stay."""
        groups: dict[Slot, list[Slot]] = {}
        for slots in self.bound.values():
            group = list(dict.fromkeys(member for slot in slots for member in groups.get(slot, [slot])))
            groups.update(dict.fromkeys(group, sorted(group, key=lambda slot: not isinstance(slot, str))))
        pinned = set(self.reached)
        for slot, group in groups.items():
            if slot in self.reached or (
                slot not in self.safety.attributes if isinstance(slot, str) else self.stays(slot)
            ):
                pinned.update(group)
        return {slot: group[0] for slot, group in groups.items()}, pinned

    def stays(self, local: Variable) -> bool:
        if self.safety.escapes.reaches(local) or self.safety.is_kept(local.name) or local.name.startswith("__"):
            return True
        if self.safety.surroundings.keeps_locals or self.safety.is_quoted(local):
            return True
        function = local.scope.node
        if isinstance(function, Function | ast.Lambda) and function.args.kwarg:
            # A new name could clash with one of the keywords, unless the parameter is made positional only.
            by_name = self.reached.union(*self.bound.values())
            listed = [self.index.variables[each] for each in function.args.args]
            if local in listed and by_name.intersection(listed[: listed.index(local) + 1]):
                return True
            if any(self.index.variables[each] is local for each in function.args.kwonlyargs):
                return True
        return any(self.is_named_by(binding.node) for binding in local.bindings)

    def is_named_by(self, node: ast.AST) -> bool:
        if isinstance(node, Definition):
            return self.safety.name_can_show(node)
        return isinstance(node, ast.alias) and "." in node.name and not node.asname

    def add_variable(self, variable: Variable) -> None:
        if variable.scope.is_class:
            symbol = self.attribute(variable.name) or self.own_attribute(variable)
        elif variable.is_global:
            symbol = self.global_symbol(variable) if variable.scope is self.index.hoisted else None
        elif variable in self.pinned or self.stays(variable):
            symbol = None
        elif isinstance(leader := self.leaders.get(variable, variable), str):
            symbol = self.attribute(leader)
        else:
            symbol = self.of.setdefault(leader, Symbol(Kind.LOCAL, self.labels[leader.scope], leader.name))
        if symbol:
            self.of[variable] = symbol
            for node in (mention.node for mention in variable.mentions):
                if isinstance(node, ast.Global | ast.Nonlocal):
                    symbol.sites += [(node, at) for at, name in enumerate(node.names) if name == variable.name]
                else:
                    symbol.sites.append((node, name_field(node)))

    def global_symbol(self, variable: Variable) -> Symbol | None:
        owner, _, written = variable.name.rpartition(":")
        is_wanted = self.safety.is_kept(written) or any(self.is_named_by(b.node) for b in variable.bindings)
        is_wanted |= self.safety.is_quoted(variable)
        if not owner and (is_wanted or not variable.bindings or written.endswith("__") or written in self.undecided):
            return None
        if self.safety.keeps_everything and any(self.is_self_named(b.node, written) for b in variable.bindings):
            is_wanted = True
        return Symbol(Kind.GLOBAL, owner, written, written if is_wanted else self.library_name(variable))

    def library_name(self, variable: Variable) -> str | None:
        """The compressor learns `random` so quickly that `import random as A` pays only after many uses."""
        name = self.index.imported(variable).rpartition(".")[2]
        is_worth_it = (len(variable.mentions) - len(variable.bindings)) * (len(name) - 1) > ALIAS_PAYS_AFTER
        return None if is_worth_it or not name else name

    def settle_wants(self) -> None:
        """A name that two symbols want, or that is taken, goes to neither, so that definitions can borrow it."""
        wanted = Counter(symbol.wants for symbol in self.all)
        for symbol in self.all:
            name = symbol.wants
            if name and (wanted[name] > 1 or any(self.is_taken(name, each, symbol) for each in symbol.namespaces)):
                symbol.wants = None
                for node, _ in symbol.sites:
                    if isinstance(node, Definition) and self.safety.name_can_show(node):
                        self.handed_over[node] = name
                        for namespace in symbol.namespaces:
                            namespace.fixed.add(name)

    def is_taken(self, name: str, namespace: Namespace, symbol: Symbol) -> bool:
        """`import os.path` sets `os`, but to the very thing that a symbol for `import os` holds."""
        setter = self.index.hoisted.variables.get(name)
        sites = [self.index.path_of(node) for node, _ in symbol.sites if isinstance(node, ast.alias)]
        is_same = setter and self.index.imported(setter) == name and sites and set(sites) == {name}
        return name in namespace.fixed and not (is_same and namespace is self.top_namespace)

    def is_self_named(self, target: ast.AST, name: str) -> bool:
        """pickle looks for `Score = namedtuple("Score", ...)` under that very name."""
        match self.index.assigned(target):
            case ast.Call(_, [ast.Constant(text), *_]):
                return text == name
        return False

    def attribute(self, name: str) -> Symbol | None:
        if name not in self.safety.attributes or name in self.pinned:
            return None
        avoids = name in self.safety.on_library_objects
        return self.of.setdefault(name, Symbol(Kind.ATTRIBUTE, ".", name, avoids_libraries=avoids))

    def own_attribute(self, use: ast.AST | Variable) -> Symbol | None:
        """The uses of a name that are the program's own share a symbol, and the others stay as they are."""
        name = self.safety.own_uses.get(use)  # type: ignore[arg-type]
        return self.of.setdefault(f".{name}", Symbol(Kind.ATTRIBUTE, ".", name)) if name else None

    def add_attributes(self) -> None:
        namespace = Namespace(set(self.safety.keywords.strays))
        sites: list[tuple[str, ast.AST, str | int]] = [(n.attr, n, "attr") for n in self.index.all(ast.Attribute)]
        sites += [(name, n, at) for n in self.index.all(ast.MatchClass) for at, name in enumerate(n.kwd_attrs)]
        for name, node, place in sites:
            symbol = self.attribute(name) or self.own_attribute(node)
            if symbol:
                symbol.sites.append((node, place))
            if not (isinstance(node, ast.Attribute) and self.index.library(node)):
                namespace.add(symbol or name)
        for name in sorted(self.safety.defined):
            namespace.add(self.attribute(name) or name)
        for use in self.safety.own_uses:
            namespace.add(self.own_attribute(use) or "")

    def add_namespaces(self) -> None:
        """A variable must differ from the others of its scope, and from each outer one that is used there or within.

        From Python 3.12 a comprehension runs in the frame around it, so its variables differ from that frame's too.
        """
        present: dict[Scope, list[Variable]] = defaultdict(list)
        for variable in self.variables:
            scopes = {variable.scope}
            for mention in variable.mentions:
                scope: Scope | None = mention.scope
                while scope and scope not in scopes:
                    if scope is mention.scope or not scope.is_class or isinstance(mention.scope.node, Comprehension):
                        scopes.add(scope)
                    scope = scope.parent
            for scope in scopes:
                present[scope].append(variable)
        for scope in (scope for scopes in self.index.scopes for scope in scopes.all):
            namespace, inner = Namespace(), scope
            sharing = list(present[scope])
            while isinstance(inner.node, Comprehension) and inner.parent:
                inner = inner.parent
                sharing += present[inner]
            for variable in sharing:
                namespace.add(self.of.get(variable) or variable.name)
            if scope is self.index.hoisted:
                namespace.fixed |= self.undecided  # which a class may look for here
                namespace.fixed |= {"_"} if self.index.all(ast.Match) else set()  # `case _.RED:` does not parse
                self.top_namespace = namespace


def scope_labels(safety: MangleSafety) -> dict[Scope, str]:
    """A name for each scope that stays the same while other parts of the program change."""
    labels: dict[Scope, str] = {}
    seen: Counter[str] = Counter()
    for module, scopes in zip(["", *safety.index.program.unhoisted], safety.index.scopes, strict=True):
        labels[scopes.module] = module
        for scope in scopes.all[1:]:
            assert scope.parent
            own = getattr(scope.node, "name", "_")
            label = ".".join(filter(None, [labels[scope.parent], own]))
            seen[label] += 1
            labels[scope] = label.replace(":", ".") + (f"#{seen[label]}" if seen[label] > 1 else "")
    return labels
