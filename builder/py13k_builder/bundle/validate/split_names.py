"""A name may change on the game's own objects and stay on a library's. This checks where the object is evident."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from py13k_builder.bundle.validate.resolve import Act, Place
from py13k_builder.bundle.validate.source import Imported, Source
from py13k_builder.bundle.validate.survivors import Mismatch

Use = tuple[ast.AST, str, str, Act]
"""Its node in the source, its name there and in the result, and what it does."""
LIBRARY = ast.Module([], [])  # stands for every owner that is not the game's
BLIND_BASES = {Imported("abc", "ABC"), Imported("abc"), Imported("typing", "Generic"), Imported("typing")}


def check_split_names(source: Source, uses: Sequence[Use]) -> None:
    kept = {old for _, old, new, _ in uses if old == new}
    split = {old for _, old, new, _ in uses if old != new} & kept
    defined = {(old, new) for _, old, new, act in uses if act is not Act.READ}
    names: dict[tuple[ast.AST, str], set[str]] = defaultdict(set)
    for written, old, new, _ in (use for use in uses if use[1] in split):
        if old != new and (old, new) not in defined:
            raise Mismatch(written, f"the attribute `{old}` would have two names, and nothing would set one of them")
        for owner in owners(source, written):
            names[owner, old].update([new, old] if owner is LIBRARY else [new])
            if len(names[owner, old]) > 1:
                raise Mismatch(written, f"the attribute `{old}` would have two names")


def owners(source: Source, use: ast.AST) -> list[ast.AST]:
    """The classes, with their ancestors, that a use is sure to be meant for."""
    if isinstance(use, ast.Attribute):
        found = list(kinds(source, use.value))
    else:
        found = [place.home for place in source.places.get(use, ())[:1] if isinstance(place.home, ast.ClassDef)]
    for each in found:
        for base in each.bases if isinstance(each, ast.ClassDef) else ():
            found += [kind for kind in named(source, base) if kind not in found]
    return found


def kinds(source: Source, node: ast.expr) -> Iterator[ast.AST]:
    """For `self`, `Ship`, `Ship()`, a library's module, and a variable that is only ever set to `Ship()`."""
    if isinstance(node, ast.Call):
        yield from (kind for kind in named(source, node.func) if is_made_plainly(kind))
        return
    yield from named(source, node)
    match only_write(source, node):
        case ast.arg() as parameter:
            arguments = source.parents[parameter]
            method = source.parents[arguments]
            if isinstance(method, ast.FunctionDef) and not method.decorator_list:
                is_first = [*method.args.posonlyargs, *method.args.args][:1] == [parameter]
                if is_first and isinstance(owner := source.parents[method], ast.ClassDef):
                    yield owner
        case ast.Name() as target:
            match source.parents[target]:
                case ast.Assign(_, ast.Call() as call):
                    yield from kinds(source, call)


def is_made_plainly(kind: ast.AST) -> bool:
    return isinstance(kind, ast.ClassDef) and not kind.keywords


def named(source: Source, node: ast.expr) -> list[ast.AST]:
    """The class that a name means, or `LIBRARY`."""
    match list(source.roots(source.places[node][0])) if node in source.places else []:
        case [Imported() as root] if root not in BLIND_BASES and root.module not in source.hoisted:
            return [LIBRARY]
    write = only_write(source, node)
    return [write] if isinstance(write, ast.ClassDef) else []


def only_write(source: Source, node: ast.expr) -> ast.AST | None:
    match list(source.roots(source.places[node][0])) if len(source.places.get(node, ())) == 1 else []:
        case [Place() as root] if len(source.writes[root]) == 1:
            return source.writes[root][0]
    return None
