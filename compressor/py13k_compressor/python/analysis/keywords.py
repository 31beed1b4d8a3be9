"""Which parameters each keyword argument could be meant for."""

import ast
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from py13k_compressor.python.analysis.classes import UNKNOWN, Classes, decorator_path, is_watched
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.scopes import Function, Mention, Variable
from py13k_compressor.python.program import last_word

Callee = Function | ast.Lambda | ast.ClassDef
"""A class stands here for the `__init__` that dataclass writes for it."""
Slot = Variable | str
"""A parameter, or the name of a dataclass's field."""

CONSTRUCTORS = ("__init__", "__new__")
# Which argument of these is a dictionary of keywords.
KEYWORD_HOLDERS = {"Thread": 4, "Timer": 3, "enter": 4, "enterabs": 4, "start_new_thread": 2}


@dataclass
class Reach:
    """The callees in the program that a call names. Unless it is `certain`, it may also go anywhere else."""

    callees: list[Callee] = field(default_factory=list)
    certain: bool = False


class Keywords:
    """A keyword in `bound` goes to its slots and nowhere else, so it can be renamed with them.

    Any other is a `stray`: it may be passed on to a library, become an attribute, or reach a function that is `loose`,
    which is to say used as a value. `pinned` has the slots that such keywords, or the keys of a `**`, could name.
    """

    def __init__(self, index: Index, classes: Classes, is_outside: Callable[[str], bool]) -> None:
        """`is_outside` says whether a name could be used as text, or by a library."""
        self.index = index
        self.classes = classes
        self.is_outside = is_outside
        self.stored = {node.attr for node in index.all(ast.Attribute) if not isinstance(node.ctx, ast.Load)}
        self.taken = {node.attr for node in index.all(ast.Attribute) if not index.is_callee(node)}
        self.members: dict[str, list[ast.AST]] = defaultdict(list)
        for definition in classes.all:
            for name, variable in index.scope_of[definition].variables.items():
                self.members[name] += [binding.node for binding in variable.bindings]
        spelled = {k.arg for k in index.all(ast.keyword)} | {c.value for c in index.all(ast.Constant)}
        self.receivers = {"self", "cls"} - spelled  # which nothing passes by keyword
        self.bound: dict[ast.keyword, list[Slot]] = {}
        self.strays: set[str] = {str(keyword.arg) for definition in classes.all for keyword in definition.keywords}
        self.pinned: set[Slot] = set()
        self.loose = self.loose_callees()
        self.any_key_is_passed = any(map(self.hands_keywords_over, index.all(ast.Call))) or "keywords" in index.words
        for call in index.all(ast.Call):
            if call.keywords:
                self.follow(call)
        for callee in self.loose:
            for name, slot in self.slots(callee).items():
                if self.any_key_is_passed or name in self.strays or is_outside(name):
                    self.pinned.add(slot)
        for function in index.functions:
            if is_watched(function, index):
                self.pinned.update(self.slots(function).values())

    def slots(self, callee: Callee) -> dict[str, Slot]:
        if isinstance(callee, ast.ClassDef):
            return {name: name for each in self.classes.lineage[callee] for name in self.classes.fields(each)}
        listed = [*callee.args.args, *callee.args.kwonlyargs]
        is_method = isinstance(self.index.parents[callee], ast.ClassDef)
        return {p.arg: self.index.variables[p] for p in listed if not (is_method and p.arg in self.receivers)}

    def follow(self, call: ast.Call) -> None:
        reach = self.reach(call.func)
        tables = [self.slots(callee) for callee in reach.callees]
        takes_any = [not isinstance(callee, ast.ClassDef) and bool(callee.args.kwarg) for callee in reach.callees]
        for keyword in call.keywords:
            if keyword.arg:
                slots = [table[keyword.arg] for table in tables if keyword.arg in table]
                if reach.certain and slots and not any(takes_any):
                    self.bound[keyword] = slots
                else:
                    self.strays.add(keyword.arg)
                    self.pinned.update(slots)
            elif self.passes_on(keyword.value):
                self.loose.update(reach.callees)
            else:
                self.pinned.update(slot for table in tables for slot in table.values())
                self.any_key_is_passed |= not reach.certain or any(takes_any)

    def hands_keywords_over(self, call: ast.Call) -> bool:
        """`Thread(target=load, kwargs=options)` calls `load(**options)`, whose keys could be any."""
        given = [keyword.value for keyword in call.keywords if keyword.arg in ("kwargs", "kwds")]
        given += call.args[KEYWORD_HOLDERS.get(last_word(call), len(call.args)) :][:1]
        is_spelled = [
            isinstance(each, ast.Dict) and all(isinstance(k, ast.Constant) for k in each.keys) for each in given
        ]
        return not all(is_spelled)

    def passes_on(self, value: ast.expr) -> bool:
        """Whether this is a function's own `**kwargs`, untouched."""
        variable = self.index.variables.get(value)
        if not variable or not variable.mentions:
            return False
        parameter, *uses = (mention.node for mention in variable.mentions)
        is_kwarg = getattr(self.index.parents[parameter], "kwarg", None) is parameter
        return is_kwarg and all(getattr(self.index.parents[use], "arg", "") is None for use in uses)

    def reach(self, function: ast.expr) -> Reach:
        match function:
            case ast.Name():
                return self.combined(list(self.index.definitions(function)), True)
            case ast.Attribute(ast.Call(ast.Name("super")) as owner, name) if name in CONSTRUCTORS:
                inside = next((a for a in self.index.ancestors(owner) if isinstance(a, ast.ClassDef)), None)
                family = self.classes.family(inside) if inside else self.classes.all
                return self.constructors(family, inside)
            case ast.Attribute(_, name) if name in CONSTRUCTORS:
                return Reach(self.constructors(self.classes.all, None).callees)
            case ast.Attribute(_, name) if not self.index.library(function):
                return self.combined(self.members[name], name not in self.stored and not self.is_outside(name))
        return Reach()

    def combined(self, bindings: list[ast.AST], certain: bool) -> Reach:
        result = Reach([], certain and bool(bindings))
        for node in bindings:
            if isinstance(node, ast.ClassDef):
                made = self.constructors(self.classes.lineage[node], node)
                result.callees += made.callees
                result.certain &= made.certain
            elif isinstance(node, Function):
                result.callees.append(node)
                result.certain &= not is_watched(node, self.index) and not self.is_property(node)
            else:
                result.certain = False
        return result

    def is_property(self, node: Function) -> bool:
        return any(decorator_path(decorator, self.index).endswith("property") for decorator in node.decorator_list)

    def constructors(self, among: list[ast.ClassDef], made: ast.ClassDef | None) -> Reach:
        own = [b.node for each in among for name in CONSTRUCTORS for b in self.bindings(each, name)]
        result = self.combined(own, True)
        records = [each for each in among if self.classes.is_dataclass(each)]
        result.callees += records
        is_own = made and not self.stored.intersection(CONSTRUCTORS)
        is_closed = not any(self.classes.foreign[each] or each in self.classes.open for each in among)
        result.certain = bool(is_own and is_closed and (result.certain or not own))
        return result

    def bindings(self, definition: ast.ClassDef, name: str) -> list[Mention]:
        variable = self.index.scope_of[definition].variables.get(name)
        return variable.bindings if variable else []

    def loose_callees(self) -> set[Callee]:
        index = self.index
        loose: set[Callee] = {*index.all(ast.Lambda)}
        for function in index.functions:
            variable = index.variables[function]
            if not variable.scope.is_class:
                is_loose = self.is_value(variable)
            elif function.name in CONSTRUCTORS:
                is_loose = function.name in self.taken
            else:
                is_named = function.name in self.taken or len(variable.mentions) > len(variable.bindings)
                is_loose = is_named or function.name.startswith("__") or self.is_outside(function.name)
            if is_loose:
                loose.add(function)
        # `type(self)(...)`, a classmethod's `cls` and `replace` can make any class.
        makes_any = index.first_use(("__class__", "__subclasses__", "classmethod", "__init_subclass__"))
        makes_any = makes_any or next((n for n in index.all(ast.Name) if n.id == "type" and index.library(n)), None)
        replaces = any(path.endswith(".replace") for _, path in index.library_reads)
        for each in self.classes.all:
            is_unseen = each in self.classes.open or UNKNOWN in self.classes.foreign[each]
            if makes_any or replaces or is_unseen or self.is_value(index.variables[each]):
                loose.update(self.constructors(self.classes.lineage[each], each).callees)
        return loose

    def is_value(self, variable: Variable) -> bool:
        """Whether a function or class could be called other than by a name that is sure to mean it."""
        if not self.index.is_private(variable):
            return True
        for mention in variable.mentions:
            parent = self.index.parents[mention.node]
            if mention.binds:
                if not isinstance(mention.node, Function | ast.ClassDef):
                    return True
            elif isinstance(parent, ast.Call) and parent.func is not mention.node:
                if self.index.library(parent.func) not in ("isinstance", "issubclass", "super"):
                    return True
            elif isinstance(mention.node, ast.Name) and not isinstance(parent, ast.Call | ast.ClassDef | ast.Attribute):
                return True
        return False
