"""Escape analysis: which names the program, or a library that it uses, could reach as text."""

import ast
import re
from collections.abc import Iterator

from py13k_compressor.python.analysis.arguments import Arguments
from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.confinement import Confinement
from py13k_compressor.python.analysis.errors import Errors
from py13k_compressor.python.analysis.index import Index, line_of
from py13k_compressor.python.analysis.libraries import MEMBER_READERS, PICKLERS, named
from py13k_compressor.python.analysis.logs import logged_fields
from py13k_compressor.python.analysis.reflection import computed_names, event_dictionaries, is_read
from py13k_compressor.python.analysis.scopes import Scope, Variable
from py13k_compressor.python.analysis.special import LISTERS, NAME_HOOKS
from py13k_compressor.python.analysis.texts import ANYTHING, words_of_text
from py13k_compressor.python.analysis.unfamiliar import (
    Reason,
    inspecting,
    picklers,
    signature_readers,
    special_names,
    unfamiliar_packages,
    unfamiliar_python,
)
from py13k_compressor.python.program import last_word

TRACEBACK_TEXTS = named("", "format_exc format_exception format_tb")
NO_LOCALS = named(
    "",
    """__globals__ _getframe co_filename co_firstlineno co_name co_qualname cProfile currentframe f_back f_code
    f_globals f_lineno imp profile pstats runpy tb_frame tb_lineno""",
)


class EscapeAnalysis:
    """Three fields give the reason, if there is one, why names must stay as they are. Each takes in the one before.

        attributes   all attributes and methods
        everything   all that an object leads to: classes, and the functions and parameters that are used as values
        frames       all other functions, and all locals unless it can be seen to ask for none

    Short of that, `texts` has the words in the program's strings, and `patterns` matches the names that it computes.
    `held` has those that may be on an object whose class looks into it, as by `vars(self)` or `__getattr__`.
    `quoted` is the code whose names it could read in the text of an error.
    """

    def __init__(self, index: Index, classes: Classes, assets: frozenset[str], *, is_trusted: bool) -> None:
        self.index = index
        self.classes = classes
        self.patterns: list[str] = []
        self.is_trusted = is_trusted
        self.signatures = [] if is_trusted else signature_readers(index)
        self.frames = None if is_trusted else earliest(self.reasons_for_frames())
        self.everything = None if is_trusted else self.frames or earliest(self.reasons_for_everything())
        self.arguments, self.confinement = Arguments(classes), Confinement(classes)
        reasons = (each for each in self.reasons_for_attributes() if not self.confinement.confines(each.node))
        self.attributes = self.everything or earliest(reasons)
        self.computed = re.compile("|".join(self.patterns) or "(?!)", re.DOTALL)
        self.texts = {
            word
            for node in index.all(ast.Constant)
            if isinstance(node.value, str | bytes) and index.program.origin(node).file not in assets
            for word in words_of_text(node.value if isinstance(node.value, str) else node.value.decode("latin-1"))
        }
        self.held = set() if self.attributes else self.confinement.held()
        self.errors = Errors(index)
        self.quoted = set() if is_trusted else self.errors.quoted
        self.quoted_attributes = {node.attr for node in self.quoted if isinstance(node, ast.Attribute)}
        names = [node for word in ("__name__", "__qualname__") for node in index.words.get(word, ())]
        names = [node for node in names if not isinstance(node, ast.Name) or node.id == "__qualname__"]
        self.class_names = bool(self.everything or names or self.quoted)
        self.function_names = not is_trusted and bool(
            self.frames
            or index.first_use(TRACEBACK_TEXTS)
            or "funcName" in logged_fields(index)
            or not all(map(is_name_of_a_type, names))
        )
        self.open_scopes = set(self.scopes_read())

    @property
    def reflects(self) -> bool:
        """Whether the attributes of any object at all can be listed, or are handed to a hook."""
        return bool(self.attributes or self.confinement.reflective)

    def scopes_read(self) -> Iterator[Scope]:
        """The functions whose locals could be reached by name."""
        for node in self.builtin_uses("locals", "vars", "dir", *() if self.is_trusted else ("eval", "exec")):
            call = self.index.parents[node]
            if not self.index.is_callee(node):
                yield from self.index.scope_of.values()
            elif not (isinstance(call, ast.Call) and call.args and last_word(call) in ("vars", "dir")):
                yield from (self.index.scope_of[a] for a in self.index.ancestors(node) if a in self.index.scope_of)
        if self.frames and not all(shows_no_locals(each.node, self.index) for each in self.reasons_for_frames()):
            yield from self.index.scope_of.values()

    def reaches(self, local: Variable) -> bool:
        """A library such as pandas may look in its caller's frame for a name that it is given as text."""
        if self.signatures and any(isinstance(binding.node, ast.arg) for binding in local.bindings):
            return True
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
        yield from unfamiliar_python(index)
        evaluators = (keyword for keyword in index.all(ast.keyword) if keyword.arg == "eval_str")
        if reader := index.first_use(("get_type_hints",)) or next(evaluators, None):
            yield Reason(reader, "this reads the names in the program's own code")

    def reasons_for_everything(self) -> Iterator[Reason]:
        index = self.index
        for node in self.builtin_uses("eval", "exec"):
            yield Reason(node, f"{last_word_of(node)} can reach any name")
        for library, statement in index.imports.items():
            if library.partition(".")[0] in PICKLERS:
                yield Reason(statement, "a pickle holds the names of classes and attributes")
        yield from unfamiliar_packages(index, among_attribute_readers=True)
        yield from (Reason(node, "this reads the names of a function's parameters") for node in self.signatures)
        for node, member in inspecting(index, MEMBER_READERS):
            yield Reason(node, f"`inspect.{member}` reaches attributes by name")
        for node in (*picklers(index), *index.words.get("ProcessPoolExecutor", ())):
            yield Reason(node, "a pickle holds the names of classes and attributes")
        if importer := index.first_use(("import_module", "__import__")):
            yield Reason(importer, "an import by string could bring in any library")

    def reasons_for_attributes(self) -> Iterator[Reason]:
        index = self.index
        for node in self.builtin_uses("vars", "dir", "locals"):
            call = index.parents[node]
            in_class = isinstance(next(a for a in index.ancestors(node) if a in index.scope_of), ast.ClassDef)
            if in_class or (last_word_of(node) != "locals" and not (isinstance(call, ast.Call) and not call.args)):
                yield Reason(node, f"{last_word_of(node)} lists attributes by name")
        listers = [node for word in sorted(LISTERS) for node in index.words.get(word, ())]
        for lister in (*listers, *event_dictionaries(index)):
            yield Reason(lister, "this lists attributes by name")
        texts = [(node, word) for word in sorted(NAME_HOOKS) for node in index.words.get(word, ())]
        keywords = [(keyword, keyword.arg) for keyword in index.all(ast.keyword)]
        for node, name in (*special_names(index), *texts, *keywords):
            if name in NAME_HOOKS | LISTERS and not is_read(node):
                yield Reason(node, f"{name} is given attributes' names as text")
        for definition in self.classes.all:
            if self.classes.foreign[definition] & {"type", "abc.ABCMeta", "enum.EnumMeta", "enum.EnumType"}:
                yield Reason(definition, "a metaclass is given attributes' names as text")
        for node, names in computed_names(self.classes, self.arguments.possible_values):
            if names == ANYTHING:
                yield Reason(node, f"{last_word_of(node) or 'this'} is given a name that could be any")
            else:
                self.patterns.append(names)


def earliest(reasons: Iterator[Reason]) -> Reason | None:
    return min(reasons, key=lambda reason: line_of(reason.node), default=None)


def shows_no_locals(node: ast.AST, index: Index) -> bool:
    """A frame gives its locals away only to a further word, such as `f_locals`, which is a reason by itself."""
    match node, index.parents[node]:
        case ast.Import(aliases), _:
            return all(alias.name in NO_LOCALS for alias in aliases)
        case ast.Attribute(attr="f_locals"), ast.Subscript(_, ast.Constant(), ast.Load()):
            return True  # that one is kept, as a word in a text
    return isinstance(node, ast.Attribute) and node.attr in NO_LOCALS


def last_word_of(node: ast.AST) -> str:
    return node.name if isinstance(node, ast.alias) else last_word(node) if isinstance(node, ast.expr) else "this"


def is_name_of_a_type(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Call(ast.Name("type")) | ast.Attribute(attr="__class__")):
            return True
    return False
