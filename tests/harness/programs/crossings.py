"""Which statements ran in which scopes. It is read from the programs and their traces, and not from the grammar."""

import ast
from itertools import product

from tests.harness.programs.comparing import run_source
from tests.harness.programs.focus import FOCUSES, focus_of
from tests.harness.programs.grammar import generate
from tests.harness.programs.imports import unwritten_modules

FUNCTIONS = ("function", "nested function", "method", "generator", "coroutine")
SCOPES = (*FUNCTIONS, "module", "lazy module", "class", "nested class")
ANYWHERE = """Assign AugAssign AnnAssign Delete For While Break Continue If With Try TryStar Raise Assert Match
    FunctionDef AsyncFunctionDef ClassDef Import ImportFrom NamedExpr Lambda comprehension Starred"""
STATEMENTS_IN_SCOPES = {
    *product(ANYWHERE.split(), SCOPES),
    *product(["Return", "Global"], FUNCTIONS),
    *product(["NamedExpr", "Lambda", "comprehension", "Call"], ["lambda", "comprehension"]),
    *product(["Nonlocal"], ["nested function", "method", "generator", "coroutine", "nested class"]),
    *product(["Await", "AsyncWith", "AsyncFor"], ["coroutine"]),
    *product(["Yield", "YieldFrom"], ["generator"]),
    ("Global", "class"),
}
STORES = ("Assign", "AugAssign", "AnnAssign", "Delete", "For", "withitem", "Tuple")
PLACES = ("a module's variable", "an attribute", "an item")
STORES_IN_SCOPES = {
    *product([f"{store} to {place}" for store, place in product(STORES, PLACES)], SCOPES),
    ("comprehension to a module's variable", "comprehension"),
}
MODULE_WORDS = {name.rpartition(".")[2] for name in unwritten_modules()}


def inner_scope(node, outer):
    is_nested = outer not in ("module", "lazy module")
    match node:
        case ast.ClassDef():
            return "nested class" if is_nested else "class"
        case ast.AsyncFunctionDef():
            return "coroutine"
        case ast.FunctionDef(body=[*_, ast.Expr(ast.Yield())]):
            return "generator"
        case ast.FunctionDef():
            return "method" if outer.endswith("class") else "nested function" if is_nested else "function"
        case ast.Lambda():
            return "lambda"
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return "comprehension"
    return outer


def place_stored_to(node):
    match node:
        case ast.Attribute(ast.Name(word) | ast.Attribute(attr=word), ctx=ast.Store() | ast.Del()):
            return "a module's variable" if word in MODULE_WORDS else "an attribute"
        case ast.Subscript(ctx=ast.Store() | ast.Del()):
            return "an item"
    return None


def crossings_in(parent, scope, ran):
    """A declaration is no instruction, so it counts if the function or class that it is in has run."""
    scope = inner_scope(parent, scope)
    for node in ast.iter_child_nodes(parent):
        witness = parent.body[-1] if isinstance(node, ast.Global | ast.Nonlocal) else node
        if str(getattr(witness, "lineno", "")) in ran:
            yield "comprehension" if hasattr(node, "generators") else type(node).__name__, scope
            if place := place_stored_to(node):
                yield f"{type(parent).__name__} to {place}", scope
        yield from crossings_in(node, scope, ran)


def crossings(runner, seed):
    program = generate(seed)
    lines = run_source(runner, program, is_traced=True).lines
    for name, text in program.files.items():
        if name.endswith(".py"):
            scope = "lazy module" if f"{name}:lazy" in lines else "module"
            ran = {line.partition(":")[2] for line in lines if line.startswith(f"{name}:")}
            yield from crossings_in(ast.parse(text), scope, ran)


def never_run(runner, wanted, seeds):
    """To save time, a seed is passed over if it is aimed at a pair that has run, while others can be aimed at."""
    missing = set(wanted)
    for seed in seeds:
        if focus_of(seed) in missing or missing.isdisjoint(FOCUSES):
            missing.difference_update(crossings(runner, seed))
        if not missing:
            break
    return missing
