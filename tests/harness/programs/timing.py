"""Code whose meaning depends on when a name is looked up: before it is defined, or after it is replaced."""

from tests.harness.programs.expressions import callee, literal, number, place, read, result_of, show
from tests.harness.programs.functions import signature
from tests.harness.programs.scopes import indented
from tests.harness.programs.things import CONSTANT, NUMBER, OPAQUE, Thing


def forward_reference(scope):
    """A function that uses what is defined below it."""
    if scope.kind == "class":
        return None
    early, late = scope.claim(OPAQUE), scope.claim(OPAQUE)
    value = number(scope)
    name = scope.define(scope.one_of(NUMBER, CONSTANT), is_new=True)
    lines = [f"def {early}(): return {late}() + {name}", f"def {late}(): return {name} * 2"]
    if scope.chance(0.3):
        lines += [f"try: {show(scope, f'{early}()')}", "except Exception: print('too soon')"]
    return [*lines, f"{name} = {value}", show(scope, f"{early}()")]


def reuse(scope):
    """One name for two things in turn."""
    first, second, name = read(scope), literal(scope), scope.claim(OPAQUE)
    meanings = [
        [f"{name} = {first}", show(scope, name)],
        [f"{name} = ({second}, 1)", show(scope, f"{name}[0]")],
        [f"def {name}(speed=1): return speed + 1", show(scope, f"{name}(speed={second})")],
        [f"def {name}(a=0, speed=2): return a - speed", show(scope, f"{name}(speed=3)")],
        [f"class {name}: fuel = {second}", show(scope, f"{name}.fuel")],
        [f"from functools import reduce as {name}", show(scope, f"{name}(pow, (2, 3))")],
    ]
    return [line for lines in scope.rng.sample(meanings, 2) for line in lines]


def hidden_builtin(scope):
    """A module or a class may use a builtin, and then take its name."""
    name, text = scope.one_of(("abs", "abs(-4)"), ("max", "max(1, 5)"), ("len", "len('ab')"), ("sum", "sum([1, 2])"))
    is_in_loop = "break" in scope.jumps
    if scope.kind not in ("module", "class") or is_in_loop or not scope.can_bind(name, OPAQUE):
        return None
    if not scope.draft.is_awkward or not scope.has_builtin(name):
        return None
    scope.settle(scope.bind(name, NUMBER))
    return [f"{name} = {text}", show(scope, name)]


def late_closures(scope):
    """They all see the loop's last value, unless a default has caught it."""
    if scope.kind == "class":
        return None
    made, each, caught = scope.claim(OPAQUE), scope.claim(NUMBER), scope.chance(0.4)
    function = f"lambda {each}={each}: {each}" if caught else f"lambda: {each}"
    lines = scope.one_of(
        [f"{made} = []", f"for {each} in (1, 5): {made}.append({function})"],
        [f"{made} = [{function} for {each} in (1, 5)]"],
    )
    return [*lines, show(scope, f"{made}[0]()", f"{made}[1]()")]


def waiting_generator(scope):
    """A generator expression reads its first iterable at once, and all else when it is run."""
    where = place(scope)
    if not where or scope.kind == "class":
        return None
    name = scope.claim(OPAQUE)
    return [f"{name} = (each + {where} for each in [{where}])", f"{where} += 2", show(scope, f"next({name})")]


def replaced_function(scope):
    """Another module's function is swapped for one with the same parameters."""
    path = scope.find("function", where=lambda path: path.route == "module")
    if not path:
        return None
    inner = scope.child("lambda")
    _, words = signature(scope, inner, path.thing.parameters)
    value = " + ".join([literal(scope), *(parameter.name for parameter in path.thing.parameters)])
    return [f"{path.text} = lambda {', '.join(words)}: {value}", show(scope, result_of(scope, path.text, path.thing))]


def callback(scope):
    """A function that is handed on, and called under another name."""
    path = callee(scope, "function")
    if not path:
        return None
    name = scope.claim(OPAQUE)
    holder, taken = scope.one_of((f"[{path.text}]", "[0]"), (f"{{'go': {path.text}}}", "['go']"))
    return [f"{name} = {holder}", show(scope, result_of(scope, name + taken, path.thing))]


def shared_default(scope):
    """A default is made once, when the function is defined."""
    first, name, inner = read(scope), scope.claim(OPAQUE), scope.child("function")
    box = inner.define(Thing("list"))
    lines = [f"{box}[0] += 1", *inner.statements(1), f"return {box}[0]"]
    scope.spend(2 * inner.cost)
    head = f"def {name}({box}=[{first}, 0]):"
    return [head, *indented(inner.declarations() + lines), show(scope, f"{name}()", f"{name}()")]
