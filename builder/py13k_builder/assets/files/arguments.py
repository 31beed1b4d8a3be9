"""Which parts of its command line a game uses as paths."""

import ast
import re

from py13k_builder.assets.files.paths.options import options, options_named, setting, spellings
from py13k_builder.assets.files.paths.patterns import ANY, WILDCARD
from py13k_builder.assets.files.paths.sinks import Action
from py13k_builder.assets.files.paths.uses import Uses
from py13k_builder.assets.folder import PathArgument
from py13k_compressor.python.analysis.index import Index

WORD = "[^\0]*\0"
ANYWHERE = "\0(?:--[^=\0]*=)?"
LOOKS_LIKE_A_PATH = r"(?=[^\0]*(?:[/\\]|\.[a-zA-Z]))"
TAKES_A_VALUE = (None, "store", "append", "extend")


def path_arguments(uses: Uses, index: Index) -> tuple[PathArgument, ...]:
    places: dict[tuple[str, str], bool] = {}
    has_arguments = any(map(index.words.get, ("argparse", "getopt", "optparse", "click", "typer"))) or any(
        not is_own_name(node, index) for node in index.words.get("argv", ())
    )
    for use in uses.all if has_arguments else ():
        first, rest = use.pattern[:1], use.pattern[1:]
        if first in uses.arguments or use.pattern == ANY:
            ending = "" if WILDCARD.search(rest) or rest.startswith("/") else rest
            creates = use.action is Action.WRITE and first != ANY and not is_a_name(first, ending, uses)
            lead = lead_of(uses.arguments.get(first), index)
            for key, is_new in (
                [(lead, creates)] if lead else [(ANYWHERE, False), (ANYWHERE + LOOKS_LIKE_A_PATH, creates)]
            ):
                if is_new or LOOKS_LIKE_A_PATH not in key:
                    places[key, ending] = places.get((key, ending), False) or is_new
    return tuple((lead, ending, creates) for (lead, ending), creates in places.items())


def is_a_name(wildcard: str, ending: str, uses: Uses) -> bool:
    """As `bob` is, in `scores/bob.txt`, or in a `bob.sav` that the game reads back."""
    return any(
        wildcard in use.pattern[1:] or (ending and use.pattern == wildcard + ending and use.action is not Action.WRITE)
        for use in uses.all
    )


def is_own_name(node: ast.AST, index: Index) -> bool:
    match index.parents[node]:
        case ast.Subscript(_, ast.Constant(0)):
            return True
    return isinstance(node, ast.alias)


def lead_of(key: int | str | None, index: Index) -> str:
    """A regular expression for what comes before an argument, given its position or its name. Empty if unknown."""
    if isinstance(key, int):
        return f"^(?:{WORD}){{{key}}}"
    every, found = options(index), options_named(key, index) if key else []
    if len(found) != 1 or setting(found[0], "nargs") not in (None, "?"):
        return ""
    if is_flag(found[0]):
        return f"\0{flag_pattern(found[0], every)}[=\0]?"
    if "add_subparsers" in index.words or any(setting(each, "nargs") not in (None, "?") for each in every):
        return ""
    valued = [flag_pattern(each, every) for each in every if is_flag(each) and setting(each, "action") in TAKES_A_VALUE]
    flags = "|".join(valued) or "(?!)"
    skipped = f"(?:(?:{flags})\0{WORD}|(?!(?:{flags})\0)-{WORD})*"
    place = [each for each in every if not is_flag(each)].index(found[0])
    return f"^{WORD}{skipped}" + f"[^-]{WORD}{skipped}" * place


def is_flag(option: ast.Call) -> bool:
    return any(each.startswith("-") for each in spellings(option))


def flag_pattern(option: ast.Call, every: list[ast.Call]) -> str:
    """argparse takes any start of a long flag that no other flag has, and `-oVALUE`."""
    others = [flag for each in every if each is not option for flag in spellings(each)]
    found = []
    for flag in sorted(spellings(option), key=len, reverse=True):
        starts = [flag[:end] for end in range(len(flag) - 1, 2, -1) if flag.startswith("--")]
        own = [flag, *(start for start in starts if not any(other.startswith(start) for other in others))]
        is_glued = len(flag) == 2 and not any(other.startswith(flag) for other in others)
        found.append(re.escape(flag) if is_glued else f"(?:{'|'.join(map(re.escape, own))})(?=[=\0])")
    return f"(?:{'|'.join(found)})"
