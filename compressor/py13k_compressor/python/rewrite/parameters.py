"""Fold the parameters that every call gives the same constant."""

import ast
from collections.abc import Iterator

from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.rewrite.constants import ALWAYS_SHORT, can_hold_literal
from py13k_compressor.python.rewrite.fold import UNKNOWN, length, literal, stays_as_written, value_of

Given = dict[ast.arg, ast.expr | ast.keyword]
MAKE_ANY_CLASS = ("type", "__class__", "__subclasses__", "classmethod")


def fold_parameters(safety: MangleSafety) -> bool:
    """`def fall(g): return g * t` + `fall(9)` => `def fall(): return 9 * t` + `fall()`. True if anything changed."""
    if safety.keeps_everything or safety.escapes.attributes or safety.surroundings.is_trusted:
        return False
    changed = False
    for function, calls, skipped in closed_functions(safety):
        listed = function.args
        if not calls or listed.posonlyargs or listed.vararg or listed.kwonlyargs or listed.kwarg:
            continue
        fits = [(call, arguments(listed.args[skipped:], len(listed.defaults), call)) for call in calls]
        given = {call: each for call, each in fits if each is not None}
        if len(given) == len(calls):
            for parameter in listed.args[skipped:]:
                changed |= fold(parameter, listed, given, safety)
    return changed


def closed_functions(safety: MangleSafety) -> Iterator[tuple[ast.FunctionDef, list[ast.Call], int]]:
    """Each function whose calls are all in sight, those calls, and how many parameters they do not spell out."""
    index = safety.index
    makers = [node for word in MAKE_ANY_CLASS for node in index.words.get(word, ())]
    makes_any = any(getattr(node, "attr", "") != "type" or index.library(node) for node in makers)  # type: ignore[arg-type]
    owners = [getattr(node, "value", None) for node in index.words.get("__init__", ())]
    makes_any |= not all(isinstance(each, ast.Call) and index.library(each.func) == "super" for each in owners)
    for definition in index.program.tree.body:
        if not isinstance(definition, ast.FunctionDef | ast.ClassDef) or definition.decorator_list:
            continue
        variable = index.variables[definition]
        uses = [mention.node for mention in variable.mentions if mention.node is not definition]
        calls = [call for use in uses if isinstance(call := index.parents[use], ast.Call) and call.func is use]
        if len(calls) < len(uses) or safety.is_kept(variable.name) or definition in safety.escapes.quoted:
            continue
        if isinstance(definition, ast.FunctionDef):
            yield definition, calls, 0
        elif not (makes_any or definition.bases or definition.keywords):
            members = index.scope_of[definition].variables
            match [mention.node for mention in members["__init__"].mentions] if "__init__" in members else []:
                case [ast.FunctionDef(decorator_list=[]) as method] if "__new__" not in members:
                    yield method, calls, 1


def arguments(parameters: list[ast.arg], optional: int, call: ast.Call) -> Given | None:
    """None unless the call plainly fits."""
    by_name: dict[str | None, ast.arg] = {each.arg: each for each in parameters[len(call.args) :]}
    is_spread = any(isinstance(each, ast.Starred) for each in call.args)
    if is_spread or len(call.args) > len(parameters) or any(each.arg not in by_name for each in call.keywords):
        return None
    given: Given = dict(zip(parameters, call.args, strict=False))
    given.update((by_name[each.arg], each) for each in call.keywords)
    return given if all(each in given for each in parameters[: max(len(parameters) - optional, 0)]) else None


def fold(parameter: ast.arg, listed: ast.arguments, given: dict[ast.Call, Given], safety: MangleSafety) -> bool:
    index, variable = safety.index, safety.index.variables[parameter]
    default = dict(zip(reversed(listed.args), reversed(listed.defaults), strict=False)).get(parameter)
    passed = {call: each[parameter] for call, each in given.items() if parameter in each}
    sources = [each.value if isinstance(each, ast.keyword) else each for each in passed.values()]
    values = [value_of(each) for each in (sources if len(passed) == len(given) else [*sources, default])]
    constant, uses = values[0], [m.node for m in variable.mentions if isinstance(m.node, ast.Name)]
    # `repr` tells 1 from 1.0 and from True.
    if constant is UNKNOWN or len(set(map(repr, values))) > 1 or (default and value_of(default) is UNKNOWN):
        return False
    is_wanted = safety.is_kept(variable.name) or safety.escapes.reaches(variable) or parameter.annotation
    if is_wanted or len(variable.mentions) != len(uses) + 1 or len(variable.bindings) != 1:
        return False
    if (uses[1:] and length(constant) > ALWAYS_SHORT) or any(map(safety.is_asset, sources)):
        return False
    if not all(can_hold_literal(use, constant, index) and not stays_as_written(use, index) for use in uses):
        return False
    for use in uses:
        index.replace(use, literal(constant))
    for call, argument in passed.items():
        index.remove(call.keywords if isinstance(argument, ast.keyword) else call.args, argument)
    if default:
        index.remove(listed.defaults, default)
    listed.args.remove(parameter)
    return True
