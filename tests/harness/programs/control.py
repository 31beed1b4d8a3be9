"""Statements that hold blocks: branches, loops, `with`, `try` and `match`."""

from tests.harness.programs.expressions import (
    callee,
    condition,
    fixed,
    invocation,
    iterable,
    literal,
    number,
    read,
    show,
    target,
    variable,
)
from tests.harness.programs.scopes import indented, root_of
from tests.harness.programs.things import INTS, LIST, OPAQUE, Thing

WAITS = ("coroutine", "stream")
WILDCARD = ("_",)


def branch(scope):
    lines = [f"if {condition(scope)}:", *scope.block()]
    if scope.chance(0.15):
        lines += [f"elif {condition(scope)}:", *scope.block(most=1)]
    return lines + otherwise(scope, 0.4)


def otherwise(scope, probability):
    return ["else:", *scope.block(most=1)] if scope.chance(probability) else []


def either_value(scope):
    """A name that is set on both sides, and looks like a constant on each."""
    test, where = condition(scope), target(scope)
    scope.settle(where)
    return [f"if {test}: {where} = {literal(scope)}", f"else: {where} = {literal(scope)}"]


def loop_body(scope, *settled):
    return scope.block(*settled, jumps=(*scope.jumps, "break", "continue")) + otherwise(scope, 0.2)


def async_loop(scope):
    if scope.kind not in WAITS:
        return None
    if path := callee(scope, "stream"):
        source = invocation(scope, path.text, path.thing)
    else:
        scope.module.header["async def twice(item): yield item; yield item + 1"] = None
        source = f"twice({read(scope)})"
    where = target(scope)
    return [f"async for {where} in {source}:", *loop_body(scope, where)]


def for_loop(scope):
    source = iterable(scope)
    if scope.chance(0.2):
        first, second = target(scope), target(scope)
        return [f"for {first}, {second} in enumerate({source}):", *loop_body(scope, first, second)]
    where = target(scope)
    return [f"for {where} in {source}:", *loop_body(scope, where)]


def while_loop(scope):
    """Only the loop itself stores to its counter, which is why it ends."""
    counter = scope.define(Thing("constant"))
    head = scope.one_of(
        [f"while {counter} < 2:", f"    {counter} += 1"],
        [f"while ({counter} := {counter} + 1) < 3:"],
        ["while True:", f"    {counter} += 1", f"    if {counter} > 2: break"],
    )
    return [f"{counter} = 0", *head, *loop_body(scope)]


def with_block(scope):
    if scope.chance(0.2):
        manager = f"{scope.library('contextlib', 'suppress')}(Exception)"
        return [f"with {manager}:", *scope.block(jumps=(*scope.jumps, "raise", "raise"))]
    if path := callee(scope, "manager"):
        word, manager = "with", invocation(scope, path.text, path.thing)
    else:
        word = "async with" if scope.kind in WAITS and scope.chance(0.6) else "with"
        manager = f"{scope.library('contextlib', 'nullcontext')}({number(scope)})"
    where = target(scope)
    scope.settle(where)
    items = f"{manager} as {where}"
    if scope.chance(0.2):
        pair = f"{scope.library('contextlib', 'nullcontext')}(({where}, {literal(scope)}))"
        first, second = target(scope), target(scope)
        scope.settle(first, second)
        items += f", {pair} as ({first}, {second})"
    return [f"{word} {items}:", *scope.block()]


def final_block(scope):
    return ["finally:", *scope.block(jumps=(), most=1)]


def try_block(scope):
    if scope.chance(0.15):
        return ["try:", *scope.block(), *final_block(scope)]
    lines = ["try:", *scope.block(jumps=(*scope.jumps, "raise", "raise"))]
    if scope.chance(0.5):
        lines += [f"    raise {scope.one_of('ValueError', 'KeyError(2)')}"]
    caught = scope.one_of(" Exception", " Exception", " (KeyError, ValueError)", "")
    name = f" as {scope.claim(OPAQUE)}" if caught and scope.chance(0.4) else ""
    lines += [f"except{caught}{name}:", *scope.block(most=1), *otherwise(scope, 0.2)]
    return lines + (final_block(scope) if scope.chance(0.2) else [])


def handler_unbinds(scope):
    """`except ... as name` deletes the name, whichever scope it belongs to."""
    name = variable(scope)
    scope.settle(name)
    return [
        f"{name} = {literal(scope)}",
        f"try: raise ValueError({literal(scope)})",
        f"except ValueError as {name}: {show(scope, f'{name}.args[0]')}",
        f"try: {show(scope, name)}",
        "except Exception: print('unbound')",
        f"{name} = {literal(scope)}",
    ]


def own_error(scope):
    path = callee(scope, "error")
    if not path:
        return None
    raised, name = invocation(scope, path.text, path.thing), scope.claim(OPAQUE)
    fields = [f"{name}.{field}" for field, thing in path.thing.instance.members.items() if thing.kind in INTS]
    fields = [field for field in fields if "__" not in field][:2]
    return ["try:", f"    raise {raised}", f"except {path.text} as {name}:", f"    {show(scope, '1', *fields)}"]


def try_star(scope):
    lines = ["try:", *scope.block(most=1), f"    raise ExceptionGroup('', [KeyError({number(scope)}), ValueError()])"]
    name = scope.claim(OPAQUE)
    lines += [f"except* KeyError as {name}:", f"    {show(scope, f'{name}.exceptions[0].args[0]')}"]
    return [*lines, "except* ValueError:", *scope.block(jumps=(), most=1)]


def capture(scope):
    return variable(scope, avoid=WILDCARD)


def is_dotted(path):
    return "." in path.text and "[" not in path.text and root_of(path.text) not in WILDCARD


def value_patterns(scope):
    dotted = scope.find(*INTS, where=is_dotted)
    subject = dotted.text if dotted and scope.chance(0.5) else number(scope)
    first = dotted.text if dotted else f"{literal(scope)} | {literal(scope)}"
    name = capture(scope)
    return subject, [(first, ()), (scope.one_of(name, f"int({name})", f"int() as {name}"), (name,))]


def sequence_patterns(scope):
    subject, name, rest = f"[{read(scope)}, {fixed(scope)}, 3]", capture(scope), scope.claim(LIST, avoid=WILDCARD)
    return subject, [(scope.one_of(f"[{name}, *{rest}]", f"[*{rest}, {name}]"), (name, rest))]


def mapping_patterns(scope):
    subject, name, rest = f"{{'k': {number(scope)}, 0: 1, 1: 2}}", capture(scope), scope.claim(LIST, avoid=WILDCARD)
    return subject, [(f"{{'k': {name}, **{rest}}}", (name, rest))]


def class_patterns(scope):
    path = callee(scope, "class")
    fields = path and path.thing.instance and [n for n, t in path.thing.instance.members.items() if t.kind in INTS]
    if not fields or root_of(path.text) in WILDCARD:
        return value_patterns(scope)
    subject, name = invocation(scope, path.text, path.thing), capture(scope)
    by_position = "record" in path.thing.traits and scope.chance(0.5)
    inside = name if by_position else f"{scope.rng.choice(fields)}={name}"
    return subject, [(f"{path.text}({inside})", (name,))]


def match_block(scope):
    subject, cases = scope.one_of(value_patterns, sequence_patterns, mapping_patterns, class_patterns)(scope)
    lines = []
    for pattern, captures in cases:
        with scope.branch():
            scope.settle(*captures)
            guard = f" if {condition(scope)}" if scope.chance(0.2) else ""
            shown = [show(scope, captures[0])] if captures else []
            lines += [f"case {pattern}{guard}:", *indented(shown + scope.statements(1))]
    return [f"match {subject}:", *indented(lines)]
