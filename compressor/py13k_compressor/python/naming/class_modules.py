"""Give a hoisted class its module's name back, where the program could show it."""

import ast

from py13k_compressor.python.analysis.classes import is_exception
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import PLAIN_BASES, RECORD_BASES, named
from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.analysis.spreads import doubtful_spreads
from py13k_compressor.python.program import blocks, fill_lines

CLASS_MAKERS = RECORD_BASES | named("", "collections.namedtuple dataclasses.make_dataclass type typing.NewType")
LEADS_TO_CLASSES = named(
    "", "__base__ __bases__ __mro__ mro getmro __subclasses__ __init_subclass__ __new__ __module__"
)
# The objects of these show their class's name alone, or not even that.
OWN_REPR = PLAIN_BASES - {"threading.Thread"} - {base for base in PLAIN_BASES if base.startswith("collections.abc")}


def makes_class(node: ast.expr, index: Index) -> bool:
    return (
        isinstance(node, ast.Call) and len(node.args + node.keywords) > 1 and index.library(node.func) in CLASS_MAKERS
    )


def shown_modules(safety: MangleSafety) -> dict[ast.stmt, str]:
    """Each statement that makes such a class or function, and the module that it was written in."""
    index, classes = safety.index, safety.classes
    makers = [s for s in index.all(ast.Assign) if makes_class(s.value, index) and isinstance(s.targets[0], ast.Name)]
    modules: dict[ast.stmt, str] = {s: name for s in (*classes.all, *makers) if (name := vars(s).get("source_module"))}
    if spreads := list(doubtful_spreads(safety.escapes.errors)):
        called = [each for _, functions in spreads for each in functions or ()]
        return modules | {each: name for each in called if (name := vars(each).get("source_module"))}
    if not modules or not safety.shows_objects:
        return {}
    if any_class_is_reached(safety):
        return modules

    def is_shown(node: ast.stmt) -> bool:
        if not isinstance(node, ast.ClassDef):
            return True
        is_error = any(map(is_exception, classes.foreign[node]))
        if is_error or classes.is_handed_out(node) or classes.is_customised(node) or "__repr__" in index.words:
            return True
        writes_own = any(
            classes.is_dataclass(each) or "__repr__" in classes.names(each) for each in classes.lineage[node]
        )
        return not writes_own and not classes.foreign[node] & OWN_REPR

    return {node: module for node, module in modules.items() if is_shown(node)}


def any_class_is_reached(safety: MangleSafety) -> bool:
    """`type(ship)` gives a class, unless all that is done with it is to call it, compare it or read its name."""
    index = safety.index
    if safety.keeps_everything or index.first_use(LEADS_TO_CLASSES):
        return True
    found = [index.parents[n] if index.is_callee(n) else n for n in index.words.get("type", ()) if index.library(n)]  # type: ignore[arg-type]
    found += index.words.get("__class__", ())
    for method in index.functions:
        if any(index.library(each) == "classmethod" for each in method.decorator_list) and method.args.args:
            found += [mention.node for mention in index.variables[method.args.args[0]].mentions[1:]]
    return not all(index.is_callee(n) or isinstance(index.parents[n], ast.Attribute | ast.Compare) for n in found)


def restore_modules(tree: ast.Module, modules: dict[ast.stmt, str]) -> None:
    """`class Orc: ...` => `class Orc: __module__ = "monsters"; ...`."""
    for _, block in list(blocks(tree)) if modules else ():
        block[:] = [new for old in block for new in (with_module(old, modules[old]) if old in modules else [old])]


def with_module(node: ast.stmt, module: str) -> list[ast.stmt]:
    def setting(target: ast.expr) -> ast.stmt:
        return fill_lines(ast.copy_location(ast.Assign([target], ast.Constant(module), lineno=0), node))

    # For an annotation that is text, dataclass looks the module up, and must find one.
    has_texts = any(
        isinstance(getattr(getattr(each, "annotation", None), "value", None), str) for each in ast.walk(node)
    )
    if isinstance(node, ast.ClassDef) and not has_texts:
        node.body.insert(ast.get_docstring(node) is not None, setting(ast.Name("__module__", ast.Store())))
        node.body[:] = [statement for statement in node.body if not isinstance(statement, ast.Pass)]
        return [node]
    name = node.name if isinstance(node, Definition) else node.targets[0].id  # type: ignore[attr-defined]
    return [node, setting(ast.Attribute(ast.Name(name, ast.Load()), "__module__", ast.Store()))]
