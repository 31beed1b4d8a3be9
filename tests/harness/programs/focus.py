"""Each seed puts one kind of statement in one kind of scope. Chance alone would leave the rarer pairs untried."""

from functools import partial
from itertools import product

from tests.harness.programs import classes, control, functions, imports, statements
from tests.harness.programs.expressions import comprehension, show
from tests.harness.programs.things import NUMBER


def function_of(kind):
    return partial(functions.function, kind=kind)


def printed_comprehension(scope):
    return [show(scope, comprehension(scope, 1))]


def any_class(scope):
    kinds = classes.subclass, classes.slotted_class, classes.data_class, classes.named_tuple, classes.enumeration
    return scope.rng.choice(kinds)(scope)


def any_loop(scope):
    return scope.one_of(control.for_loop, control.while_loop)(scope)


def store_by(route, rule, scope):
    """A statement that stores by this route, after whatever it takes to have such a place."""
    provider = {"module": imports.importing, "object": classes.slotted_class, "subscript": statements.container}[route]
    has_place = any(path.route == route and path.thing is NUMBER for path in scope.paths())
    lines = [] if has_place else provider(scope) or []
    scope.draft.next_store = route
    return lines + (rule(scope) or [])


# Each rule writes the first statement inside the one before it.
SCOPES = {
    "module": [],
    "function": [function_of("function")],
    "nested function": [function_of("function"), function_of("function")],
    "method": [classes.class_with_method],
    "generator": [function_of("generator")],
    "coroutine": [function_of("coroutine")],
    "class": [classes.class_with_statements],
    "nested class": [function_of("function"), classes.class_with_statements],
    "lazy module": [function_of("function"), partial(imports.importing, is_first=True)],
}
STATEMENTS = {
    "Assign": [statements.assignment],
    "Starred": [statements.starred],
    "AugAssign": [statements.augmented],
    "AnnAssign": [statements.annotated],
    "Delete": [statements.deletion],
    "NamedExpr": [statements.walrus_statement],
    "For": [control.for_loop],
    "While": [control.while_loop],
    "Break": [any_loop, partial(statements.jump, word="break")],
    "Continue": [any_loop, partial(statements.jump, word="continue")],
    "If": [control.branch],
    "With": [control.with_block],
    "Try": [control.try_block],
    "TryStar": [control.try_star],
    "Raise": [control.try_block, partial(statements.jump, word="raise")],
    "Assert": [statements.assertion],
    "Match": [control.match_block],
    "FunctionDef": [function_of("function")],
    "AsyncFunctionDef": [function_of("coroutine")],
    "ClassDef": [any_class],
    "Lambda": [functions.named_lambda],
    "comprehension": [printed_comprehension],
    "Import": [imports.importing],
    "ImportFrom": [imports.importing],
}
STORES = {
    "Assign": statements.assignment,
    "AugAssign": statements.augmented,
    "AnnAssign": statements.annotated,
    "Tuple": statements.unpacking,
    "Delete": statements.deletion,
    "For": control.for_loop,
    "withitem": control.with_block,
}
PLACES = {"a module's variable": "module", "an attribute": "object", "an item": "subscript"}
STATEMENTS |= {
    f"{store} to {place}": [partial(store_by, PLACES[place], STORES[store])] for store, place in product(STORES, PLACES)
}
SPECIAL = {
    ("AsyncFor", "coroutine"): [control.async_loop],
    ("AsyncWith", "coroutine"): [control.with_block],
    ("Return", "generator"): [partial(statements.jump, word="return")],
    ("YieldFrom", "generator"): [statements.delegation],
    ("Nonlocal", "nested class"): [statements.augmented],
}
SCRIPTS = {(statement, scope): STATEMENTS[statement] for statement, scope in product(STATEMENTS, SCOPES)} | SPECIAL
FOCUSES = list(SCRIPTS)
STRIDE = 101  # has no factor in common with their number, and makes a short run of seeds a fair sample


def focus_of(seed):
    return FOCUSES[seed * STRIDE % len(FOCUSES)]


def script_for(seed):
    statement, scope = focus_of(seed)
    return [*SCOPES[scope], *SCRIPTS[statement, scope]]
