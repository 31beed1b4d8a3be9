"""Find the imports that are not import statements."""

import ast
import re
from collections.abc import Iterator

from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.texts import ANYTHING, pattern
from py13k_compressor.python.program import Program, last_word

BY_NAME = ("import_module", "__import__", "find_spec", "resolve_name")
LISTERS = ("iter_modules", "walk_packages", "dictConfig", "fileConfig")
BY_FILE = ("run_module", "run_path", "spec_from_file_location", "SourceFileLoader", "load_source", "load_module")
RUNNERS = ("exec", "subprocess.", "os.system", "os.exec", "os.spawn", "os.popen", "os.startfile")


def indexed(module: Module, words: tuple[str, ...]) -> Index | None:
    """Most modules have none of the words, and need no closer look."""
    text = "\n".join(module.lines)
    return Index(Program(module.tree)) if not module.is_kit and any(word in text for word in words) else None


def imports_by_name(module: Module) -> Iterator[tuple[ast.AST, str]]:
    """Each place that imports by a string, and a regular expression for the modules that it could name."""
    if not (index := indexed(module, (*BY_NAME, *LISTERS, "exec", "eval"))):
        return
    if lister := index.first_use(LISTERS):
        yield lister, ANYTHING
    for node in (node for word in BY_NAME for node in index.words.get(word, ())):
        call = index.parents[node]
        if isinstance(node, ast.alias):
            if node.asname:
                yield node, ANYTHING
        elif isinstance(call, ast.Call) and call.func is node and call.args:
            yield call, names_in(call, module, index)
        elif not isinstance(node, ast.Constant):
            yield node, ANYTHING
    for call in index.all(ast.Call):
        if call.args and (runner := index.library(call.func)) in ("exec", "eval"):
            text = pattern(call.args[0], index.possible_values)
            if "import" in text or (runner == "exec" and text == ANYTHING):
                yield call, ANYTHING if ANYTHING in text else "|".join(rf"{w}(\..*)?" for w in re.findall(r"\w+", text))


def names_in(call: ast.Call, module: Module, index: Index) -> str:
    def values(name: ast.Name) -> list[ast.expr]:
        known = {"__name__": module.name, "__package__": module.package}.get(name.id)
        return [ast.Constant(known)] if known else index.possible_values(name)

    name, *others = [*call.args, *(keyword.value for keyword in call.keywords)]
    names = pattern(name, values)
    if last_word(call) == "resolve_name":  # which takes `module:name` and `module.name`
        return ANYTHING
    if others and last_word(call) == "__import__":  # these may make it relative, or bring in submodules
        return rf"(.*\.)?{names}(\..*)?"
    if others:
        is_child = names.startswith(r"\.") and not names.startswith(r"\.\.")
        return pattern(others[0], values) + names if is_child else ".*" + names.replace(r"\.", r"\.?")
    return names


def starts_programs(index: Index) -> list[ast.Call]:
    return [call for call in index.all(ast.Call) if index.library(call.func).startswith(RUNNERS)]


def runs_a_file(module: Module) -> ast.AST | None:
    """A place that may run one of the project's Python files by its path."""
    if not (index := indexed(module, (*BY_FILE, "exec", "subprocess", "system", "os.spawn", "popen", "startfile"))):
        return None
    runners = starts_programs(index)
    strings = [node for node in index.all(ast.Constant) if not isinstance(index.parents[node], ast.Expr)]
    names_script = any(isinstance(node.value, str) and re.search(r"\.pyw?\b", node.value) for node in strings)
    is_python = names_script or ("executable" in index.words and not index.first_use(("argv", "__file__")))
    return index.first_use(BY_FILE) or (runners[0] if runners and is_python else None)
