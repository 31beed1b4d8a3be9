"""Find the modules that cannot be hoisted, because code depends on their being modules.

Some code needs a module to be an object, with its globals under their own names. That module is then packed as a
module, along with its submodules and all that it imports. The others are still hoisted. So is the `__init__.py` above
it, unless the module takes a name from there, or is reached as an attribute, as after `import game.hud`.

- A module used as a value: `getattr(hud, name)`, `ship = ship.Ship()`. Unhoisted: that module.
- An attribute that a module lacks, a failed import whose text is read, or a name that may not be set yet where the game
  could catch the error. Unhoisted: that module.
- A global that may be unset, with the name of a builtin that the game adds, as `gettext.install` adds `_`. Unhoisted:
  that module.
- A circle of imports that a thread could enter. Unhoisted: that circle.
- A lazily imported module, if the log shows `funcName`. Unhoisted: that module.
- `f(*data)` or `f(**data)` where the game reads the error, which names `f`'s module, and `f` could be any function.
  Unhoisted: all.
- `globals()`, `eval`, `exec`, `__package__`, `__path__`, `sys.modules[__name__]`. Unhoisted: the module that uses it.
- `from x import *`, where `x` is unhoisted, has a computed `__all__`, or cannot be imported where you build. Unhoisted:
  the module that uses it.
- `import_module`, `__import__`, `pkgutil.iter_modules`. Unhoisted: every module that the name could match, imported
  elsewhere or not.
- `pickle`, `shelve`, or `numpy.save` without `allow_pickle=False`. Unhoisted: every module that defines a class or a
  function, so that saves open in both source and zip.
- `sys.modules`, the `__module__` of what may be a function, `get_type_hints`, `import __main__`, or any unfamiliar
  package or part of Python. Unhoisted: all.
- A `__del__`, which Python runs module by module as the game ends. Unhoisted: all. Objects that only the entry's top
  level names go first.
- `multiprocessing`, `importlib.resources`, `pkgutil`, `open(__file__)`, a path to one of the game's modules. Unhoisted:
  all, as real files in the game's folder.
- A log format with `lineno`, `filename` or `module`, or one from a file; `f_lineno`; equal sets of constants in
  different orders. Unhoisted: the same, and every statement stays as it is, on its own line.
- `runpy`, `spec_from_file_location`, or a change to `sys.path` that cannot be followed. Unhoisted: the same, and the
  project's other `.py` files are bundled as they are.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping

from py13k_builder.link.import_graph import ImportGraph
from py13k_builder.scan.hidden_imports import starts_programs
from py13k_builder.scan.module import MAIN, Module, lineage
from py13k_builder.scan.scanner import Fallback
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import CLASS_HOOKS, named
from py13k_compressor.python.analysis.reflection import is_read
from py13k_compressor.python.analysis.scopes import parameters
from py13k_compressor.python.analysis.unfamiliar import picklers
from py13k_compressor.python.naming.class_modules import makes_class
from py13k_compressor.python.program import last_word, statements

READS_GLOBALS = named("", "globals eval exec")
READS_OWN_SCOPE = named("", "locals vars dir")
MODULE_INTERNALS = named("", "__package__ __spec__ __loader__ __path__ __annotations__ __builtins__ __cached__")
# From any function, class or frame, these lead to its module.
LEADS_TO_MODULES = named("", "f_globals __globals__ __module__ get_type_hints get_annotations getmodule getsource")
READS_FILES = named("", "importlib.resources importlib_resources pkg_resources pkgutil pgzrun pgzero")
READS_A_FILE = named("", "open read_text read_bytes exists isfile is_file stat getmtime getsize")
FINDS_FILES = named("", "getfile getsourcefile getabsfile co_filename")
STARTS_PROCESSES = named("", "multiprocessing concurrent.futures.ProcessPoolExecutor")
SAVES_CLASSES = named("", "pickle _pickle shelve dill cloudpickle jsonpickle")


class Unhoistable(Exception):
    def __init__(self, module: Module, node: ast.AST, cause: str, *others: Module) -> None:
        """It is `others` that must stay unhoisted, or else `module` itself."""
        self.fallback = Fallback(module, node, cause, frozenset(each.name for each in others or [module]))


def reflections(graph: ImportGraph) -> Iterator[Fallback]:
    modules = graph.modules
    homes = [name for name, module in modules.items() if name != MAIN and can_be_pickled(module)]
    named_homes = frozenset(each for name in homes for each in lineage(name))
    for name, index in graph.indexes.items():
        if (module := modules[name]).tree.body:
            yield from of_itself(module, index)
            yield from of_any_module(module, index, modules)
            saves = [node for library, node in library_uses(index) if library in SAVES_CLASSES]
            for node in (*saves, *picklers(index)) if named_homes else ():
                yield Fallback(module, node, "a pickle finds classes and functions by their modules", named_homes)


def files_read(sources: Sources, graph: ImportGraph) -> Iterator[Fallback]:
    """A game may look for `main.py` to find its folder, count its `levels/*.py`, or rewrite its `settings.py`."""
    names = {module.file.rpartition("/")[2] for module in sources.modules.values() if module.source_bytes}
    names |= {".py", "*.py", *(name.rpartition(".")[2] + ".py" for name in sources.missing)}
    for name, index in graph.indexes.items():
        for node in index.all(ast.Constant):
            is_named = isinstance(node.value, str) and re.split(r"[/\\]", node.value)[-1] in names
            if is_named and not is_a_label(node, index):
                cause = "this may name one of the game's own Python files"
                yield Fallback(sources.modules[name], node, cause, on_disk=True)


def is_a_label(node: ast.AST, index: Index) -> bool:
    """As a docstring is, or the text in `ArgumentParser(prog="main.py")`."""
    parent = index.parents[node]
    return isinstance(parent, ast.Expr) or (isinstance(parent, ast.keyword) and parent.arg == "prog")


def uses(words: Iterable[str], index: Index) -> Iterator[tuple[str, ast.AST]]:
    """Every use of these words, since the first may be in dead code."""
    for word in sorted(words):
        for node in index.words.get(word, ()):
            if not (isinstance(node, ast.Constant) and is_a_label(node, index)):
                yield word, node


def can_be_pickled(module: Module) -> bool:
    """Whether it makes a class or a function, perhaps as `Score = namedtuple("Score", "name points")` does."""
    for statement in statements(module.tree):
        match statement:
            case ast.ClassDef():
                return True
            case ast.FunctionDef() | ast.AsyncFunctionDef() if not module.is_kit:
                return True
            case ast.Assign([*_, ast.Name(name)], ast.Call(_, arguments, keywords)):
                if any(getattr(each, "value", None) == name for each in (*arguments, *(k.value for k in keywords))):
                    return True
    return False


def library_uses(index: Index) -> Iterator[tuple[str, ast.AST]]:
    """`from os.path import join` uses `os`, `os.path` and `os.path.join`."""
    for alias in index.all(ast.alias):
        statement = index.parents[alias]
        path = f"{statement.module}.{alias.name}" if isinstance(statement, ast.ImportFrom) else alias.name
        yield from ((name, statement) for name in lineage(path))
    yield from ((path, node) for node in index.all(ast.Attribute) if (path := index.library(node)))


def of_itself(module: Module, index: Index) -> Iterator[Fallback]:
    own = frozenset([module.name])
    for name, variable in index.hoisted.variables.items():
        for mention in variable.mentions if name in MODULE_INTERNALS or not variable.bindings else ():
            is_bare = not getattr(index.parents[mention.node], "args", None)
            reads_scope = name in READS_OWN_SCOPE and mention.scope is index.hoisted and is_bare
            if reads_scope or name in READS_GLOBALS or name in MODULE_INTERNALS:
                yield Fallback(module, mention.node, f"{name} reads the module's own globals", own)
    for call in index.all(ast.Call) if module.name != MAIN else ():
        if makes_class(call, index) and not isinstance(index.parents[call], ast.Assign | ast.ClassDef):
            yield Fallback(module, call, "the class that this makes takes its module's name", own)
    postponed = "__future__" in index.imports
    for function in index.all(ast.FunctionDef):
        if any(last_word(decorator) == "register" for decorator in function.decorator_list):
            annotations = [each.annotation for each in parameters(function.args) if each.annotation]
            if any(postponed or isinstance(annotation, ast.Constant) for annotation in annotations[:1]):
                yield Fallback(module, function, "this dispatches on an annotation that is text", own)


def of_any_module(module: Module, index: Index, modules: Mapping[str, Module]) -> Iterator[Fallback]:
    for word, node in uses(LEADS_TO_MODULES, index):
        if not (word == "__module__" and needs_no_module(node, index)):
            yield Fallback(module, node, f"{word} can lead to any module")
    for _, finder in uses(FINDS_FILES, index):
        yield Fallback(module, finder, "this asks which file the code is in", on_disk=True)
    for node in index.words.get("__file__", ()):
        call = index.parents[node]
        reader = index.parents[call] if isinstance(call, ast.Call) and last_word(call) == "Path" else call
        if isinstance(reader, ast.Call | ast.Attribute) and last_word(reader) in READS_A_FILE:
            yield Fallback(module, node, "this reads the module's own file", on_disk=True)
    for library, node in library_uses(index):
        if library == MAIN:
            yield Fallback(module, node, f"`{library}` reaches the entry's globals by name")
        elif library in READS_FILES:
            yield Fallback(module, node, f"`{library}` looks for modules' own files", on_disk=True)
        elif library == "sys.executable" and index.first_use(("argv", "__file__")) and starts_programs(index):
            yield Fallback(module, node, "this may start the game again from its file", on_disk=True)
        elif library in STARTS_PROCESSES:
            yield Fallback(module, node, "a new process imports the game's modules again", on_disk=True)
        elif library == "sys.modules":
            match index.parents[node]:
                case ast.Subscript(_, ast.Name("__name__"), ast.Load()):
                    yield Fallback(module, node, "sys.modules gives the module itself", frozenset([module.name]))
                case ast.Subscript(_, ast.Constant(str(name))) | ast.Compare(ast.Constant(str(name))) if (
                    name not in modules
                ):
                    pass
                case ast.Attribute(attr="get") as getter if is_for_a_library(index.parents[getter], modules):
                    pass
                case _:
                    yield Fallback(module, node, "sys.modules can give any module")


def is_for_a_library(call: ast.AST, modules: Mapping[str, Module]) -> bool:
    match call:
        case ast.Call(_, [ast.Constant(str(name)), *_]):
            return name.partition(".")[0] not in modules
    return False


def needs_no_module(node: ast.AST, index: Index) -> bool:
    """A class is given its `__module__` back, and a function's is of no interest while it only goes to another."""
    match node, index.parents[node]:
        case ast.Attribute(ctx=ast.Store()), ast.Assign():
            return True
        case ast.Attribute(owner), _ if is_read(node) and is_of_a_class(owner, index):
            return True
        case ast.Constant(str(text)), ast.Attribute(attr="format") as method if index.is_callee(method):
            given = {keyword.arg: keyword.value for keyword in getattr(index.parents[method], "keywords", ())}
            owners = [given.get(name) for name in re.findall(r"\{(\w+)\.__module__\}", text)]
            return len(owners) == text.count("__module__") and all(o and is_of_a_class(o, index) for o in owners)
        case ast.Attribute(), ast.Assign([ast.Attribute(ast.Name() as wrapper, "__module__")]):
            found = index.definitions(wrapper)
            return bool(found) and not any(isinstance(each, ast.ClassDef) or each.decorator_list for each in found)
    return False


def is_of_a_class(node: ast.expr, index: Index) -> bool:
    """Whether this is a class that has been made, or an object of one, as against a function."""
    if isinstance(node, ast.Call):
        return index.library(node.func) == "type" and len(node.args) == 1
    if index.owner_of_self(node):
        return getattr(index.variables[node].scope.node, "name", "") not in (*CLASS_HOOKS, "__new__", "__init__")
    return isinstance(node, ast.Attribute) and node.attr == "__class__"


def imports_of(statement: ast.stmt) -> list[str]:
    """The modules that a statement may import, in order."""
    match statement:
        case ast.Import([alias]):
            return lineage(alias.name)
        case ast.ImportFrom(source, [alias]):
            return lineage(f"{source}.{alias.name}")
    return []


def imported_by(module: Module, modules: dict[str, Module]) -> set[str]:
    found = [name for statement in statements(module.tree) for name in imports_of(statement)]
    return modules.keys() & {*lineage(module.package), *found}
