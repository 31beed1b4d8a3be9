"""Which names may be changed or removed: the verdict that the other analyses add up to.

What keeps its name, and when:

- One attribute or method: a library that the game imports has or uses that name. The build finds these by importing the
  libraries in a separate process, and knows those of both pygame and pygame-ce.
- One attribute or method: it is a word in one of the program's strings or data files, or a keyword that may reach a
  library or a `**kwargs`.
- One attribute or method: it matches a computed name: `getattr(self, state + "_tick")` keeps all that end in `_tick`. A
  parameter is followed to its function's calls.
- All that one class defines: it has a base, metaclass or decorator that could look inside, such as `Enum` or `cmd.Cmd`.
- All but those that other classes use on `self` alone: a class looks into its own objects, by `vars(self)`,
  `self.__dict__`, `getattr(self, name)` or a hook such as `__getattr__`.
- A function's parameters: it is called with `**` on a dictionary, or has an unfamiliar decorator.
- Classes with their modules' names, a dataclass's fields, and functions that are used as values: `print`, `str`, `%`,
  an f-string or the like is given something that may not be a number or a text, or the game reads an error. A field
  with a format, as in `{score:d}`, is safe. Exceptions always keep their names.
- Classes and functions: the program reads a `__name__`, formats a traceback, or logs `funcName`.
- Those in the code that a `try` can reach: its `except` reads an error that may have names in its text, as `except
  Exception as error: print(error)` does.
- All attributes and methods: the program uses `vars`, `dir` or `__dict__` on what could be any object, a metaclass of
  its own, or a hook that is not a plain method. Also with `--safe` and `--fast`.
- All attributes and methods: a name that could be any goes to `getattr`, `attrgetter`, `__slots__`, a namespace,
  `namedtuple`, `Enum`, `Event` or argparse. Or the program uses numpy's record arrays.
- All attributes and methods: a template that the program does not spell out, such as a translation, goes to `format`
  with what may be an object.
- Those, with classes: it uses `eval`, `exec`, `pickle`, `inspect.getmembers`, an import by string, or a package that is
  not familiar.
- Those, with every parameter: it reads a signature: `inspect.signature`, `__defaults__`, `__annotations__`,
  `co_varnames[:co_argcount]`.
- Everything but locals: it asks a frame for its function's name, its globals, or one local by name.
- Everything: it uses another part of Python that is not familiar, such as `inspect.stack`, `f_locals` or `__closure__`.

The build follows where text can go, and not where it comes from. So it makes no difference whether a name arrives in
JSON, gzip, SQLite or a `.mo` file, or is typed by the player.

A library that is only switched on, as by `colorama.init()`, holds nothing back. Nor do `inspect.isclass` and its like,
a special name of the program's own, such as `__html__`, or an unused `import pdb`. An unfamiliar package holds
everything back. One that is imported in a `try`, and is seen to be given only numbers and texts, keeps the names of
classes and attributes, but no module, docstring or annotation.
"""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from py13k_compressor.python.analysis.assignment import Assignment
from py13k_compressor.python.analysis.classes import Classes, decorator_path, is_exception, is_watched
from py13k_compressor.python.analysis.display import first_display, templated_values
from py13k_compressor.python.analysis.errors import CATCH_ALL
from py13k_compressor.python.analysis.escape_analysis import EscapeAnalysis
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.keywords import Keywords, Slot
from py13k_compressor.python.analysis.libraries import PYTHON_2, THREADERS, is_familiar
from py13k_compressor.python.analysis.ownership import Use, own_parameters, own_uses
from py13k_compressor.python.analysis.points_to.solve import PointsTo, points_to
from py13k_compressor.python.analysis.scalars import Scalars
from py13k_compressor.python.analysis.scopes import Definition, Function, Variable
from py13k_compressor.python.analysis.unfamiliar import Reason
from py13k_compressor.python.program import walk, written_name

# Vectors and colours work these out rather than list them.
SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{2,4}|[stpq]{2,4}")
SHOW_THEIR_CONTENTS = ("SimpleNamespace", "Namespace", "parse_args", "parse_known_args", "Event", "dict")
FIELD_READERS = ("asdict", "fields", "__dataclass_fields__", "__match_args__", "__slots__", "__doc__")


@dataclass(frozen=True)
class Surroundings:
    """What the trees alone cannot tell.

    `keep` has the names that the user wants left alone, and `data_words` the words in the game's data files.
    `library_words` takes the dotted paths that the program uses, and gives every name that those libraries have or use,
    or None if it cannot tell. The strings from the files in `assets` are never used as names. Code that `is_trusted`
    is py13k's own, and known not to reach its names as text. Only `keeps_locals` keeps the names inside functions.
    """

    keep: frozenset[str] = frozenset()
    keeps_attributes: bool = False
    keeps_everything: bool = False
    keeps_locals: bool = False
    is_trusted: bool = False
    data_words: frozenset[str] = frozenset()
    assets: frozenset[str] = frozenset()
    library_words: Callable[[frozenset[str]], frozenset[str] | None] = lambda paths: None


class MangleSafety:
    def __init__(self, index: Index, surroundings: Surroundings) -> None:
        self.index = index
        self.surroundings = surroundings
        self.classes = Classes(index)
        self.escapes = EscapeAnalysis(index, self.classes, surroundings.assets, is_trusted=surroundings.is_trusted)
        self.keeps_everything = surroundings.keeps_everything or bool(self.escapes.everything)
        self.assignment = Assignment(index)
        if not (self.escapes.attributes or surroundings.keeps_attributes):
            self.escapes.attributes = self.open_template() or self.unseen_caller()

    def open_template(self) -> Reason | None:
        """A text from a file or from the player may be `{hero.name}`, and may go to `format` with a hero."""
        keywords = {keyword.arg for keyword in self.index.all(ast.keyword)}
        scalars = Scalars(self.index, lambda name: name not in keywords and not self.is_outside(name))
        given = templated_values(self.index, self.escapes.arguments.possible_values)
        value = next((each for each in given if not scalars.is_true_of(each)), None)
        return Reason(value, "a template that could be any text is given what may be an object") if value else None

    def unseen_caller(self) -> Reason | None:
        """`def fire(self, event): getattr(self, event)()` has only the names that the program's calls give it."""
        reads = (read for method, read in self.escapes.arguments.methods.items() if self.is_outside(method))
        return next((Reason(read, "this is given a name that could be any") for read in reads), None)

    def is_kept(self, name: str) -> bool:
        return written_name(name) in self.surroundings.keep

    def is_asset(self, node: ast.AST) -> bool:
        return self.index.program.origin(node).file in self.surroundings.assets

    @cached_property
    def library_words(self) -> frozenset[str] | None:
        if self.keeps_everything or not (self.defined or self.index.by_kind[ast.arg]):
            return None
        imported = {path for node in self.index.all(ast.alias) if (path := self.index.path_of(node))}
        used = {self.index.library(node) for node in self.index.all(ast.Attribute)}
        tops = {name.partition(".")[0] for name in self.index.imports}
        tops = {top for top in tops if is_familiar(top)} - PYTHON_2  # any other is handed nothing, and gives nothing
        paths = {path for path in (*imported, *used, *self.index.imports) if path.partition(".")[0] in tops}
        return self.surroundings.library_words(frozenset(paths))

    @cached_property
    def in_unhoisted_modules(self) -> set[str]:
        """Their globals are attributes too, and what they do with the rest is not traced."""
        words = {name for scopes in self.index.scopes[1:] for s in scopes.all if s.is_class for name in s.variables}
        words.update(name for scopes in self.index.scopes[1:] for name in scopes.module.variables)
        words.update(word for name in self.index.program.unhoisted for word in name.split("."))
        return words | {n.attr for n in walk(*self.index.program.unhoisted.values()) if isinstance(n, ast.Attribute)}

    def is_outside(self, name: str) -> bool:
        """Whether a name could be used as text, or by a library."""
        if self.library_words is None or name in self.escapes.held or name.startswith("__") or self.is_kept(name):
            return True
        escapes, data_words = self.escapes, self.surroundings.data_words
        lists = self.library_words, escapes.texts, escapes.quoted_attributes, data_words, self.in_unhoisted_modules
        return any(name in words for words in lists) or bool(self.escapes.computed.fullmatch(name))

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self.index, self.classes, lambda name: bool(self.escapes.attributes) or self.is_outside(name))

    @cached_property
    def stores(self) -> list[ast.Attribute]:
        return [node for node in self.index.all(ast.Attribute) if isinstance(node.ctx, ast.Store)]

    @cached_property
    def defined(self) -> set[str]:
        return {node.attr for node in self.stores}.union(*map(self.classes.names, self.classes.all))

    @cached_property
    def unreached(self) -> set[str]:
        """The attributes that the program defines, and that only its own `x.name` can reach."""
        if self.surroundings.keeps_attributes or self.escapes.attributes or not self.defined:
            return set()
        index = self.index
        reached = {node.attr for node in index.all(ast.Attribute) if index.library(node)} | self.keywords.strays
        reached.update(name for definition in self.classes.open for name in self.classes.names(definition))
        reached.update(n.attr for each in self.classes.open for n in walk(each) if isinstance(n, ast.Attribute))
        shows_contents = [node for word in SHOW_THEIR_CONTENTS for node in index.words.get(word, ())]
        if any(index.library(node) != "dict" for node in shows_contents):  # type: ignore[arg-type]
            reached.update(n.attr for n in self.stores if not self.index.owner_of_self(n.value))
        reached.update(mention.name for mention in index.scopes[0].undecided)
        reached.update(name for name, variable in index.hoisted.variables.items() if not variable.bindings)
        for definition in self.classes.all:
            for name, variable in index.scope_of[definition].variables.items():
                for node in (binding.node for binding in variable.bindings):
                    if isinstance(node, ast.alias) or (isinstance(node, Definition) and is_watched(node, index)):
                        reached.add(name)
        mangled = {name for name in self.defined if re.match(r"_[^_]\w*__", name)}
        candidates = self.defined - reached - mangled
        free = {name for name in candidates if not self.is_outside(name) and not SWIZZLE.fullmatch(name)}
        # What is set on one of pygame's events is in its text, and any object but `self` may be one.
        on_others = {node.attr for node in self.stores if node.attr in free and not index.owner_of_self(node.value)}
        may_show = on_others and "pygame" in index.libraries and self.display_given(free)
        return free - on_others if may_show else free

    def display_given(self, unreached: set[str]) -> ast.AST | None:
        return self.escapes.errors.first_reader or first_display(self.index, unreached.__contains__)

    @cached_property
    def display(self) -> ast.AST | None:
        """A place that may turn an object into text."""
        return self.display_given(self.unreached)

    @cached_property
    def shows_objects(self) -> bool:
        return self.keeps_everything or bool(self.display)

    @cached_property
    def attributes(self) -> set[str]:
        """The attributes that may be renamed."""
        members = [v for each in self.classes.all for v in self.index.scope_of[each].variables.values()]
        return self.unreached - {each.name for each in members if each.name in self.unreached and self.is_shown(each)}

    def is_shown(self, member: Variable) -> bool:
        """Whether the name of a class's field or method could be turned into text."""
        owner = member.scope.node
        assert isinstance(owner, ast.ClassDef)
        is_field = self.classes.is_dataclass(owner) and member.name in self.classes.fields(owner)
        if is_field and (self.shows_objects or self.index.first_use(FIELD_READERS)):
            return True
        return any(isinstance(b.node, Definition) and self.name_can_show(b.node) for b in member.bindings)

    @cached_property
    def flow(self) -> PointsTo | None:
        """Where the program's objects can go, if that can be followed."""
        if self.surroundings.keeps_attributes or self.keeps_everything or self.library_words is None:
            return None
        return points_to(self.escapes, self.unreached)

    @cached_property
    def own_uses(self) -> dict[Use, str]:
        """Of the names that cannot be changed everywhere, the uses that can be. Each is given with its name."""
        if not self.flow:
            return {}
        names = {name for name in self.defined - self.attributes if len(name) > 2 and not name.startswith("__")}
        names -= {name for name in names if self.is_kept(name)} | self.escapes.quoted_attributes

        def may_change(member: Variable) -> bool:
            return not self.is_shown(member) and not any(isinstance(b.node, ast.alias) for b in member.bindings)

        return own_uses(self.flow, names, may_change)

    @cached_property
    def parameters(self) -> tuple[dict[ast.keyword, list[Slot]], set[Slot]]:
        """The keywords that are bound, and the slots that are pinned: see `Keywords`."""
        return own_parameters(self.flow, self.keywords) if self.flow else (self.keywords.bound, self.keywords.pinned)

    def name_can_show(self, node: Definition) -> bool:
        """Whether a function's or class's own `__name__` matters, also as a part of another's `__qualname__`."""
        return self.shows_itself(node) or node in self.around_shown

    @cached_property
    def around_shown(self) -> set[ast.AST]:
        """A method's name is shown only along with objects, and then so is its class's."""
        index = self.index
        if not (self.shows_objects or "__qualname__" in index.words):
            return set()
        shown: list[ast.AST] = [each for each in (*index.functions, *self.classes.all) if self.shows_itself(each)]
        shown = [each for each in shown if not index.variables[each].is_global]
        shown += self.escapes.quoted.intersection(index.all(ast.Lambda))
        return {outer for each in shown for outer in index.ancestors(each)}

    def is_passed_around(self, node: Function) -> bool:
        variable = self.index.variables[node]
        if variable.scope.is_class and not self.keeps_everything:
            return node.name in self.keywords.taken and not self.keywords.is_property(node)
        return self.keywords.is_value(variable)

    def is_quoted(self, variable: Variable) -> bool:
        """Whether a variable's name could be in the text of an error, as a missing argument or as one that is unset."""
        for node in (mention.node for mention in variable.mentions if mention.node in self.escapes.quoted):
            is_read = isinstance(node, ast.Name) and (not isinstance(node.ctx, ast.Store) or self.is_update(node))
            if isinstance(node, ast.arg) or (is_read and not self.assignment.is_set(node)):  # type: ignore[arg-type]
                return True
        return False

    def shows_itself(self, node: Definition) -> bool:
        if self.is_kept(node.name) or is_watched(node, self.index):
            return True
        if isinstance(node, Function):
            if self.escapes.function_names or node in self.escapes.quoted:
                return True
            if self.shows_objects and node in self.index.resumable:  # as in `<generator object patrol>`
                return True
            # A thread is named after its function.
            return (self.shows_objects or bool(self.index.libraries & THREADERS)) and self.is_passed_around(node)
        is_error = any(map(is_exception, self.classes.foreign[node]))
        names = [n.attr for n in walk(node) if isinstance(n, ast.Attribute)] + self.classes.names(node)
        is_mangling = any(name.startswith("__") and not name.endswith("__") for name in names)
        return self.escapes.class_names or self.shows_objects or node in self.classes.open or is_error or is_mangling

    def is_abstract(self, node: ast.AST) -> bool:
        decorators = node.decorator_list if isinstance(node, Function) else []
        return any(decorator_path(each, self.index) == "abc.abstractmethod" for each in decorators)

    @cached_property
    def on_library_objects(self) -> set[str]:
        """The attributes that may sit on a library's object, or be looked for on one, where a new name could clash."""
        found: set[str] = set()
        for definition in self.classes.all:
            if self.classes.foreign[definition]:
                for each in self.classes.lineage[definition]:
                    found.update(self.classes.names(each), (n.attr for n in walk(each) if isinstance(n, ast.Attribute)))
        found.update(n.attr for n in self.stores if not (self.index.owner_of_self(n.value) or self.is_update(n)))
        is_probing = any(catch.kinds & {"AttributeError", *CATCH_ALL} for catch in self.escapes.errors.catches)
        return found | self.defined if is_probing else found

    def is_update(self, node: ast.AST) -> bool:
        return isinstance(self.index.parents[node], ast.AugAssign)
