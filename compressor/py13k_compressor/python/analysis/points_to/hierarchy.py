"""What can be told of the program's classes before any value flows."""

import ast

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.points_to.functions import Function, Signature
from py13k_compressor.python.analysis.points_to.graph import Call, Cell, Graph, Value
from py13k_compressor.python.analysis.points_to.objects import CONSTRUCTION, Class, Family, Instance, is_dunder
from py13k_compressor.python.analysis.scopes import unbinds

RECORD_OPTIONS = {"eq", "frozen", "order", "repr", "slots", "unsafe_hash"}
HASHED_BY_VALUE = {"frozen", "unsafe_hash"}
FIELD_OPTIONS = {"compare", "default", "default_factory", "hash", "repr"}


class Hierarchy:
    """`of` gives the value for each class of the hoisted modules."""

    def __init__(self, graph: Graph, classes: Classes) -> None:
        self.graph = graph
        self.classes = classes
        self.index = index = classes.index
        nodes = [scope.node for scope in index.scopes[0].all if isinstance(scope.node, ast.ClassDef)]
        families = self.families(nodes)
        self.of = {node: Class(graph, node, families[node]) for node in nodes}
        self.deleted = {node.attr for node in index.all(ast.Attribute) if isinstance(node.ctx, ast.Del)}
        # A dictionary hands a key's `__eq__` any other key with the same hash.
        self.has_own_keys = {"__eq__", "__hash__"} <= {name for each in classes.all for name in classes.names(each)}
        for each in self.of.values():
            self.describe(each)
        for each in self.of.values():
            if not self.is_plain(each):
                graph.add(graph.world, each)
            elif classes.is_dataclass(each.node):
                self.add_initialiser(each)

    def families(self, nodes: list[ast.ClassDef]) -> dict[ast.ClassDef, Family]:
        relatives: dict[ast.ClassDef, list[ast.ClassDef]] = {node: [] for node in nodes}
        for node in nodes:
            for ancestor in self.classes.lineage[node][1:]:
                relatives[node].append(ancestor)
                relatives[ancestor].append(node)
        found: dict[ast.ClassDef, Family] = {}
        for node in nodes:
            family, pending = Family(), [node]
            for each in pending:
                if each not in found:
                    found[each] = family
                    pending += relatives[each]
        return found

    def describe(self, made: Class) -> None:
        node, index = made.node, self.index
        made.family.classes.append(made)
        made.lineage = [self.of[each] for each in self.classes.lineage[node]]
        made.is_linear = all(sum(len(index.definitions(b)) for b in each.node.bases) <= 1 for each in made.lineage)
        made.defined = self.classes.names(node)
        made.record = self.classes.fields(node) if self.classes.is_dataclass(node) else []
        for name, variable in index.scope_of[node].variables.items():
            bindings = [binding.node for binding in variable.bindings]
            is_method = any(isinstance(b, ast.FunctionDef) and index.parents[b] is node for b in bindings)
            is_private = name.startswith("__") and not is_dunder(name)  # which each class spells in its own way
            if is_method and not (is_private or name in self.deleted or any(map(unbinds, bindings))):
                made.certain.add(name)

    def is_plain(self, made: Class) -> bool:
        """Whether Python runs a class's code only to make an instance, and no library looks into it."""
        node, classes = made.node, self.classes
        if classes.foreign[node] or node in classes.open or node.keywords:
            return False
        if any(is_dunder(name) and name not in CONSTRUCTION for name in made.defined):
            return False
        match node.decorator_list:
            case []:
                return True
            case [decorator] if classes.is_dataclass(node) and made.is_linear:
                options = {keyword.arg for keyword in getattr(decorator, "keywords", ())}
                if options & HASHED_BY_VALUE and self.has_own_keys:
                    return False
                annotated = [each for each in ast.walk(node) if isinstance(each, ast.AnnAssign)]
                fields = [each for each in annotated if isinstance(each.target, ast.Name)]
                fields = [each for each in fields if self.index.variables[each.target].scope.node is node]
                return options <= RECORD_OPTIONS and all(self.is_plain_field(each, node) for each in fields)
        return False

    def is_plain_field(self, statement: ast.AnnAssign, owner: ast.ClassDef) -> bool:
        """An annotation that is still there may be a `ClassVar`, and then the arguments go to other fields."""
        is_blank = isinstance(statement.annotation, ast.Constant) and statement.annotation.value == 0
        if not (is_blank and statement.simple and self.index.parents[statement] is owner):
            return False
        call = self.field_call(statement)
        return not call or {keyword.arg for keyword in call.keywords} <= FIELD_OPTIONS

    def field_call(self, statement: ast.AnnAssign) -> ast.Call | None:
        match statement.value, self.index.parents[statement]:
            case ast.Call(function, []) as call, ast.ClassDef() as owner if self.classes.is_dataclass(owner):
                return call if self.index.library(function) == "dataclasses.field" else None
        return None

    def add_initialiser(self, made: Class) -> None:
        graph, fields = self.graph, made.family.fields
        listed = {name: fields[name] for each in reversed(made.lineage) for name in self.in_order(each)}
        signature = Signature(made.node, graph.scalar, [this := Cell(), *listed.values()], listed)
        made.defined.append("__init__")
        if "__init__" not in self.deleted:
            made.certain.add("__init__")
        graph.add(made.members["__init__"], Function(signature))
        for name in listed:
            for each in made.lineage:
                graph.flow(each.members[name], fields[name])
        graph.call(finishers := Cell(), Call(Cell(), []))

        def initialise(value: Value) -> None:
            if isinstance(value, Instance) and value.kind.family is made.family:
                value.load(graph, "__post_init__", finishers)
            else:  # as in `Ship.__init__(rock, 3)`
                graph.add(graph.world, made)
                graph.add(graph.world, value)

        graph.watch(this, initialise)

    def in_order(self, made: Class) -> list[str]:
        """A dataclass's fields, as its annotations list them."""
        targets = [each.target for each in made.node.body if isinstance(each, ast.AnnAssign)]
        return [target.id for target in targets if isinstance(target, ast.Name) and target.id in made.record]
