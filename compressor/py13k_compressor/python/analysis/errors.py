"""Where a program looks at its errors, and which code could have raised them."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import STEADY, named
from py13k_compressor.python.analysis.scopes import Definition, Function, Variable
from py13k_compressor.python.program import children, last_word

# Python writes names into the text of these.
NAMING_ERRORS = named("", "AttributeError FrozenInstanceError NameError TypeError UnboundLocalError")
# In a module a missing name is one of the first two, but once the module is hoisted it is the third.
MISSING_NAME_ERRORS = named("", "AttributeError ImportError NameError")
CATCH_ALL = named("", "Exception BaseException ExceptionGroup BaseExceptionGroup")
# These give the error that is being handled. `print_exc()` only shows it as an uncaught one would be shown.
CURRENT_ERROR = (
    named("sys", "exc_info exception")
    | named("traceback", "format_exc print_exception print_last")
    | named("logging", "exception")
)
ANY_ERROR = named("", "excepthook unraisablehook __context__ __cause__ set_exception_handler")
# These call what they are given, which may have come from anywhere.
CALLERS = named("", "map filter sorted min max next iter")
# What these make calls back whenever it is used.
KEEPERS = ("collections.defaultdict", "filter", "iter", "map")
PYGAME_CALLS = named("", "add_internal remove_internal has_internal sprites")


@dataclass(frozen=True)
class Catch:
    """`body` is the code that it guards, or None for any. It catches `kinds`, and may go on to read their text."""

    node: ast.AST
    body: list[ast.stmt] | None
    kinds: frozenset[str]
    reads: bool


def is_bare(statement: ast.stmt) -> bool:
    """Whether a statement only imports, or gives a name to what is there."""
    match statement:
        case ast.Assign([ast.Name()], ast.Name() | ast.Constant()) | ast.Expr(ast.Name()):
            return True
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.Pass)


class Errors:
    def __init__(self, index: Index) -> None:
        self.index = index

    @cached_property
    def quoted(self) -> set[ast.AST]:
        """The code whose names the program could read in the text of an error."""
        return self.guarded(self.quoters)

    @property
    def quoters(self) -> list[Catch]:
        return [catch for catch in self.catches if catch.reads and catch.kinds & (NAMING_ERRORS | CATCH_ALL)]

    @cached_property
    def probed(self) -> set[ast.AST]:
        """The code in which the program could tell one kind of missing name from another."""
        return self.quoted | self.guarded(catch for catch in self.catches if catch.kinds & MISSING_NAME_ERRORS)

    @cached_property
    def failed_imports_read(self) -> set[ast.AST]:
        """The code in which the program could read the text of an ImportError."""
        kinds = CATCH_ALL | {"ImportError", "ModuleNotFoundError"}
        caught = self.guarded(catch for catch in self.catches if catch.reads and catch.kinds & kinds)
        return {node for node in caught if not self.is_silenced(node)}

    def is_silenced(self, node: ast.AST) -> bool:
        """Whether this is the error of a `raise` right inside a `try` that does no more than to set some names."""
        statement = self.index.parents.get(node)
        match self.index.parents.get(statement) if isinstance(statement, ast.Raise) else None:
            case ast.Try(body, [ast.ExceptHandler(kind, None, handled), *_]) if statement in body:
                return bool(self.kinds(kind) & {"ImportError", "Exception"}) and all(map(is_bare, handled))
        return False

    @cached_property
    def survived(self) -> set[ast.AST]:
        """The code in which the program could carry on after a NameError."""
        return self.guarded(catch for catch in self.catches if catch.kinds & {"NameError", *CATCH_ALL})

    @property
    def first_reader(self) -> ast.AST | None:
        """The text of any error may show an object, as in `Ship(hull=3) is not in list`."""
        return next((catch.node for catch in self.catches if catch.reads), None)

    @cached_property
    def catches(self) -> list[Catch]:
        return [*self.handlers(), *self.managers(), *self.hooks(), *self.lookups()]

    def handlers(self) -> Iterator[Catch]:
        index = self.index
        getters = [node for node in index.words.get("exception", ()) if "logging" in index.libraries]
        getters += [node for node, path in index.library_reads if path in CURRENT_ERROR]
        getters += [keyword for keyword in index.all(ast.keyword) if keyword.arg in ("exc_info", "stack_info")]
        getters += [node for node in index.words.get("print_exc", ()) if getattr(index.parents[node], "keywords", ())]
        around = [next((a for a in index.ancestors(n) if isinstance(a, ast.ExceptHandler)), None) for n in getters]
        for handler in index.all(ast.ExceptHandler):
            mentions = index.variables[handler].mentions if handler.name else []
            uses = [each.node for each in mentions if not each.binds and handler in index.ancestors(each.node)]
            is_read = not all(map(self.is_passed_over, uses))
            if (
                isinstance(last := handler.body[-1], ast.Raise)
                and not last.exc
                and all(map(is_bare, handler.body[:-1]))
            ):
                continue  # as in a lazy module's loader
            statement = index.parents[handler]
            assert isinstance(statement, ast.Try | ast.TryStar)
            yield Catch(
                handler, statement.body, self.kinds(handler.type), is_read or None in around or handler in around
            )

    def is_passed_over(self, use: ast.AST) -> bool:
        """Whether a mention of an error leaves its text alone. The kind of a missing name differs once hoisted."""
        match parent := self.index.parents[use]:
            case ast.Call(function, [first, ast.Name() as kind]) if first is use:
                return self.index.library(function) == "isinstance" and bool(self.index.definitions(kind))
        return isinstance(parent, ast.Raise | ast.Global | ast.Nonlocal)

    def kinds(self, caught: ast.expr | None) -> frozenset[str]:
        """What cannot be seen to be one class could be any."""
        if caught is None:
            return CATCH_ALL
        if isinstance(caught, ast.Tuple):
            return frozenset().union(*map(self.kinds, caught.elts))
        if path := self.index.library(caught):
            return frozenset([path.rpartition(".")[2]])
        is_class = self.index.definitions(caught) or any(
            c.name == last_word(caught) for c in self.index.all(ast.ClassDef)
        )
        return frozenset() if is_class else CATCH_ALL | MISSING_NAME_ERRORS

    def managers(self) -> Iterator[Catch]:
        """A `with` can catch errors too: by `suppress`, by an `__exit__`, or by a generator's `except`."""
        index = self.index
        for node in index.words.get("suppress", ()):
            call = index.parents[node]
            if isinstance(call, ast.Call):
                statement = index.parents[index.parents[call]]
                body = statement.body if isinstance(statement, ast.With) else None
                yield Catch(call, body, frozenset().union(*map(self.kinds, call.args)), False)
        withs: list[ast.With | ast.AsyncWith] = [*index.all(ast.With), *index.all(ast.AsyncWith)]
        bodies = [each for node in withs for each in node.body]
        for function in (each for each in index.functions if each.name in ("__exit__", "__aexit__")):
            listed = [*function.args.posonlyargs, *function.args.args]
            kind, others = listed[1:2], [*listed[2:], *filter(None, [function.args.vararg])]
            kinds = CATCH_ALL | (MISSING_NAME_ERRORS if self.are_read(kind) else set())
            yield Catch(function, bodies, kinds, self.are_read(others))

    def are_read(self, parameters: list[ast.arg]) -> bool:
        return any(self.index.variables[each].mentions[1:] for each in parameters)

    def hooks(self) -> Iterator[Catch]:
        index = self.index
        gatherers = [keyword for keyword in index.all(ast.keyword) if keyword.arg == "return_exceptions"]
        futures = index.words.get("exception", []) if index.libraries & {"asyncio", "concurrent"} else []
        pushers = index.words.get("push", []) if index.first_use(("ExitStack", "AsyncExitStack")) else []
        for node in filter(None, [index.first_use(ANY_ERROR), *gatherers, *futures, *pushers]):
            yield Catch(node, None, CATCH_ALL, True)

    def lookups(self) -> Iterator[Catch]:
        """`hasattr` and its like catch the AttributeError of a property."""
        index = self.index
        hooks = [function for function in index.functions if function.name == "__getattr__"]
        looker = index.first_use(("hasattr", "getattr")) or next(iter(hooks), None)
        if looker and (getters := [*self.properties, *hooks]):
            yield Catch(looker, list(getters), frozenset(["AttributeError"]), False)

    @cached_property
    def properties(self) -> list[Function]:
        return [f for f in self.index.functions if any(last_word(d).endswith("property") for d in f.decorator_list)]

    def guarded(self, catches: Iterable[Catch]) -> set[ast.AST]:
        bodies = [catch.body for catch in catches]
        found = None if None in bodies else self.reached([each for body in bodies for each in body or ()])
        return set(self.index.nodes) if found is None else found

    def reached(self, start: list[ast.stmt]) -> set[ast.AST] | None:
        """All that could run while these statements do. None if that may be anything."""
        index = self.index
        found: set[ast.AST] = set()
        wanted: set[Variable | str] = set()
        pending: list[ast.AST] = [*start, *(() if all(map(is_bare, start)) else self.implicit)]
        calls_back = False
        while pending:
            node = pending.pop()
            if node in found:
                continue
            found.add(node)
            is_suspended = isinstance(node, ast.Yield | ast.YieldFrom) and any(
                a in start for a in index.ancestors(node)
            )
            is_module = index.path_of(node).partition(".")[0] in index.program.unhoisted
            if is_suspended or is_module or (isinstance(node, ast.Call) and not self.is_followed(node)):
                return None
            if isinstance(node, ast.Call) and not calls_back and (calls_back := self.may_call_back(node)):
                pending += self.callbacks
            thing = node.attr if isinstance(node, ast.Attribute) else index.variables.get(node)
            if thing and thing not in wanted and isinstance(getattr(node, "ctx", None), ast.Load | ast.Del):
                wanted.add(thing)
                pending += self.definitions(thing)
            elif isinstance(node, ast.Attribute):  # a property's setter
                pending += self.members[node.attr]
            pending += children(node)
        return found

    def definitions(self, thing: Variable | str) -> list[ast.AST]:
        if isinstance(thing, str):
            return self.members[thing]
        return [b.node for b in thing.bindings if isinstance(b.node, Definition)] or self.in_modules[thing.name]

    @cached_property
    def members(self) -> dict[str, list[ast.AST]]:
        """By name, what could be defined after a dot."""
        found = defaultdict(list, {name: list(nodes) for name, nodes in self.in_modules.items()})
        for variable in (
            v for each in self.index.all(ast.ClassDef) for v in self.index.scope_of[each].variables.values()
        ):
            for node in (binding.node for binding in variable.bindings):
                found[variable.name].append(node if isinstance(node, Definition) else self.index.parents[node])
        return found

    @cached_property
    def in_modules(self) -> dict[str, list[ast.AST]]:
        """What the modules that are not hoisted define."""
        found: dict[str, list[ast.AST]] = defaultdict(list)
        for scopes in self.index.scopes[1:]:
            for name, variable in scopes.module.variables.items():
                found[name] += [each.node for each in variable.bindings if isinstance(each.node, Definition)]
        return found

    @cached_property
    def implicit(self) -> list[ast.AST]:
        """The code that runs with no call in sight: operators, and generators and the like that were made earlier."""
        index = self.index
        operators = [
            f for f in index.functions if f.name.endswith("__") and f.name not in ("__init__", "__post_init__")
        ]
        stored = [each for each in index.all(ast.GeneratorExp) if not isinstance(index.parents[each], ast.Call)]
        overrides = [function for function in index.functions if function.name in PYGAME_CALLS]
        kept = [f for call in index.all(ast.Call) if index.library(call.func) in KEEPERS for f in self.handed_to(call)]
        return [*index.resumable, *operators, *stored, *overrides, *kept]

    def may_call_back(self, call: ast.Call) -> bool:
        """Whether a library could run code that it was given earlier, as `future.result()` seems to."""
        if path := self.index.library(call.func):
            return "." in path and path.partition(".")[0] not in STEADY | {"sys"}
        return isinstance(call.func, ast.Attribute)

    @cached_property
    def callbacks(self) -> list[ast.AST]:
        """The code that libraries hold: what was handed to them, properties, and the methods of their subclasses."""
        index = self.index
        found: list[ast.AST] = [*self.properties, *Classes(index).open]
        for call in index.all(ast.Call):
            is_method = isinstance(call.func, ast.Attribute) and self.members[call.func.attr]
            if not (is_method or hasattr(builtins, index.library(call.func)) or index.definitions(call.func)):
                found += self.handed_to(call)
        return found

    def handed_to(self, call: ast.Call) -> Iterator[ast.AST]:
        for given in (*call.args, *(keyword.value for keyword in call.keywords)):
            if isinstance(given, ast.Attribute):
                yield from (each for each in self.members[given.attr] if isinstance(each, Function))
            else:
                yield from [given] if isinstance(given, ast.Lambda) else self.index.definitions(given)

    def is_followed(self, call: ast.Call) -> bool:
        """Whether what a call runs is named in it."""
        index, function = self.index, call.func
        if path := index.library(function):
            given = [*call.args[:1], *(k.value for k in call.keywords if k.arg == "key")] if path in CALLERS else []
            is_known = "." in path or (hasattr(builtins, path) and path not in ("eval", "exec"))
            return is_known and all(not isinstance(each, ast.Name) or self.is_callable(each) for each in given)
        if isinstance(function, ast.Attribute):
            return function.attr not in self.stored
        return self.is_callable(function)

    def is_callable(self, name: ast.expr) -> bool:
        return bool(self.index.definitions(name) or self.index.library(name))

    @cached_property
    def stored(self) -> set[str]:
        """The attributes that could hold any function."""
        stores = {node.attr for node in self.index.all(ast.Attribute) if isinstance(node.ctx, ast.Store)}
        return stores | {
            name for name, nodes in self.members.items() if not all(isinstance(n, Definition) for n in nodes)
        }
