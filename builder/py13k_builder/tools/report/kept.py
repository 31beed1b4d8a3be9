"""Which of a game's own names could not be shortened, and why."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from py13k_compressor.problems import Origin
from py13k_compressor.python.analysis.mangle_safety import SWIZZLE, MangleSafety
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.mangle import Mangler
from py13k_compressor.python.naming.symbols import Kind
from py13k_compressor.python.program import written_name

SHORT = 2  # a name of this length has nothing to gain
KEPT = "You keep it, by `keep` or a comment"


@dataclass(frozen=True)
class KeptName:
    """It is first defined at `file` and `line`."""

    file: str
    line: int
    what: str
    why: str
    uses: int


def kept_names(mangler: Mangler) -> list[KeptName]:
    """Attributes, methods, functions and classes, those with the most characters to gain first."""
    found = [each for each in (*attributes(mangler), *definitions(mangler)) if len(each.what.lstrip(".")) > SHORT]
    return sorted(found, key=lambda each: (-each.uses * len(each.what), each.what, each.file))


def attributes(mangler: Mangler) -> Iterator[KeptName]:
    safety, index = mangler.safety, mangler.safety.index
    renamed = {node for symbol in mangler.symbols.all if symbol.kind is Kind.ATTRIBUTE for node, _ in symbol.sites}
    homes: dict[str, ast.AST] = {node.attr: node for node in reversed(safety.stores) if node not in renamed}
    for definition in reversed(safety.classes.all):
        variables = index.scope_of[definition].variables.values()
        homes |= {
            each.name: each.bindings[0].node for each in variables if each.bindings and each not in mangler.symbols.of
        }
    uses = Counter(node.attr for node in index.all(ast.Attribute))
    for name, node in homes.items():
        if not name.startswith("__"):
            home = mangler.program.origin(node)
            yield KeptName(home.file, home.line, f".{name}", why_attribute(name, safety), max(uses[name], 1))


def definitions(mangler: Mangler) -> Iterator[KeptName]:
    safety, index = mangler.safety, mangler.safety.index
    for scopes in index.scopes:
        for variable in scopes.module.variables.values():
            node = next((each.node for each in variable.bindings if isinstance(each.node, Definition)), None)
            if node and (scopes.module is not index.hoisted or safety.name_can_show(node)):
                home, is_unhoisted = mangler.program.origin(node), scopes.module is not index.hoisted
                why = "Its module is not hoisted" if is_unhoisted else why_definition(node, safety)
                yield KeptName(home.file, home.line, written_name(variable.name), why, len(variable.mentions))


def why_attribute(name: str, safety: MangleSafety) -> str:
    escapes, surroundings = safety.escapes, safety.surroundings
    if safety.is_kept(name):
        return KEPT
    if surroundings.keeps_attributes:
        return "`safe` is on"
    if reason := escapes.attributes:
        return f"At {place(reason.node, safety)}, {reason.cause}"
    if safety.library_words is None:
        return "Modules are run by their paths" if safety.keeps_everything else "A library could not be inspected"
    reasons = {
        "It is a word in one of the game's strings": name in escapes.texts,
        "It may be on an object whose class looks into it by name": name in escapes.held,
        "It is a word in a data file": name in surroundings.data_words,
        "It may be in the text of an error that the game reads": name in escapes.quoted_attributes,
        "An unhoisted module uses it": name in safety.in_unhoisted_modules,
        "It matches a name that the game computes": bool(escapes.computed.fullmatch(name)),
        "A library that the game imports has this name too": name in safety.library_words,
        "It is a keyword that may reach a library or a `**`": name in safety.keywords.strays,
        "Its class has a base or decorator that could look inside": any(
            name in safety.classes.names(each) for each in safety.classes.open
        ),
        "A vector could take it for a swizzle": bool(SWIZZLE.fullmatch(name)),
    }
    if why := next((why for why, holds in reasons.items() if holds), None):
        return why
    if name in safety.unreached - safety.attributes:
        return shown_as_text(safety) or "The game reads the names of fields or functions"
    return "Code that cannot be followed may reach it by name"


def why_definition(node: Definition, safety: MangleSafety) -> str:
    if safety.is_kept(node.name):
        return KEPT
    if reason := safety.escapes.everything:
        return f"At {place(reason.node, safety)}, {reason.cause}"
    if isinstance(node, ast.ClassDef):
        if why := shown_as_text(safety):
            return why
        if not safety.escapes.class_names:
            return "It is an exception or has private names, or its base or decorator could read its name"
    elif not safety.escapes.function_names:
        return "Its decorator could read its name"
    return "The game could read its `__name__`"


def shown_as_text(safety: MangleSafety) -> str | None:
    node = safety.display
    return f"At {place(node, safety)}, an object may be turned into text, which shows this name" if node else None


def place(node: ast.AST, safety: MangleSafety) -> Origin:
    return safety.index.program.origin(node)
