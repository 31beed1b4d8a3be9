"""Find code that depends on modules being separate objects, or on what their globals are called."""

import ast
from collections.abc import Iterable, Iterator

from builder.scan.module import MAIN, Module
from compressor.python.program import last_word
from compressor.python.rename import self_named
from compressor.python.scopes import Scopes, parameters

READS_GLOBALS = {"globals", "eval", "exec"}
READS_OWN_SCOPE = {"locals", "vars", "dir"}
MODULE_INTERNALS = {"__package__", "__spec__", "__loader__", "__path__", "__annotations__", "__builtins__"}
REFLECTIVE_ATTRIBUTES = {"f_globals", "__globals__", "get_type_hints", "getmodule"}


def reflections(module: Module) -> Iterator[tuple[ast.AST, str]]:
    """Each place where the module could look a global up by its name, and what does it."""
    scopes = Scopes(module.tree)
    with_arguments = {node.func for node in ast.walk(module.tree) if isinstance(node, ast.Call) and node.args}
    for name, variable in scopes.module.variables.items():
        for mention in () if variable.bindings else variable.mentions:
            reads_module = name in READS_OWN_SCOPE and not mention.scope.parent and mention.node not in with_arguments
            if reads_module or name in READS_GLOBALS or name in MODULE_INTERNALS:
                yield mention.node, name
    names_for_sys = {"sys", *(n.asname for n in ast.walk(module.tree) if isinstance(n, ast.alias) and n.name == "sys")}
    postponed = any(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in module.tree.body)
    for node in ast.walk(module.tree):
        match node:
            case ast.Attribute(attr=word) | ast.alias(word) if word in REFLECTIVE_ATTRIBUTES:
                yield node, word
            case ast.Attribute(owner, "modules") if last_word(owner) in names_for_sys:
                yield node, "sys.modules"
            case ast.ImportFrom("sys", [ast.alias("modules")]):
                yield node, "sys.modules"
            case ast.Import([ast.alias(word)]) | ast.ImportFrom(str(word)) if word == MAIN:
                yield node, "importing __main__"
            case ast.FunctionDef() if any(last_word(d) == "register" for d in node.decorator_list):
                annotations = [each.annotation for each in parameters(node.args) if each.annotation]
                if any(postponed or isinstance(annotation, ast.Constant) for annotation in annotations[:1]):
                    yield node, "dispatch on an annotation that is text"


def refuse_ambiguous_pickles(modules: Iterable[Module]) -> None:
    """pickle finds a class again by its module and name, and after linking all have the same module."""
    seen: dict[str, Module] = {}
    for module in modules:
        for node in module.tree.body:
            name = node.name if isinstance(node, ast.ClassDef) else self_named(node)
            if name and seen.setdefault(name, module) is not module:
                cause = f"{seen[name].file} also has a class `{name}`, and pickle could not tell them apart"
                raise module.error(node, cause, "Rename one of them.")
