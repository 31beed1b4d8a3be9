"""Functions of every kind. A body can call only what was defined before it, so nothing recurses by accident."""

from tests.harness.programs.expressions import (
    condition,
    literal,
    number,
    place,
    read,
    result_of,
    show,
    target,
)
from tests.harness.programs.scopes import FUNCTIONS, indented
from tests.harness.programs.things import NUMBER, OPAQUE, Parameter, Thing


def signature(scope, inner, parameters=None):
    """The parameters, bound in `inner`, and their text. Defaults are worked out in `scope`."""
    if parameters is None:
        count = scope.one_of(0, 0, 1, 1, 2, 3)
        names = [inner.define(NUMBER, is_new=True) for _ in range(count)]
        first_default, first_named = scope.rng.randint(0, count), count - scope.chance(0.2)
        unnamed = int(first_named > 0 and scope.chance(0.15))
        parameters = [Parameter(n, at >= first_default, at < first_named, at >= unnamed) for at, n in enumerate(names)]
    words = []
    for parameter in parameters:
        inner.settle(inner.bind(parameter.name, NUMBER))
        word = parameter.name + (": int" if inner.kind != "lambda" and scope.chance(0.15) else "")
        if parameter.has_default:
            word += f"={number(scope, 0)}"
        if not parameter.by_position:
            word = f"*{inner.claim(OPAQUE) if scope.chance(0.3) else ''}, {word}"
        words.append(word if parameter.by_keyword else f"{word}, /")
    if scope.chance(0.05):
        words.append(f"**{inner.claim(OPAQUE, avoid=[each.name for each in parameters])}")
    return tuple(parameters), words


def body(inner, *, first=(), extra=None):
    """`extra` is added to the result."""
    inner.jumps = ("return",)
    lines = [*first, *inner.statements(3)]
    result = f"{number(inner)} + {extra or read(inner)}"
    lines.append(f"yield {result}" if inner.kind in ("generator", "stream") else f"return {result}")
    docstring = ['"""What it does."""'] if inner.chance(0.1) else []
    return indented([*docstring, *inner.declarations(), *lines])


def used(scope, name, thing):
    """Most definitions are called at once. The rest are called later, or never."""
    scope.settle(name)
    return [show(scope, result_of(scope, name, thing))] if scope.chance(0.8) else []


def decorator(scope):
    """Lines that define one, and its name."""
    if scope.chance(0.4):
        return [], scope.library("functools", "cache")
    name, inner = scope.claim(OPAQUE), scope.child("function")
    wrapped, wrapper, spread, named = (inner.claim(OPAQUE) for _ in range(4))
    if scope.chance(0.3):
        return [f"def {name}({wrapped}):", f"    {show(inner, f'{wrapped} is None')}", f"    return {wrapped}"], name
    lines = [f"@{scope.library('functools', 'wraps')}({wrapped})"] if scope.chance(0.5) else []
    lines += [f"def {wrapper}(*{spread}, **{named}): return {wrapped}(*{spread}, **{named}) + {read(inner)}"]
    return [f"def {name}({wrapped}):", *indented([*lines, f"return {wrapper}"])], name


def function(scope, kind=None):
    kind = kind or scope.one_of("function", "function", "function", "function", "generator", "coroutine", *FUNCTIONS)
    thing, inner, lines = Thing(kind), scope.child(kind), []
    if kind == "function" and scope.chance(0.2):
        lines, decorator_name = decorator(scope)
        lines.append(f"@{decorator_name}")
    name = scope.claim(thing)
    thing.parameters, words = signature(scope, inner)
    word = "async def" if kind in ("coroutine", "stream") else "def"
    lines += [f"{word} {name}({', '.join(words)}){scope.one_of('', '', '', ' -> int')}:", *body(inner)]
    thing.cost = inner.cost
    return lines + used(scope, name, thing)


def named_lambda(scope):
    thing, inner = Thing("function"), scope.child("lambda")
    name = scope.claim(thing)
    thing.parameters, words = signature(scope, inner)
    line = f"{name} = lambda {', '.join(words)}: {number(inner, 2)}"
    thing.cost = inner.cost
    return [line, *used(scope, name, thing)]


def rival_functions(scope):
    """Two definitions of one name, with the same parameters."""
    thing, test, lines = Thing("function"), condition(scope), []
    name, parameters = scope.claim(thing), None
    for head in f"if {test}:", "else:":
        with scope.branch():
            inner = scope.child("function")
            parameters, words = signature(scope, inner, parameters)
            result = f"return {number(inner)}"
            lines += [head, f"    def {name}({', '.join(words)}): {'; '.join([*inner.declarations(), result])}"]
        thing.cost += inner.cost
    thing.parameters = parameters
    return lines + used(scope, name, thing)


def closure_maker(scope):
    """The variables of a call outlive it."""
    thing, outer = Thing("function"), scope.child("function")
    maker, name = scope.claim(OPAQUE), scope.claim(thing)
    state, inner = outer.define(NUMBER), outer.child("function")
    made = outer.claim(OPAQUE)
    inner.declare(state)
    thing.parameters, words = signature(outer, inner)
    lines = [f"def {made}({', '.join(words)}):", *body(inner, first=[f"{state} += 1"], extra=state), f"return {made}"]
    thing.cost = inner.cost
    return [f"def {maker}({state}):", *indented(lines), f"{name} = {maker}({read(scope)})", *used(scope, name, thing)]


def recursion(scope):
    if scope.kind == "class":
        return None
    name, inner = scope.claim(OPAQUE), scope.child("function")
    inner.borrow(name)
    left = inner.define(Thing("constant"))
    lines = [f"if {left} <= 0: return {read(inner)}", *inner.statements(1), f"return {name}({left}={left} - 1) + 1"]
    scope.spend(2 * inner.cost)
    return [f"def {name}({left}):", *indented(inner.declarations() + lines), show(scope, f"{name}(2)")]


def context_manager(scope):
    thing, inner = Thing("manager"), scope.child("function")
    name = scope.claim(thing)
    thing.parameters, words = signature(scope, inner)
    lines = [f"try: yield {number(inner)}", "finally:", *inner.block(most=1)]
    head = [f"@{scope.library('contextlib', 'contextmanager')}", f"def {name}({', '.join(words)}):"]
    thing.cost = inner.cost
    scope.settle(name)
    return [*head, *indented(inner.declarations() + lines)]


def setup_function(scope):
    """All that it binds is global: variables, functions, classes and imports."""
    if scope.kind != "module":
        return None
    name, inner = scope.claim(OPAQUE), scope.child("function")
    inner.publishes = True
    lines = inner.statements(3)
    scope.known.update(inner.known)
    return [f"def {name}():", *indented(inner.declarations() + lines), f"{name}()"]


def temporaries(scope):
    """A local that is read once, where moving its value past a call would change what happens."""
    name, inner = scope.claim(OPAQUE), scope.child("function")
    changer = inner.child("function")
    where = place(changer)
    if not where:
        return [f"{name} = 0"]
    bump, held = inner.claim(OPAQUE), inner.claim(OPAQUE)
    change = [*changer.declarations(), f"{where} += 1", show(changer, where), f"return {where}"]
    value = scope.one_of(where, f"{where} * 2", f"{bump}()", f"[{where}, {bump}()][0]")
    other = scope.one_of(f"{bump}()", f"{bump}()", where)
    shapes = (
        "{other} - {held}",
        "{held} - {other}",
        "{other} and {held}",
        "{held} if {other} % 2 else 0",
        "0 < {other} < {held}",
        "({{{other}: {held}}}).popitem()[1]",
        "[{held} for each in ({other}, 1)][1]",
        "(lambda given: given - {held})({other})",
        "(lambda first, second: first - second)(second={other}, first={held})",
    )
    reading = scope.rng.choice(shapes).format(held=held, other=other)
    last = scope.one_of(
        [f"return {reading}"],
        [f"box = [0, 0]; box[{other} % 2] = {held}", "return box[0]"],
        [f"{(store := target(inner))} = {reading}", f"return {store}"],
        [f"for each in range(2): {show(inner, reading)}", f"return {literal(scope)}"],
    )
    lines = [*inner.declarations(), f"def {bump}():", *indented(change), f"{held} = {value}", *last]
    return [f"def {name}():", *indented(lines), show(scope, f"{name}()")]
