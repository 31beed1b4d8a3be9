"""Drop the docstrings and annotations that the program cannot read, as far as it takes all of it to tell."""

import ast
from collections.abc import Iterator, Mapping, Set

from py13k_builder.link.import_graph import ImportGraph
from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import SIGNATURE_READERS, named
from py13k_compressor.python.analysis.scopes import Definition, Function, parameters
from py13k_compressor.python.program import StatementRewriter, last_word, provenance, walk, words_in, words_of
from py13k_compressor.python.rewrite.strip import ANNOTATION_READERS, DOCSTRING_READERS, strip

STAND_IN = "."  # as true as the docstring was, and as much a text
RESPELLERS = named("", "format lstrip replace rstrip strip")
DOCSTRING_SETTERS = named("", "setattr update_wrapper wraps")


class Descriptions:
    """`read` has the definitions, and the names of the modules, whose docstrings are read.

    If docstrings are `passed_on`, any may be tested or made into another, but nothing ever shows the result.
    """

    def __init__(self, graph: ImportGraph, modules: Mapping[str, Module], *, keeps_all: bool) -> None:
        self.graph = graph
        self.read: set[ast.AST | str] = set()
        self.passed_on, self.reads_any = False, keeps_all
        found = {name: list(code_of(module.tree)) for name, module in modules.items()}
        self.words = words_in(node for nodes in found.values() for node in nodes)
        for name, nodes in found.items() if self.words & DOCSTRING_READERS else ():
            for node in (node for node in nodes if DOCSTRING_READERS.intersection(words_of(node))):
                self.reads_any |= name not in graph.indexes or not self.is_followed(provenance(node) or node, name)
        self.reads_any |= bool(self.read) and self.passed_on
        self.reads_annotations = keeps_all or reads_annotations(self.words)

    def is_followed(self, node: ast.AST, module: str) -> bool:
        """Whether it can be told which docstrings a mention of one of their readers needs."""
        index = self.graph.indexes[module]
        match node:
            case ast.Name("help"):
                own = self.graph.definition(node, module)
                return not index.variables[node].is_global or bool(own and isinstance(own[1], Definition))
            case ast.Attribute(attr="help"):
                return not self.graph.library(node, module)
            case ast.Name("__doc__", ast.Store()) | ast.Attribute(_, "__doc__", ast.Store()):
                self.passed_on |= isinstance(index.parents[node], ast.AugAssign)
                return isinstance(index.parents[node], ast.Assign) or self.is_unshown(node, index)
            case ast.Name("__doc__") if index.variables[node].is_global:
                self.read.add(module)
                self.read.add(next(outer for outer in index.ancestors(node) if outer in index.scope_of))
                return True
            case ast.Attribute(owner, "__doc__", ast.Load()):
                if self.is_unshown(node, index):
                    self.passed_on = True
                    return True
                if self.graph.is_module(owner, module):
                    self.read.update(home for home, name in self.graph.meanings(owner, module) if not name)
                    return True
                _, found = self.graph.definition(owner, module) or (module, None)
                if isinstance(found, Definition) and not found.decorator_list:
                    self.read.add(found)
                    return self.words.isdisjoint(DOCSTRING_SETTERS)
            case ast.Constant("__doc__"):
                match index.parents[node]:
                    case ast.Call(function, [_, name, *_]) as call if name is node:
                        taker = index.library(function)
                        self.passed_on |= taker == "getattr"
                        return taker in ("hasattr", "setattr") or (taker == "getattr" and self.is_unshown(call, index))
        return False

    def is_unshown(self, node: ast.AST, index: Index, seen: Set[ast.AST] = frozenset()) -> bool:
        """Whether a docstring, or a text that is made of it, is only tested or made into another docstring."""
        match parent := index.parents[node]:
            case ast.If() | ast.UnaryOp(ast.Not()) | ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
                return True
            case ast.IfExp(test) if test is node:
                return True
            case ast.BinOp(_, ast.Add()) | ast.BoolOp() | ast.IfExp() | ast.JoinedStr() | ast.FormattedValue():
                return self.is_unshown(parent, index, seen)
            case ast.Attribute(attr=method) if method in RESPELLERS and index.is_callee(parent):
                match index.parents[index.parents[parent]]:  # a test could tell the result from the stand-in's
                    case ast.Assign([ast.Attribute(attr="__doc__")]):
                        return True
            case ast.Assign([target], _) | ast.AugAssign(target, ast.Add()):
                if isinstance(target, ast.Name | ast.Attribute) and last_word(target) == "__doc__":
                    return True
                variable = index.variables.get(target)
                is_local = variable and not variable.is_global and not variable.scope.is_class
                if variable and is_local and self.words.isdisjoint(("eval", "exec", "locals", "vars")):
                    reads = [m.node for m in variable.mentions if not m.binds and m.node not in seen]
                    return all(self.is_unshown(each, index, {*seen, *reads}) for each in reads)
        return False

    def strip(self, module: Module, *, is_hoisted: bool) -> None:
        Dropper(self, None if is_hoisted else module.name).visit(module.tree)
        words = self.words - ANNOTATION_READERS | (ANNOTATION_READERS if self.reads_annotations else set())
        strip(module.tree, words | {"__doc__"}, is_hoisted=is_hoisted)


def reads_annotations(words: Set[str]) -> bool:
    readers = ANNOTATION_READERS - SIGNATURE_READERS | {"singledispatchmethod"}
    return not words.isdisjoint(readers | SIGNATURE_READERS if "inspect" in words else readers)


def code_of(tree: ast.Module) -> Iterator[ast.AST]:
    """Every node but the texts that stand alone, which may well speak of `__doc__`."""
    nodes = walk(tree)
    texts = {node.value for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)}
    return (node for node in nodes if node not in texts)


class Dropper(StatementRewriter):
    """`strip` spares whatever has a decorator, but the game's own decorators read no more than its code says."""

    def __init__(self, descriptions: Descriptions, module: str | None) -> None:
        """A hoisted module has no name here, because its docstring is written where it is read."""
        self.descriptions = descriptions
        self.module = module
        self.owners: dict[ast.AST, ast.AST | str | None] = {}

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Module | Definition) and node.body:
            self.owners[node.body[0]] = self.module if isinstance(node, ast.Module) else provenance(node)
        if isinstance(node, Function) and node.decorator_list and not self.descriptions.reads_annotations:
            annotations = filter(None, [node.returns, *(each.annotation for each in parameters(node.args))])
            if not any(isinstance(each, ast.Call | ast.NamedExpr) for each in walk(*annotations)):
                node.returns = None
                for each in parameters(node.args):
                    each.annotation = None
        return super().generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        descriptions, owner = self.descriptions, self.owners.get(node)
        if not (isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)):
            return node
        if owner and (descriptions.reads_any or owner in descriptions.read):
            return node
        if owner and descriptions.passed_on:
            node.value.value = node.value.value and STAND_IN
            return node
        return None
