"""A linked program, in which every node knows where it was written."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from py13k_compressor.problems import Origin

OLDEST_PYTHON = (3, 11)
LINES_PER_FILE = 10_000_000
LEAF_FIELDS = {"ctx", "op", "ops", "id", "attr", "arg", "type_comment"}
# For each kind of node, the fields that may hold others, apart from the operators and contexts that all nodes share.
BRANCHES = {
    kind: tuple(name for name in kind._fields if name not in LEAF_FIELDS and kind is not ast.Constant)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}
WORDED = {ast.Attribute, ast.alias, ast.ImportFrom, ast.Constant}
VISITS = {kind: f"visit_{kind.__name__}" for kind in BRANCHES}

Tree = TypeVar("Tree", bound=ast.AST)


@dataclass(frozen=True)
class Program:
    """`tree` holds the modules that were hoisted. The `unhoisted` must stay modules, and keep their globals' names.

    A node's `lineno` is its line plus `LINES_PER_FILE` times its file's place in `files`. So `ast.copy_location` is all
    that a rewrite needs to pass an origin on.
    """

    tree: ast.Module
    files: tuple[str, ...] = ("",)
    unhoisted: Mapping[str, ast.Module] = field(default_factory=dict)

    @property
    def trees(self) -> list[ast.Module]:
        return [self.tree, *self.unhoisted.values()]

    def origin(self, node: ast.AST) -> Origin:
        file, line = divmod(getattr(node, "lineno", 0), LINES_PER_FILE)
        return Origin(self.files[file], line)

    def copy(self) -> "Program":
        return Program(clone(self.tree), self.files, {name: clone(tree) for name, tree in self.unhoisted.items()})


def linked_name(owner: str, name: str) -> str:
    """What a hoisted module's global is called until it is renamed. No name in any source can be the same."""
    return f"{owner}:{name}"


def written_name(name: str) -> str:
    return name.rpartition(":")[2]


def provenance(node: ast.AST) -> ast.AST | None:
    """The node of the source that this one stands for, by which a build is checked. None if it was made by hand."""
    return getattr(node, "written", None)


def inherit(new: Tree, old: ast.AST) -> Tree:
    """Let a node stand for whatever another does."""
    vars(new).update({name: vars(old)[name] for name in ("written", "starred", "is_stub") if name in vars(old)})
    return new


def clone(node: Tree) -> Tree:
    """Several times faster than `copy.deepcopy`."""
    twin = type(node).__new__(type(node))
    fields = twin.__dict__ = vars(node).copy()
    for name in BRANCHES[type(node)]:
        value = fields.get(name)
        if type(value) is list:
            fields[name] = [clone(item) if type(item) in BRANCHES else item for item in value] if value else []
        elif type(value) in BRANCHES:
            fields[name] = clone(value)  # type: ignore[type-var]
    return twin


def children(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, but faster."""
    found: list[ast.AST] = []
    for name in BRANCHES[type(node)]:
        value = getattr(node, name, None)
        if type(value) is list:
            for item in value:
                if type(item) in BRANCHES:
                    found.append(item)
        elif type(value) in BRANCHES:
            found.append(value)  # type: ignore[arg-type]
    return found


def walk(*roots: ast.AST) -> list[ast.AST]:
    nodes = list(roots)
    add = nodes.append
    for node in nodes:  # `children`, written out: this is the build's hottest loop
        for name in BRANCHES[type(node)]:
            value = getattr(node, name, None)
            if type(value) is list:
                for item in value:
                    if type(item) in BRANCHES:
                        add(item)
            elif type(value) in BRANCHES:
                add(value)  # type: ignore[arg-type]
    return nodes


def run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, leaving out the insides of its functions."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for child in children(node):
            is_inside = (
                isinstance(child, ast.stmt) if is_function else isinstance(node, ast.Lambda) and child is node.body
            )
            if not is_inside and not (isinstance(child, ast.arg) and not child.annotation):
                pending.append(child)


def statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Every statement under `node`, in the order that they are written."""
    for name in "body", "handlers", "cases", "orelse", "finalbody":
        block = getattr(node, name, None)
        for child in block if isinstance(block, list) else ():
            if isinstance(child, ast.stmt):
                yield child
            yield from statements(child)


def blocks(tree: ast.AST) -> Iterator[tuple[ast.AST, list[ast.stmt]]]:
    """Every list of statements with its owner, inner before outer, so that each may be changed in place."""
    for name in "body", "handlers", "cases", "orelse", "finalbody":
        block = getattr(tree, name, None)
        if isinstance(block, list) and block:
            for child in block:
                yield from blocks(child)
            if isinstance(block[0], ast.stmt):
                yield tree, block


def refill(owner: ast.AST, block: list[ast.stmt], contents: list[ast.stmt]) -> None:
    """Replace what is in a block, leaving `pass` where Python needs a statement."""
    may_be_empty = isinstance(owner, ast.Module) or block is getattr(owner, "orelse", None)
    block[:] = contents if contents or may_be_empty else [ast.copy_location(ast.Pass(), block[0])]


def vocabulary(*trees: ast.AST) -> frozenset[str]:
    """Every word that the code uses as a name, as an attribute or in an import, and each dunder in a string."""
    return words_in(walk(*trees))


def attribute_names(program: Program) -> set[str]:
    """Every name that is used after a dot, or is set in a class's body."""
    nodes = walk(*program.trees)
    bodies = [statement for node in nodes if isinstance(node, ast.ClassDef) for statement in node.body]
    defined = {getattr(statement, "name", "") for statement in bodies}
    targets = [target for statement in bodies for target in getattr(statement, "targets", ())]
    return {*defined, *words_in(targets), *(node.attr for node in nodes if isinstance(node, ast.Attribute))}


def words_in(nodes: Iterable[ast.AST]) -> frozenset[str]:
    return frozenset(word for node in nodes for word in words_of(node))


def words_of(node: ast.AST) -> list[str]:
    if type(node) is ast.Name:
        return [node.id.rpartition(":")[2]]
    if type(node) not in WORDED:
        return []
    match node:
        case ast.Attribute(attr=word) | ast.alias(word) | ast.ImportFrom(str(word)):
            return word.split(".")
        case ast.Constant(str(text)) if "__" in text:
            return re.findall(r"__[a-z_]+?__", text)
    return []


def last_word(node: ast.expr) -> str:
    """`functools.lru_cache(8)` => `lru_cache`; `typing.ClassVar[int]` => `ClassVar`."""
    match node:
        case ast.Call(inner) | ast.Subscript(inner):
            return last_word(inner)
        case ast.Name(word) | ast.Attribute(attr=word):
            return written_name(word)
    return ""


def fill_lines(tree: Tree) -> Tree:
    """Give each node that was made by hand the origin of the node that holds it."""
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        for child in children(node) if BRANCHES[type(node)] else ():
            if not getattr(child, "lineno", 0):
                child.lineno = getattr(node, "lineno", 0)  # type: ignore[attr-defined]
            nodes.append(child)
    return tree


class Rewriter(ast.NodeTransformer):
    """A transformer whose visits may remove the last statement of a block."""

    def visit(self, node: ast.AST) -> Any:
        return getattr(self, VISITS[type(node)], self.generic_visit)(node)

    def visit_Constant(self, node: ast.Constant) -> Any:
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """As Python's own, but faster for passing over operators and contexts."""
        for name in BRANCHES[type(node)]:
            value = getattr(node, name, None)
            if type(value) is list and value:
                items: list[Any] = []
                for item in value:
                    if type(item) not in BRANCHES:
                        items.append(item)
                    elif (new := self.visit(item)) is not None:
                        items += [new] if isinstance(new, ast.AST) else new
                is_needed = not items and name in ("body", "finalbody") and not isinstance(node, ast.Module)
                value[:] = [ast.copy_location(ast.Pass(), getattr(node, "pattern", node))] if is_needed else items
            elif isinstance(value, ast.AST):
                setattr(node, name, self.visit(value))
        return node


class StatementRewriter(Rewriter):
    """One that has no business inside expressions, and is quicker for staying out."""

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.expr) else super().visit(node)
