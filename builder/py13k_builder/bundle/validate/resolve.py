"""Ask Python's own `symtable` which variable each name in a module means."""

import ast
import symtable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from py13k_compressor.python.program import BRANCHES, children

MARKER = "_py13k_scope_"
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Scoped, Inexact, ZERO = Definition | ast.Lambda | Comprehension, float | complex, ast.Constant(0)
PLAIN = {ast.Attribute, ast.Call, ast.BinOp, ast.Assign, ast.Expr, ast.Tuple, ast.Subscript, ast.Compare, ast.If}
OUTER_FIELDS = {"decorator_list", "returns", "bases", "keywords"}


class Act(Enum):
    READ = auto()
    WRITE = auto()
    UPDATE = auto()  # both, as `+=` and `del` do
    DECLARE = auto()  # `lives: int`


@dataclass(frozen=True)
class Place:
    """A variable. Its `home` is a module's name, or the node of a function or class."""

    home: str | ast.AST
    name: str

    @property
    def is_global(self) -> bool:
        return isinstance(self.home, str)

    @property
    def is_member(self) -> bool:
        return isinstance(self.home, ast.ClassDef)


@dataclass(eq=False)
class Block:
    """A scope. In a class, `statement` is the one of its body that is being read."""

    node: ast.AST
    parent: "Block | None"
    prefix: str = ""
    table: symtable.SymbolTable | None = None
    statement: int = 0

    @cached_property
    def names(self) -> set[str]:
        return set(self.table.get_identifiers()) if self.table else set()


@dataclass(eq=False)
class Access:
    """A name in a class's body has two `places` if only running it would tell which it means."""

    node: ast.AST
    name: str
    act: Act
    block: Block
    statement: int
    places: tuple[Place, ...] = ()


class Resolved:
    """`accesses` has every name in a module, and `parents` the node around each node."""

    def __init__(self, module: str, tree: ast.Module) -> None:
        self.module = module
        self.accesses: list[Access] = []
        self.parents: dict[ast.AST, ast.AST] = {}
        self.blocks: dict[str, Block] = {}
        text = ast.unparse(self.probe(tree, Block(tree, None)))
        tables = [symtable.symtable(text, module, "exec")]
        for table in tables:
            tables += table.get_children()
            for marker in self.blocks.keys() & table.get_identifiers():
                self.blocks[marker].table = table
        members: dict[Place, list[Access]] = {}
        for access in self.accesses:
            access.places = (self.look_up(access.name, access.block),)
            if access.places[0].is_member:
                members.setdefault(access.places[0], []).append(access)
        for place, accesses in members.items():
            self.order_member(place, accesses)

    def look_up(self, name: str, start: Block) -> Place:
        block = start
        while block.parent:
            if block.table and name in block.names and (block is start or not isinstance(block.node, ast.ClassDef)):
                symbol = block.table.lookup(name)
                if symbol.is_declared_global():
                    break
                if symbol.is_local() and not symbol.is_free():
                    return Place(block.node, name)
            block = block.parent
        return Place(self.module, name)

    def order_member(self, member: Place, accesses: list[Access]) -> None:
        """A class's body reads the global of the same name until it has set its own."""
        assert isinstance(member.home, ast.ClassDef)
        body, outer = member.home.body, Place(self.module, member.name)
        writes = [each for each in accesses if each.act in (Act.WRITE, Act.UPDATE)]
        is_deleted = any(isinstance(getattr(w.node, "ctx", w.node), ast.Del | ast.ExceptHandler) for w in writes)
        first = min((each.statement for each in writes), default=len(body))
        sure = min((each.statement for each in writes if self.is_sure(each.node, member.home)), default=len(body))
        for read in (each for each in accesses if each.act is Act.READ):
            if read.statement < first or read.statement == first == sure:
                read.places = (outer,)
            elif is_deleted or read.statement <= sure:
                read.places = (member, outer)

    def is_sure(self, write: ast.AST, home: ast.ClassDef) -> bool:
        """Whether a write is the last step of a statement of the class's own body."""
        while isinstance(self.parents[write], ast.Tuple | ast.List | ast.Starred):
            write = self.parents[write]
        statement = write if isinstance(write, Definition) else self.parents[write]
        is_simple = isinstance(statement, Definition | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom)
        return is_simple and self.parents[statement] is home

    def probe(self, node: ast.AST, block: Block) -> Any:
        """Record a node's names, and copy it with a marker in each scope, by which to know that scope's table."""
        if type(node) is ast.Constant:
            return node if isinstance(node.value, Inexact) else ZERO
        if type(node) in PLAIN:
            return self.probe_plain(node, block)
        self.record(node, block)
        if type(node) is ast.Name:
            return node
        inner, marker = block, None
        if isinstance(node, Scoped):
            marker = ast.Name(f"{MARKER}{len(self.blocks)}", ast.Load())
            prefix = node.name.lstrip("_") if isinstance(node, ast.ClassDef) else block.prefix
            inner = self.blocks[marker.id] = Block(node, block, prefix)
        twin: Any = type(node).__new__(type(node))
        twin.lineno = 0
        for field, value in ast.iter_fields(node):
            scope = block if field in OUTER_FIELDS else inner
            if self.is_evaluated_outside(node, field):
                assert block.parent
                scope = block.parent
            items = list(value) if isinstance(value, list) else [value]
            for at, item in enumerate(items):
                if isinstance(item, ast.AST) and (item._fields or item._attributes):
                    if isinstance(node, ast.ClassDef) and field == "body":
                        inner.statement = at
                    self.parents[item] = node
                    items[at] = self.probe(item, scope)
            setattr(twin, field, items if isinstance(value, list) else items[0])
        return marked(twin, marker)

    def probe_plain(self, node: ast.AST, block: Block) -> ast.AST:
        """The same, in half the time, for a node that has no name or scope of its own."""
        twin = type(node).__new__(type(node))
        fields = twin.__dict__ = vars(node).copy()
        for child in children(node):
            self.parents[child] = node
        for field in BRANCHES[type(node)]:
            if type(value := fields.get(field)) is list:
                fields[field] = [self.probe(item, block) for item in value]
            elif value is not None:
                fields[field] = self.probe(value, block)
        fields["lineno"] = 0
        return twin

    def is_evaluated_outside(self, node: ast.AST, field: str) -> bool:
        if isinstance(node, ast.comprehension):
            return field == "iter" and self.parents[node].generators[0] is node  # type: ignore[attr-defined]
        return field in ("defaults", "kw_defaults") or (isinstance(node, ast.arg) and field == "annotation")

    def record(self, node: ast.AST, block: Block) -> None:
        match node:
            case ast.Name(name):
                act = act_of(node, self.parents[node])
            case ast.alias(path, asname) if path != "*":
                name, act = asname or path.partition(".")[0], Act.WRITE
            case (
                ast.arg(name)
                | ast.FunctionDef(name)
                | ast.AsyncFunctionDef(name)
                | ast.ClassDef(name)
                | ast.ExceptHandler(name=str(name))
                | ast.MatchAs(name=str(name))
                | ast.MatchStar(str(name))
                | ast.MatchMapping(rest=str(name))
            ):
                act = Act.WRITE
            case _:
                return
        if block.prefix and name.startswith("__") and not name.endswith("__"):
            name = f"_{block.prefix}{name}"
        self.accesses.append(Access(node, name, act, block, block.statement))


def act_of(node: ast.Name | ast.Attribute, parent: ast.AST) -> Act:
    if isinstance(node.ctx, ast.Load):
        return Act.READ
    if isinstance(parent, ast.AnnAssign) and not parent.value:
        return Act.DECLARE
    return Act.UPDATE if isinstance(node.ctx, ast.Del) or isinstance(parent, ast.AugAssign) else Act.WRITE


def marked(twin: Any, marker: ast.Name | None) -> Any:
    """A comprehension becomes a generator, which has a table of its own in every version of Python."""
    match twin:
        case ast.JoinedStr(values):
            return ast.List(values, ast.Load())
        case ast.FormattedValue(value, _, specification):
            return ast.List([value, *filter(None, [specification])], ast.Load())
        case ast.ImportFrom("__future__"):
            return ast.Pass()
        case _ if not marker:
            return twin
        case ast.Lambda(arguments):
            arguments.kwonlyargs.append(ast.arg(marker.id))
            arguments.kw_defaults.append(None)
            return twin
        case _ if isinstance(twin, Comprehension):
            twin.generators[0].ifs.append(marker)
            item = ast.Compare(twin.key, [ast.Eq()], [twin.value]) if isinstance(twin, ast.DictComp) else twin.elt
            return ast.GeneratorExp(item, twin.generators)
    twin.body.append(ast.Expr(marker))
    return twin
