"""Statements that hold no block of other statements."""

from tests.harness.programs.expressions import (
    FLOATS,
    TEXTS,
    call,
    callee,
    condition,
    constant,
    fixed,
    invocation,
    iterable,
    literal,
    number,
    place,
    read,
    show,
    target,
    variable,
)
from tests.harness.programs.things import (
    ATTRIBUTE_NAMES,
    CONSTANT,
    FLOAT,
    LIST,
    NUMBER,
    OPAQUE,
    SET,
    SHARED_NAMES,
    TEXT,
    TUPLE,
)


def stored(scope, line, *targets):
    """Many stores are looked at straight away. The rest are seen later, or are dead."""
    scope.settle(*targets)
    return [line, show(scope, *targets)] if scope.chance(0.35) else [line]


def assignment(scope):
    value, where = number(scope, 2), target(scope)
    return stored(scope, f"{where} = {value}", where)


def chained(scope):
    value, first, second = number(scope), target(scope), target(scope)
    return stored(scope, f"{first} = {second} = {value}", first, second)


def unpacking(scope):
    values = constant(scope, "tuple", f"{number(scope)}, {number(scope)}")
    first, second = target(scope), target(scope)
    form = scope.one_of("{}, {} = {}", "[{}, {}] = {}", "({}, {}), = [({})]")
    return stored(scope, form.format(first, second, values), first, second)


def starred(scope):
    values = ", ".join(number(scope, 0) for _ in range(3))
    first, rest = target(scope), scope.claim(LIST)
    scope.settle(rest)
    return stored(scope, f"{scope.one_of(f'{first}, *{rest}', f'*{rest}, {first}')} = {values}", first)


def augmented(scope):
    value, where = number(scope), place(scope)
    return where and stored(scope, f"{where} {scope.one_of('+=', '+=', '-=', '^=', '|=')} {value}", where)


def annotated(scope):
    value, where = number(scope), target(scope)
    hint = scope.one_of("int", "'int'", "int | None", "list[int]")
    if where in scope.declared:
        return None
    if scope.chance(0.2):
        return [f"{where}: {hint}"]
    return stored(scope, f"{where}: {hint} = {value}", where)


def walrus_statement(scope):
    value, name = number(scope), variable(scope)
    scope.settle(name)
    return [show(scope, f"({name} := {value})", name)]


def attempt(scope, *lines):
    """Lines that may fail. Which way it went is printed, and the error is not read."""
    return ["try:", *(f"    {line}" for line in lines), "except Exception:", f"    print({literal(scope)}, 'failed')"]


def deletion(scope):
    """Other code counts on the place, so it is set again."""
    where = target(scope)
    if "[" in where:
        spare = scope.claim(OPAQUE)
        return [f"{spare} = [{where}, 2]", f"del {spare}[0]", show(scope, f"{spare}[0]")]
    lines = [f"{where} = 1", f"del {where}"] if where.isidentifier() else attempt(scope, f"del {where}")
    scope.settle(where)
    return [*lines, *attempt(scope, show(scope, where)), f"{where} = {literal(scope)}"]


def short_life(scope):
    value, name = number(scope), scope.claim(OPAQUE)
    return [f"{name} = {value}", show(scope, name), f"del {name}"]


def constant_definition(scope):
    pairs = ["(0, -1)", "(0, 1)", "(-1, 0)", "(1, 0)"]
    thing, value = scope.one_of(
        (CONSTANT, literal(scope)),
        (CONSTANT, f"{fixed(scope)} * 2 + {literal(scope)}"),
        (FLOAT, scope.one_of(*FLOATS, "1 / 3", f"{fixed(scope)} / 4")),
        (TEXT, scope.one_of(*TEXTS, "'-' * 3")),
        (TUPLE, scope.one_of(*pairs, f"{fixed(scope)}, {literal(scope)}")),
        (SET, f"{{{', '.join(fixed(scope) for _ in range(scope.rng.randint(2, 5)))}}}"),
    )
    return [f"{scope.define(thing, is_new=True)} = {value}"]


def set_order(scope):
    """A set of literals is compiled to a frozenset, and then its items may come in another order."""
    items = scope.rng.sample((0, 8, 16, 24, 1, 9, 33, 64, 7, -1), scope.rng.randint(3, 5))
    names = [scope.define(CONSTANT, is_new=True) for _ in range(2)]
    lines = [f"{name} = {item}" for name, item in zip(names, items, strict=False)]
    members, each = ", ".join([*names, *map(str, items[2:])]), scope.claim(NUMBER)
    if scope.chance(0.5):
        return [*lines, f"for {each} in {{{members}}}: {show(scope, each)}"]
    name = scope.define(SET, is_new=True)
    return [*lines, f"{name} = {{{members}}}", f"for {each} in {name}: {show(scope, each)}"]


def container(scope):
    value = scope.one_of("[{}, {}]", "{{0: {}, 1: {}}}").format(number(scope), literal(scope))
    return [f"{scope.define(LIST)} = {value}"]


def alias(scope):
    path = scope.find("function", "generator", "class", "object", "list")
    return path and [f"{scope.define(path.thing, is_new=True)} = {path.text}"]


def instantiation(scope):
    path = callee(scope, "class")
    if not path or not path.thing.instance:
        return None
    made = invocation(scope, path.text, path.thing)
    return [f"{scope.define(path.thing.instance)} = {made}"]


def printing(scope):
    return [show(scope, *(number(scope, 2) for _ in range(scope.rng.randint(1, 2))))]


def printed_constant(scope):
    """1, 1.0 and True are equal, and print differently."""
    real, text = constant(scope, "float", *FLOATS), constant(scope, "text", *TEXTS)
    whole, other = fixed(scope), literal(scope)
    return [
        scope.one_of(
            f'print(f"{{{real} {scope.one_of(*"+-*")} {whole}:}}")',
            f'print(f"{{{whole} {scope.one_of("/ 2", "* 1.0", "// 2.0", "> 1", "and True", "or 0.0", "** 0")}:9}}")',
            f'print(f"{{{text} * 2:s}}|{{{text}[:1]:>3}}|{{{real}:.2f}}")',
            f"print({other} {scope.one_of('/ 4', '* 1.0', '== 1.0', 'or None', '% -3', '+ True', '// -2')})",
        )
    ]


def bare_call(scope):
    text = call(scope, 1)
    return text and [text]


def assertion(scope):
    if scope.chance(0.5):
        return [f"assert {number(scope)} != 0.5"]
    return attempt(scope, f"assert {condition(scope)}{scope.one_of('', f', {number(scope)}')}", "print('held')")


def doubtful_read(scope):
    """Of a name that may be unset, set only in another module, or set later."""
    if scope.kind == "class" and not scope.draft.is_awkward:
        return None
    unsure = [name for each in scope.chain() for name in each.bound if name not in each.known]
    text = scope.rng.choice(unsure if unsure and scope.chance(0.6) else SHARED_NAMES)
    holders = ["object", "class", *(["module"] if scope.draft.is_awkward else [])]
    if scope.chance(0.4) and (path := scope.find(*holders)):
        text = f"{path.text}.{scope.one_of(*ATTRIBUTE_NAMES)}"
    if scope.chance(0.3):
        return attempt(scope, scope.one_of(text, f"{scope.claim(OPAQUE)} = {text}"), "print('set')")
    return attempt(scope, show(scope, text))


def doubtful_store(scope):
    """To what may be frozen, slotted or read-only. Nothing may read it back, so only its failure shows."""
    path = scope.find("object", "tuple")
    if not path:
        return None
    names = ["extra_tag", *(name for name, thing in path.thing.members.items() if thing is CONSTANT)]
    where = f"{path.text}[0]" if path.thing is TUPLE else f"{path.text}.{scope.one_of(*names)}"
    return attempt(scope, f"{where} = {read(scope)}", "print('stored')")


def doubtful_sum(scope):
    failing = scope.one_of(f"1 // {fixed(scope)}", f"7 % {read(scope)}", "1 / 0", "(1, 2)[2]", "int('x')", "1 << -1")
    return attempt(scope, f"{scope.claim(OPAQUE)} = {failing}", "print('worked')")


def file_write(scope):
    name, value = scope.one_of("save.txt", "scores.log"), number(scope)
    file = scope.claim(OPAQUE)
    return [f"with open('{name}', '{scope.one_of(*'wa')}') as {file}:", f'    {file}.write(f"{{{value}:d}},")']


def jump(scope, word=None):
    if not scope.jumps or (word and word not in scope.jumps):
        return None
    word = word or scope.rng.choice(scope.jumps)
    test = condition(scope)
    if word == "return" and scope.kind != "stream":
        word = f"return {number(scope)}"
    elif word == "raise":
        word = f"raise {scope.one_of('ValueError', 'KeyError(1)', 'ValueError() from None')}"
    return [f"if {test}:", f"    {word}"]


def yielding(scope):
    if scope.kind not in ("generator", "stream"):
        return None
    value = number(scope)
    if scope.chance(0.3):
        where = target(scope)
        return stored(scope, f"{where} = (yield {value}) or {literal(scope)}", where)
    return [f"yield {value}"]


def delegation(scope):
    return scope.kind == "generator" and [f"yield from {iterable(scope)}"]


def idle(scope):
    return [scope.one_of("pass", "...", "'A remark.'", read(scope))]
