"""Expressions whose values are ints, and the places that one can be stored in."""

from tests.harness.programs.things import INTS, NUMBER

DEAREST_CALL = 30
FLOATS = ("0.5", "2.0", "1e3", "0.1", "-0.0", "1.25", "1e-3", "100000.0")
TEXTS = ("'go'", "''", "'Game over'", "'a'", "'é'", "'{0}'", "'speed'")
# Its coroutines never wait, so they need no event loop.
FINISH = """def finish(task):
    try: task.send(None)
    except StopIteration as stop: return stop.value"""


def literal(scope):
    return str(scope.one_of(0, 1, 1, 2, 3, 4, 5, 7, 9, 10, 64, 255, 1000, 65536, -1, -3))


def read(scope):
    path = scope.find(*INTS)
    return path.text if path else literal(scope)


def constant(scope, kind, *literals):
    """A named constant if there is one, and otherwise one of the literals."""
    path = scope.find(kind) if scope.chance(0.8) else None
    return path.text if path else scope.one_of(*literals)


def fixed(scope):
    return constant(scope, "constant", literal(scope))


def number(scope, depth=1):
    if depth <= 0 or scope.chance(0.35):
        return read(scope) if scope.chance(0.75) else literal(scope)
    while True:
        if text := scope.rng.choices(list(FORMS), list(FORMS.values()))[0](scope, depth - 1):
            return text


def condition(scope):
    match scope.rng.randrange(8):
        case 0:
            return scope.one_of("True", "False", "1", "0", "not 0", "None")
        case 1:
            return f"{fixed(scope)} {scope.one_of('<', '>=', '==', '!=')} {fixed(scope)}"
        case 2:
            return f"{read(scope)} {scope.one_of('in', 'not in')} {constant(scope, 'set', '{1, 2, 9}', '[0, 3]')}"
        case 3:
            return f"{literal(scope)} <= {number(scope)} < {literal(scope)}"
        case 4:
            return f"not {number(scope)} {scope.one_of('and', 'or')} {read(scope)}"
    return f"{number(scope)} {scope.one_of('% 2', '> 2', '!= 1')}"


def arithmetic(scope, depth):
    if scope.chance(0.6):
        return f"({number(scope, depth)} {scope.one_of(*'++-^|&')} {number(scope, depth)})"
    return f"({number(scope, depth)} {scope.one_of('* 3', '* 1', '+ 0', '// 2', '% 7', '>> 1', '<< 2', '* -1')})"


def foldable(scope, depth):
    match scope.rng.randrange(6):
        case 0:
            return f"int({constant(scope, 'float', *FLOATS)} * {fixed(scope)} + {read(scope)} % 9)"
        case 1:
            return f"{constant(scope, 'tuple', '(4, 5)')}[{scope.one_of(0, 1, -1)}]"
        case 2:
            return scope.has_builtin("len") and f"len({constant(scope, 'text', *TEXTS)} + {scope.one_of(*TEXTS)})"
        case 3:
            return f"({scope.one_of('-', '~', '+')}{fixed(scope)} ** 2)"
    return f"({fixed(scope)} {scope.one_of(*'+-*')} {fixed(scope)})"


def choice(scope, depth):
    if scope.chance(0.5):
        return f"({number(scope, depth)} {scope.one_of('and', 'or')} {number(scope, depth)})"
    return f"({number(scope, depth)} if {condition(scope)} else {number(scope, depth)})"


def builtin_call(scope, depth):
    name, form = scope.one_of(("abs", "abs({})"), ("max", "max({}, 2)"), ("sum", "sum(({}, 1))"), ("len", "len([{}])"))
    return scope.has_builtin(name) and form.format(number(scope, depth))


def arguments(scope, parameters, depth=0):
    positional, named, is_in_order = [], [], True
    for parameter in parameters:
        if parameter.has_default and scope.chance(0.4):
            is_in_order = False
        elif parameter.by_position and is_in_order and (not parameter.by_keyword or scope.chance(0.5)):
            positional.append(number(scope, depth))
        elif parameter.by_keyword:
            is_in_order = False
            named.append(f"{parameter.name}={number(scope, depth)}")
    scope.rng.shuffle(named)
    if positional and scope.chance(0.1):
        positional = [f"*[{', '.join(positional)}]"]
    return ", ".join(positional + named)


def invocation(scope, text, thing, depth=0):
    scope.spend(thing.cost)
    given = arguments(scope, thing.parameters, depth)
    if scope.chance(0.04):
        return f"{scope.library('functools', 'partial')}({text}, {given})()"
    return f"{text}({given})"


def result_of(scope, text, thing, depth=0):
    """The int that comes of calling a function of any kind, and running it to its end."""
    made = invocation(scope, text, thing, depth)
    if thing.kind == "generator":
        return f"[0, *{made}][-1]"
    if thing.kind == "function":
        return made
    if thing.kind == "stream":
        scope.module.header["async def drain(items): return [0, *[item async for item in items]][-1]"] = None
        made = f"drain({made})"
    if scope.kind in ("coroutine", "stream"):
        return f"(await {made})"
    scope.module.header[FINISH] = None
    return f"finish({made})"


def callee(scope, *kinds):
    return scope.find(*kinds, where=lambda path: path.thing.cost < DEAREST_CALL)


def call(scope, depth=0):
    path = callee(scope, "function", "generator", "coroutine", "stream")
    return path and result_of(scope, path.text, path.thing, depth)


def immediate_lambda(scope, depth):
    given, inner = number(scope, depth), scope.child("lambda")
    name = inner.define(NUMBER)
    body = number(inner, depth + 1)
    return scope.one_of(
        f"(lambda {name}: {body})({given})",
        f"(lambda {name}: {body})({name}={given})",
        f"(lambda {name}={given}: {body})()",
    )


def iterable(scope):
    """Of ints, and short."""
    if scope.chance(0.4) and (path := callee(scope, "generator")):
        return invocation(scope, path.text, path.thing)
    if scope.chance(0.5) and (path := scope.find("tuple", "set")):
        return path.text
    return scope.one_of("range(2)", f"({read(scope)}, {literal(scope)})", f"[{number(scope)}]", "{9, 1, 17}")


def comprehension(scope, depth):
    allowed, scope.allows_walrus = scope.allows_walrus, False
    source = iterable(scope)
    scope.allows_walrus = allowed
    inner = scope.child("comprehension")
    routes = ["object", "class", "subscript", *(["module"] if scope.draft.is_awkward else [])]
    outer_place = scope.chance(0.25) and inner.find("number", where=lambda path: path.route in routes)
    loops = f"for {outer_place.text if outer_place else inner.define(NUMBER)} in {source}"
    if scope.chance(0.2):
        first = read(inner)
        loops += f" for {inner.define(NUMBER)} in ({first}, 1)"
    if scope.chance(0.25):
        loops += f" if {condition(inner)}"
    item = number(inner, depth + 1)
    made = scope.one_of(f"[{item} {loops}]", f"({item} {loops})", f"{{{item} {loops}}}", f"{{{item}: 0 {loops}}}")
    return f"sum({made})" if scope.has_builtin("sum") else f"[0, *{made}][-1]"


def walrus(scope, depth):
    """In a comprehension, it binds in the scope around."""
    value, host, taken = number(scope, depth), scope, set()
    while host.kind == "comprehension":
        taken.update(host.bound)
        host = host.parent
    if not scope.allows_walrus or (host is not scope and host.kind == "class"):
        return None
    name = variable(host, avoid=taken)
    scope.borrow(name)
    return f"({name} := {value})"


def variable(scope, avoid=()):
    """A plain name to store a number in: the scope's own, a global or a closure's."""
    if scope.kind != "lambda" and scope.chance(0.5):
        path = scope.find("number", where=lambda path: path.text.isidentifier() and path.text not in avoid)
        if path:
            scope.declare(path.text)
            return path.text
    return scope.claim(NUMBER, avoid=avoid)


def place(scope):
    """Somewhere that holds a number already and can be given another, or None."""
    route, scope.draft.next_store = scope.draft.next_store, ""
    path = scope.find("number", where=lambda path: route in ("", path.route))
    if path and path.text.isidentifier():
        scope.declare(path.text)
    return path and path.text


def target(scope):
    return ((scope.draft.next_store or scope.chance(0.6)) and place(scope)) or variable(scope)


def show(scope, *values):
    """Nothing here could print an object, which would make the build keep names."""
    if scope.chance(0.5):
        return f"print({', '.join(f'int({value})' for value in values)})"
    return 'print(f"' + " ".join(f"{{{value}:d}}" for value in values) + '")'


FORMS = {
    arithmetic: 5,
    foldable: 3,
    call: 6,
    choice: 1,
    builtin_call: 1.5,
    immediate_lambda: 1,
    comprehension: 1.5,
    walrus: 1,
}
