"""Which names the program, or a library that it uses, could reach as text."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from compressor.python.analysis.classes import Classes
from compressor.python.analysis.index import Index, line_of
from compressor.python.analysis.libraries import INSPECTORS, PICKLERS, is_known, named
from compressor.python.analysis.scopes import Scope, Variable
from compressor.python.analysis.texts import ANYTHING, pattern, words_of_text
from compressor.python.program import last_word

# Functions that take the names of attributes, and which of their arguments those are.
NAME_TAKERS = {
    **dict.fromkeys(("getattr", "setattr", "hasattr", "delattr"), slice(1, 2)),
    **dict.fromkeys(("__getattribute__", "__getattr__", "__delattr__"), slice(-1, None)),
    "__setattr__": slice(-2, -1),
    "attrgetter": slice(None),
    "methodcaller": slice(1),
}
# Functions that make attributes out of their arguments.
NAME_MAKERS = {"namedtuple", "make_dataclass", "SimpleNamespace", "Namespace", "Event"}
LISTERS = named("", "__dict__ __getstate__ __reduce__ __reduce_ex__ __static_attributes__ __abstractmethods__")
NAME_HOOKS = named("", "__getattr__ __getattribute__ __setattr__ __delattr__ __set_name__ __prepare__")
CODE_READERS = named("", "__code__ f_code f_locals __kwdefaults__ __annotations__ get_type_hints __closure__")
NAMING_ERRORS = named("", "AttributeError NameError UnboundLocalError TypeError FrozenInstanceError")
STACK_READERS = named("", "extract_stack extract_tb format_stack")


@dataclass(frozen=True)
class Reason:
    node: ast.AST
    cause: str


class Exposure:
    """Three fields give the reason, if there is one, why names must stay as they are. Each takes in the one before.

        attributes   all attributes and methods
        everything   all that an object leads to: classes, and the functions and parameters that are used as values
        frames       all other functions, and all locals

    Short of that, `texts` has the words in the program's strings, and `patterns` matches the names that it computes.
    """

    def __init__(self, index: Index, classes: Classes, assets: frozenset[str], *, is_trusted: bool) -> None:
        self.index = index
        self.classes = classes
        self.patterns: list[str] = []
        self.is_trusted = is_trusted
        self.frames = earliest(self.reasons_for_frames())
        self.everything = None if is_trusted else self.frames or earliest(self.reasons_for_everything())
        self.attributes = self.everything or earliest(self.reasons_for_attributes())
        self.computed = re.compile("|".join(self.patterns) or "(?!)", re.DOTALL)
        self.texts = {
            word
            for node in index.all(ast.Constant)
            if isinstance(node.value, str | bytes) and index.program.origin(node).file not in assets
            for word in words_of_text(node.value if isinstance(node.value, str) else node.value.decode("latin-1"))
        }
        names = [node for word in ("__name__", "__qualname__") for node in index.words.get(word, ())]
        names = [node for node in names if not isinstance(node, ast.Name) or node.id == "__qualname__"]
        self.class_names = bool(self.everything or names)
        self.function_names = not is_trusted and bool(
            self.frames
            or index.first_use(STACK_READERS)
            or "funcName" in self.texts
            or not all(map(is_name_of_a_type, names))
        )
        self.open_scopes = set(self.scopes_read())

    def scopes_read(self) -> Iterator[Scope]:
        """The functions whose locals could be reached by name."""
        for node in self.builtin_uses("locals", "vars", "dir", *() if self.is_trusted else ("eval", "exec")):
            call = self.index.parents[node]
            if not self.index.is_callee(node):
                yield from self.index.scope_of.values()
            elif not (isinstance(call, ast.Call) and call.args and last_word(call) in ("vars", "dir")):
                yield from (self.index.scope_of[a] for a in self.index.ancestors(node) if a in self.index.scope_of)
        if self.frames:
            yield from self.index.scope_of.values()

    def reaches(self, local: Variable) -> bool:
        """A library such as pandas may look in its caller's frame for a name that it is given as text."""
        return local.scope in self.open_scopes or (bool(self.everything) and local.name in self.texts)

    def builtin_uses(self, *names: str) -> list[ast.AST]:
        """The uses of these builtins, leaving out the program's own variables and methods of the same names."""
        return [
            node
            for name in names
            for node in self.index.words.get(name, ())
            if (isinstance(node, ast.Name) and node.id == name and not self.index.variables[node].bindings)
            or (isinstance(node, ast.Name | ast.Attribute) and self.index.library(node) == f"builtins.{name}")
        ]

    def reasons_for_frames(self) -> Iterator[Reason]:
        index = self.index
        for node in self.builtin_uses("breakpoint", "help"):
            yield Reason(node, f"{last_word_of(node)} can reach any name")
        for library, statement in index.imports.items():
            if library.partition(".")[0] in INSPECTORS:
                yield Reason(statement, f"`{library}` can reach any name")
        collectors = [node for node in index.all(ast.Attribute) if index.library(node).startswith("gc.get_")]
        if reader := index.first_use(CODE_READERS) or next(iter(collectors), None):
            yield Reason(reader, "this reads the names in the program's own code")
        for handler in index.all(ast.ExceptHandler):
            caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
            is_read = handler.name and len(index.variables[handler].mentions) > len(index.variables[handler].bindings)
            if is_read and any(each and last_word(each) in NAMING_ERRORS for each in caught):
                yield Reason(handler, "the text of this error has names in it")

    def reasons_for_everything(self) -> Iterator[Reason]:
        index = self.index
        for node in self.builtin_uses("eval", "exec"):
            yield Reason(node, f"{last_word_of(node)} can reach any name")
        for library, statement in index.imports.items():
            if library.partition(".")[0] in PICKLERS:
                yield Reason(statement, "a pickle holds the names of classes and attributes")
            elif not is_known(library) and not self.is_only_switched_on(library):
                yield Reason(statement, f"`{library}` may read any name of what it is given")
        pickling = [keyword for keyword in index.all(ast.keyword) if keyword.arg == "allow_pickle"]
        for node in (*pickling, *index.words.get("ProcessPoolExecutor", ())):
            yield Reason(node, "a pickle holds the names of classes and attributes")
        if importer := index.first_use(("import_module", "__import__")):
            yield Reason(importer, "an import by string could bring in any library")

    def is_only_switched_on(self, library: str) -> bool:
        """Whether all uses are like `colorama.init(strip=True)`, which hands nothing over and keeps nothing."""
        aliases = [a for a in self.index.all(ast.alias) if self.index.path_of(a).split(".")[0] == library.split(".")[0]]
        if any(alias.name == "*" or not self.index.is_private(self.index.variables[alias]) for alias in aliases):
            return False
        for mention in (m for alias in aliases for m in self.index.variables[alias].mentions if not m.binds):
            for outer in self.index.ancestors(mention.node):
                if isinstance(outer, ast.Call):
                    given = [*outer.args, *(keyword.value for keyword in outer.keywords)]
                    if not all(isinstance(each, ast.Constant) for each in given):
                        return False
                elif isinstance(outer, ast.Expr):
                    break
                elif not isinstance(outer, ast.Attribute):
                    return False
        return True

    def reasons_for_attributes(self) -> Iterator[Reason]:
        index = self.index
        for node in self.builtin_uses("vars", "dir", "locals"):
            call = index.parents[node]
            in_class = any(isinstance(a, ast.ClassDef) for a in list(index.ancestors(node))[:3])
            if in_class or (last_word_of(node) != "locals" and not (isinstance(call, ast.Call) and not call.args)):
                yield Reason(node, f"{last_word_of(node)} lists attributes by name")
        if lister := index.first_use(LISTERS):
            yield Reason(lister, "this lists attributes by name")
        for function in index.all(ast.FunctionDef):
            if function.name in NAME_HOOKS:
                yield Reason(function, f"{function.name} is given attributes' names as text")
        for definition in self.classes.all:
            if self.classes.foreign[definition] & {"type", "abc.ABCMeta", "enum.EnumMeta", "enum.EnumType"}:
                yield Reason(definition, "a metaclass is given attributes' names as text")
        for node, names in self.names_as_values():
            found = [pattern(name, index.possible_values) for name in names]
            self.patterns += found
            if ANYTHING in found:
                yield Reason(node, f"{last_word_of(node)} is given a name that could be any")

    def names_as_values(self) -> Iterator[tuple[ast.AST, list[ast.expr]]]:
        """Each place that is given the names of attributes, with the expressions for those names."""
        unknown: list[ast.expr] = [ast.Constant(None)]
        for word in (*NAME_TAKERS, *sorted(NAME_MAKERS), "type", "__slots__"):
            for node in self.index.words.get(word, ()):
                call = self.index.parents[node]
                if isinstance(node, ast.Name) and self.index.definitions(node):
                    continue  # the game's own Event
                if isinstance(node, ast.alias):
                    if node.asname and ":" not in node.asname:
                        yield node, unknown
                elif word == "__slots__":
                    yield node, self.listed(self.index.assigned(node) or unknown[0])
                elif not (isinstance(call, ast.Call) and call.func is node):
                    if word in NAME_TAKERS:
                        yield node, unknown
                elif word in NAME_TAKERS:
                    spread = any(isinstance(argument, ast.Starred) for argument in call.args)
                    yield node, unknown if spread else call.args[NAME_TAKERS[word]]
                elif word != "type" or len(call.args) == 3:
                    given = call.args[{"type": 2, "SimpleNamespace": 0}.get(word, 1) :]
                    given = given + [k.value for k in call.keywords if k.arg in (None, "field_names", "fields")]
                    yield node, [name for each in given for name in self.listed(each)]

    def listed(self, node: ast.expr) -> list[ast.expr]:
        """The names in a list of them, or the keys of a dictionary."""
        match node:
            case ast.Tuple(items) | ast.List(items):
                return items
            case ast.Dict(keys):
                return [key or node for key in keys]
            case ast.Call(ast.Attribute(ast.Constant(str()) as text, "split"), []):
                return [text]
            case ast.Call(ast.Name("dict"), [], keywords):
                return [ast.Constant(keyword.arg) for keyword in keywords]
        return [node]


def earliest(reasons: Iterator[Reason]) -> Reason | None:
    return min(reasons, key=lambda reason: line_of(reason.node), default=None)


def last_word_of(node: ast.AST) -> str:
    return node.name if isinstance(node, ast.alias) else last_word(node) if isinstance(node, ast.expr) else "this"


def is_name_of_a_type(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Call(ast.Name("type")) | ast.Attribute(attr="__class__")):
            return True
    return False
