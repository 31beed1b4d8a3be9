"""Whether the program could turn one of its own objects into text, which would show its class's name and its fields."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Set

from compressor.python.analysis.index import Index
from compressor.python.analysis.libraries import SILENT, named
from compressor.python.analysis.scopes import Variable
from compressor.python.program import last_word

SHOWERS = named("", "print str repr ascii format input exit quit format_map __repr__ __str__ __format__ array_str")
TYPE_USES = named("", "isinstance issubclass")
SCALAR_FUNCTIONS = named("", "ascii bin bool chr float format hex id input int len ord repr str")
SCALAR_IF_GIVEN_SCALARS = named("", "abs max min pow round")
SCALAR_LIBRARIES = ("math.", "time.", "os.path.", "random.rand", "random.uniform", "pygame.time.get_ticks")
SCALAR_METHODS = named("", "format join lower upper strip title zfill ljust rjust get_fps get_width get_height")
SHOWING_FIELD = re.compile(r"%(\([^)]*\))?[-#0 +*.\d]*[sra]")


def first_display(index: Index, by_text: Set[str]) -> ast.AST | None:
    """A place that may show an object. `by_text` has the attributes that could be set in ways that cannot be seen."""
    for library, statement in index.imports.items():
        if library.partition(".")[0] not in SILENT:
            return statement
    scalars = Scalars(index, by_text)
    return next((value for value in shown_values(index) if not scalars.holds(value)), None)


def shown_values(index: Index) -> Iterator[ast.expr]:
    for word in sorted(SHOWERS):
        for node in index.words.get(word, ()):
            call = index.parents[node]
            if isinstance(call, ast.Call) and call.func is node:
                yield from call.args
                yield from (keyword.value for keyword in call.keywords if word != "print")
                if isinstance(node, ast.Attribute) and word.startswith("__"):
                    yield node.value
            elif isinstance(node, ast.expr) and not names_a_type(node, index):
                yield node  # as in `map(str, ships)`
    for field in index.all(ast.FormattedValue):
        if field.conversion != -1 or not field.format_spec:  # an object with no __format__ of its own takes no spec
            yield field.value
    has_template = any(isinstance(c.value, str) and SHOWING_FIELD.search(c.value) for c in index.all(ast.Constant))
    for node in (*index.all(ast.BinOp), *index.all(ast.AugAssign)) if has_template else ():
        match node:
            case ast.BinOp(ast.Constant(str(text)), ast.Mod()) if not SHOWING_FIELD.search(text):
                pass
            case ast.BinOp(_, ast.Mod(), right) | ast.AugAssign(_, ast.Mod(), right):
                yield from right.elts if isinstance(right, ast.Tuple) else [right]


def names_a_type(node: ast.AST, index: Index) -> bool:
    for outer in index.ancestors(node):
        if isinstance(outer, ast.Call):
            return last_word(outer.func) in TYPE_USES
        if isinstance(outer, ast.stmt):
            return isinstance(outer, ast.AnnAssign) and node is not outer.value
        node = outer
    return False


class Scalars:
    """A variable or an attribute holds numbers and text only, if everything that is ever put in it does."""

    def __init__(self, index: Index, by_text: Set[str]) -> None:
        self.index = index
        self.by_text = by_text
        self.assumed: set[Variable | str] = set()
        self.stores: dict[str, list[ast.AST]] = defaultdict(list)
        for node in index.all(ast.Attribute):
            if isinstance(node.ctx, ast.Store):
                self.stores[node.attr].append(node)
        for definition in index.all(ast.ClassDef):
            for name, variable in index.scope_of[definition].variables.items():
                self.stores[name] += [binding.node for binding in variable.bindings]

    def holds(self, node: ast.expr | None) -> bool:
        """After one answer of no, later answers are not to be trusted."""
        match node:
            case ast.Constant() | ast.JoinedStr() | ast.UnaryOp(ast.Not()) | ast.BinOp(ast.Constant(str()), ast.Mod()):
                return True
            case ast.UnaryOp(_, operand):
                return self.holds(operand)
            case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
                return self.holds(one) and self.holds(other)
            case ast.BoolOp(_, items) | ast.Tuple(items):
                return all(map(self.holds, items))
            case ast.Compare(first, _, others):
                return all(map(self.holds, (first, *others)))
            case ast.Call(function, arguments, keywords):
                path = self.index.library(function)
                if path in SCALAR_IF_GIVEN_SCALARS:
                    return not keywords and all(map(self.holds, arguments))
                if isinstance(function, ast.Attribute) and function.attr in SCALAR_METHODS:
                    return function.attr not in self.stores
                return path in SCALAR_FUNCTIONS or path.startswith(SCALAR_LIBRARIES)
            case ast.Name():
                variable = self.index.variables[node]
                return self.index.is_private(variable) and self.all_hold(variable, [b.node for b in variable.bindings])
            case ast.Attribute(attr=name):
                return name not in self.by_text and self.all_hold(name, self.stores.get(name, []))
        return False

    def all_hold(self, place: Variable | str, targets: list[ast.AST]) -> bool:
        if place in self.assumed:
            return True
        self.assumed.add(place)
        return bool(targets) and all(map(self.receives, targets))

    def receives(self, target: ast.AST) -> bool:
        match self.index.parents[target]:
            case ast.AugAssign(value=value):
                return self.holds(value)
            case ast.For(iter=ast.Call(function)) | ast.comprehension(iter=ast.Call(function)):
                return self.index.library(function) == "range"
            case ast.AnnAssign():  # a dataclass's field is also set by whoever makes one
                return False
        return self.holds(self.index.assigned(target))
