"""The tests at a module's top level that come out the same on every Python that can run the zip."""

import ast
from collections.abc import Set
from functools import cache
from typing import Any

from py13k_builder.link.fallback import imports_of
from py13k_builder.link.import_graph import ImportGraph
from py13k_compressor.python.analysis.assignment import Assignment
from py13k_compressor.python.analysis.libraries import INERT_MODULES, named
from py13k_compressor.python.program import OLDEST_PYTHON, statements
from py13k_compressor.python.rewrite.fold import COMPARISONS

VERSIONS = [(3, minor, micro, "final", 0) for minor in range(OLDEST_PYTHON[1], 100) for micro in (0, 99)]
OLDEST_HEX = OLDEST_PYTHON[0] << 24 | OLDEST_PYTHON[1] << 16
# Code for older Pythons tries these first. The list is fixed, so that every Python builds the same bytes.
ALWAYS_THERE = INERT_MODULES.union(
    named("", "builtins configparser html html.entities html.parser importlib.metadata queue urllib.parse"),
    named("importlib.metadata", "PackageNotFoundError distribution metadata version"),
    named("collections", "ChainMap Counter OrderedDict UserDict UserList UserString defaultdict deque namedtuple"),
    named("collections.abc", "Callable Collection Container Generator Hashable Iterable Iterator Mapping Sequence Set"),
    named("collections.abc", "ItemsView KeysView MutableMapping MutableSequence MutableSet Sized ValuesView"),
    named("contextlib", "ExitStack nullcontext suppress"),
    named("functools", "cache cached_property cmp_to_key lru_cache reduce singledispatch total_ordering"),
    named("html", "escape unescape entities.name2codepoint parser.HTMLParser"),
    named("io", "BytesIO StringIO"),
    named("itertools", "accumulate filterfalse pairwise zip_longest"),
    named("math", "gcd inf isclose isfinite"),
    named("time", "monotonic perf_counter"),
    named("typing", "Annotated Final Literal ParamSpec Protocol Self TypeAlias TypedDict TypeGuard final"),
    named("urllib.parse", "parse_qs parse_qsl quote quote_plus unquote urlencode urljoin urlparse urlsplit urlunparse"),
)


class Decided:
    """Anything may set the globals of the `exposed` modules, and those with a name in `kept`."""

    def __init__(self, graph: ImportGraph, exposed: Set[str], kept: Set[str]) -> None:
        self.graph = graph
        self.exposed = exposed
        self.kept = kept
        self.assignment = cache(lambda module: Assignment(graph.indexes[module]))
        self.flags: dict[ast.AST, bool | None] = {}

    def truth(self, test: ast.expr, module: str) -> bool | None:
        """`sys.version_info[0] == 2` => False, and so is a `PY2` that is set to that."""
        match test:
            case ast.Constant(int() | None as value):
                return bool(value)
            case ast.UnaryOp(ast.Not(), operand):
                return None if (inner := self.truth(operand, module)) is None else not inner
            case ast.BoolOp(op, operands):
                for found in (self.truth(each, module) for each in operands):
                    if found is None or found == isinstance(op, ast.Or):
                        break
                return found
            case ast.Name() | ast.Attribute():
                return self.flag(test, module)
        return self.version_test(test, module)

    def flag(self, read: ast.Name | ast.Attribute, module: str) -> bool | None:
        places = self.graph.meanings(read, module)
        found = self.graph.definition(read, module)
        if not found or any(home in self.exposed or name in self.kept for home, name in places):
            return None
        home, target = found
        index, root = self.graph.indexes[home], read
        while isinstance(root, ast.Attribute):
            root = root.value  # type: ignore[assignment]
        body, statement = index.program.tree.body, index.parents[target]
        if not isinstance(statement, ast.Assign) or statement not in body or not self.assignment(module).is_set(root):
            return None
        # In a circle of imports, another module could look before it is set.
        earlier = [each for top in body[: body.index(statement)] for each in (top, *statements(top))]
        if home != module and any(name in self.graph.indexes for each in earlier for name in imports_of(each)):
            return None
        if target not in self.flags:
            self.flags[target] = None  # in case it is made of itself
            self.flags[target] = self.truth(statement.value, home)
        return self.flags[target]

    def version_test(self, test: ast.AST, module: str) -> bool | None:
        match test:
            case ast.Compare(left, [op], [ast.Constant(int(older))]) if older in range(1 << 24, OLDEST_HEX):
                is_known = type(op) in COMPARISONS and self.graph.library(left, module) == "sys.hexversion"
                return COMPARISONS[type(op)](OLDEST_HEX, older) if is_known else None
            case ast.Compare(left, [op], [right]) if type(op) in COMPARISONS:
                bound, parts = literal_version(right), self.version_parts(left, module)
                if parts and type(bound) is type(parts[0]):
                    answers = {COMPARISONS[type(op)](part, bound) for part in parts}
                    return answers.pop() if len(answers) == 1 else None
        return None

    def version_parts(self, node: ast.expr, module: str) -> list[Any]:
        """What `sys.version_info`, or a part of it, is in each version."""
        part: int | slice = slice(None)
        match node:
            case ast.Subscript(whole, ast.Constant(int(at))) if at in (0, 1):
                node, part = whole, at
            case ast.Subscript(whole, ast.Slice(None | ast.Constant(0), ast.Constant(int(end)), None)):
                node, part = whole, slice(end)
            case ast.Attribute(whole, "major" | "minor" as field):
                node, part = whole, int(field == "minor")
        return [each[part] for each in VERSIONS] if self.graph.library(node, module) == "sys.version_info" else []

    def taken(self, statement: ast.stmt, module: str) -> tuple[list[ast.stmt], list[ast.stmt]] | None:
        """The statements of an `if` or a `try` that run, and those that never do. None if that depends."""
        match statement:
            case ast.If(test, body, orelse) if (found := self.truth(test, module)) is not None:
                return (body, orelse) if found else (orelse, body)
            case ast.Try(body, handlers, orelse, []) if all(map(self.cannot_fail, body)):
                return [*body, *orelse], [each for handler in handlers for each in handler.body]
        return None

    def cannot_fail(self, statement: ast.stmt) -> bool:
        paths = imports_of(statement)
        return bool(paths) and paths[-1] in ALWAYS_THERE and paths[0] not in self.graph.modules


def literal_version(node: ast.expr) -> int | tuple[int, ...] | None:
    """Not one that is within a version that can run the zip, such as `(3, 12, 1)`."""
    match node:
        case ast.Constant(int(number)) if number < len(VERSIONS) // 2:
            return number
        case ast.Tuple(items):
            numbers = tuple(n for each in items if isinstance(each, ast.Constant) and type(n := each.value) is int)
            is_whole = len(numbers) == len(items) and all(number < len(VERSIONS) // 2 for number in numbers)
            return numbers if is_whole and (len(numbers) <= len(OLDEST_PYTHON) or numbers < OLDEST_PYTHON) else None
    return None
