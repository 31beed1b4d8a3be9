"""Which parts of its command line a game uses as paths."""

import ast
import re

from builder.paths.patterns import ANY, WILDCARD
from builder.paths.sinks import Action
from builder.paths.uses import Uses
from compressor.python.analysis.index import Index
from compressor.python.program import last_word

Place = tuple[tuple[int | str, ...], str, bool]
"""As `boot/arguments.py` takes it."""


def path_arguments(uses: Uses, index: Index) -> tuple[Place, ...]:
    places: dict[tuple[tuple[int | str, ...], str], bool] = {}
    has_arguments = any(map(index.words.get, ("argparse", "getopt", "optparse", "click", "typer"))) or any(
        not is_own_name(node, index) for node in index.words.get("argv", ())
    )
    for use in uses.all if has_arguments else ():
        first, rest = use.pattern[:1], use.pattern[1:]
        if first in uses.arguments or first == ANY:
            key = uses.arguments.get(first)
            keys = (key,) if isinstance(key, int) else flags_of(key, index)
            ending = "" if WILDCARD.search(rest) or rest.startswith("/") else rest
            if first != ANY or not rest:
                places[keys, ending] = places.get((keys, ending), False) or (
                    use.action is Action.WRITE and first != ANY
                )
    return tuple((keys, ending, creates) for (keys, ending), creates in places.items())


def is_own_name(node: ast.AST, index: Index) -> bool:
    match index.parents[node]:
        case ast.Subscript(_, ast.Constant(0)):
            return True
    return isinstance(node, ast.alias)


def flags_of(option: str | None, index: Index) -> tuple[str, ...]:
    """`record` => `-r`, `--record`, as `add_argument` was told."""
    for call in index.all(ast.Call):
        if last_word(call) == "add_argument":
            flags = [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]
            names = [getattr(each.value, "value", None) for each in call.keywords if each.arg == "dest"]
            names = names or [re.sub("-", "_", flag.lstrip("-")) for flag in flags]
            if option in names and not any(each.arg == "nargs" for each in call.keywords):
                return tuple(flag for flag in flags if flag.startswith("-"))
    return ()
