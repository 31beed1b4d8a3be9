"""What a linked program can tell of having been hoisted. These need all of it at once, unlike those in fallback.py."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from py13k_builder.link.loader import loader_name
from py13k_builder.link.optional_packages import OptionalPackage
from py13k_compressor.python.analysis.assignment import Assignment
from py13k_compressor.python.analysis.errors import Errors
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.logs import PLACE_FIELDS, logged_fields
from py13k_compressor.python.analysis.reflection import is_read
from py13k_compressor.python.analysis.spreads import doubtful_spreads
from py13k_compressor.python.analysis.unfamiliar import Reason, special_names, unfamiliar_packages, unfamiliar_python
from py13k_compressor.python.naming.names import BUILTINS
from py13k_compressor.python.program import provenance, run_at_once, walk, words_of, written_name

GETTEXT_BUILTINS = named("", "_ gettext ngettext pgettext npgettext")
# These reach any name, but no docstring or annotation.
PROFILERS = named("", "cProfile dis faulthandler imp profile pstats runpy timeit tracemalloc")
FRAME_READERS = named("", "currentframe getfile getframeinfo getmodule getouterframes getsourcefile stack trace")
FOLDED = ast.Constant | ast.Tuple | ast.UnaryOp | ast.BinOp
LINE_READERS = named("", "f_lineno tb_lineno co_firstlineno getframeinfo getsourcelines findsource")


@dataclass(frozen=True)
class Escape:
    """Why a module must stay unhoisted: all of them, if `module` is None. The other fields say what else must stay."""

    node: ast.AST
    cause: str
    module: str | None = None
    keeps_descriptions: bool = False
    keeps_lines: bool = False


@dataclass(frozen=True)
class Doubt:
    """A read of another module's global, which may be unset. With `is_unimported`, so may the module's own name.

    If it `is_missing`, the node is the error that an import of it raises, which has lost its text.
    """

    node: ast.Name
    owner: str
    is_unimported: bool
    is_missing: bool = False


def escapes(index: Index, doubts: Sequence[Doubt]) -> Iterator[Escape]:
    for field, node in logged_fields(index).items():
        if field in PLACE_FIELDS:
            yield Escape(node, "the log may show which file and line wrote each record", keeps_lines=True)
    walks_stack = index.libraries & {"inspect", "traceback"} and any(unfamiliar_python(index))
    if reader := index.first_use(LINE_READERS | ({"lineno", "filename"} if walks_stack else set())):
        yield Escape(reader, "this reads which file and line the code is in", keeps_lines=True)
    for call in index.all(ast.Call):
        is_by_module = call.args[3:] or any(keyword.arg == "module" for keyword in call.keywords)
        if is_by_module and index.library(call.func) == "warnings.filterwarnings" and provenance(call):
            yield Escape(call, "this filters warnings by their module")
    for node in reordered_sets(index):
        yield Escape(node, "an equal set is written in another order, and Python would share one", keeps_lines=True)
    describers = {statement for library, statement in index.imports.items() if library not in PROFILERS}
    for reason in (*unfamiliar_python(index), *packages_given_objects(index)):
        inspects = reason.cause.startswith("`inspect") and not FRAME_READERS.intersection(words_of(reason.node))
        yield Escape(reason.node, reason.cause, keeps_descriptions=inspects or reason.node in describers)
    for keyword in (each for each in index.all(ast.keyword) if each.arg == "eval_str"):
        yield Escape(keyword, "this looks the names in annotations up in their modules")
    for node, name in special_names(index):
        if name == "__del__" and not is_read(node) and not is_empty(node):
            yield Escape(node, "as the game ends, Python runs each __del__ module by module")
    errors, assignment = Errors(index), Assignment(index)
    for doubt in doubts:
        if doubt.is_missing:
            if doubt.node in errors.failed_imports_read:
                yield Escape(doubt.node, "this import fails, and the error's text is read", doubt.owner)
        elif doubt.is_unimported and doubt.node in errors.survived:
            yield Escape(doubt.node, "this may run before its import, and the error is caught", doubt.owner)
        elif doubt.node in errors.probed and not assignment.is_set(doubt.node):
            name = written_name(doubt.node.id)
            yield Escape(doubt.node, f"`{name}` may not be set yet, and the kind of error is looked at", doubt.owner)
    yield from unset_globals(index, errors, assignment)
    yield from leftovers(index, assignment)
    yield from shown_functions(index, errors)


def packages_given_objects(index: Index) -> Iterator[Reason]:
    tops = {statement: library.partition(".")[0] for library, statement in index.imports.items()}
    for reason in unfamiliar_packages(index, among_attribute_readers=False):
        if not OptionalPackage(tops[reason.node], index).is_given_only_values():
            yield reason


def shown_functions(index: Index, errors: Errors) -> Iterator[Escape]:
    """A hoisted function has lost its module's name, and a lazy module's top level has gained its loader's."""
    for call, functions in doubtful_spreads(errors):
        if functions is None:
            yield Escape(call, "the error of a bad `*` or `**` names the function's module, and its text is read")
    is_logged = "funcName" in logged_fields(index)
    for loader in index.all(ast.FunctionDef):
        owner = loader.name.partition(".<")[0]
        if loader.name == loader_name(owner):
            lambdas = [node for s in loader.body for node in run_at_once(s) if isinstance(node, ast.Lambda)]
            if is_logged or not errors.quoted.isdisjoint(lambdas):
                yield Escape(loader, "the name of the function that would load this module could be shown", owner)


def leftovers(index: Index, assignment: Assignment) -> Iterator[Escape]:
    """When a lazy module fails and is imported again, Python starts it with no globals, but its loader cannot."""
    for variable in index.hoisted.variables.values():
        owner, _, name = variable.name.rpartition(":")
        for mention in variable.mentions if variable.bindings else ():
            node, is_loading = mention.node, getattr(mention.scope.node, "name", "") == loader_name(owner)
            is_tried = is_loading and isinstance(node, ast.Name) and is_looked_up(node, index) and index.is_tried(node)
            if is_tried and not assignment.is_set(node) and provenance(node):  # type: ignore[arg-type]
                yield Escape(node, f"`{name}` could be left from an import that failed", owner)


def is_looked_up(node: ast.Name, index: Index) -> bool:
    return is_read(node) or isinstance(index.parents[node], ast.AugAssign)


def is_empty(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and all(isinstance(statement, ast.Pass) for statement in node.body)


def unset_globals(index: Index, errors: Errors, assignment: Assignment) -> Iterator[Escape]:
    """Until it is set, a global is looked for among the builtins by its own name, which the error then shows."""
    added = {path for path in index.patched if "." not in path}
    if "gettext" in index.libraries and "install" in index.words:
        added |= GETTEXT_BUILTINS
    namesakes = Counter(map(written_name, index.hoisted.variables))
    for variable in index.hoisted.variables.values():
        owner, _, name = variable.name.rpartition(":")
        if not owner or not (name in added or (namesakes[name] > 1 and errors.quoted)):
            continue
        for node in (mention.node for mention in variable.mentions):
            if isinstance(node, ast.Name) and is_looked_up(node, index):
                if name in added and (name in BUILTINS or not assignment.is_set(node)):
                    yield Escape(node, f"`{name}` may be a global, or a builtin that the game adds", owner)
                elif node in errors.quoted and not assignment.is_set(node):
                    yield Escape(node, f"`{name}` may not be set yet, and the error's text is read", owner)


def reordered_sets(index: Index) -> Iterator[ast.Set]:
    """The compiler makes one frozenset of equal sets of constants in a file, in the order of the first."""
    orders: dict[frozenset[object], list[tuple[list[object], ast.Set]]] = {}
    for node in index.all(ast.Set):
        if all(
            isinstance(part, FOLDED) and not isinstance(getattr(part, "value", 0), str) for part in walk(*node.elts)
        ):
            constants = compile(f"_ in {ast.unparse(node)}", "", "eval").co_consts
            for frozen in (each for each in constants if isinstance(each, frozenset)):
                orders.setdefault(frozen, []).append((list(frozen), node))
    for twins in orders.values():
        if any(order != twins[0][0] for order, _ in twins):
            yield from (node for _, node in twins if not isinstance(index.parents[node], ast.Compare))
