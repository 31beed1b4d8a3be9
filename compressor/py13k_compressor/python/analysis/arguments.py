"""What a parameter can hold, where every call of its function is in sight."""

import ast
from collections import defaultdict
from functools import cached_property

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.scopes import Function


class Arguments:
    """`methods` has each method whose calls were found by its name, and a read that depends on that.

    What is said of those holds only if no library or text has the name.
    """

    def __init__(self, classes: Classes) -> None:
        self.index = classes.index
        self.classes = classes
        self.methods: dict[str, ast.Name] = {}

    def possible_values(self, name: ast.Name) -> list[ast.expr]:
        """As `Index.possible_values`, which knows nothing of parameters."""
        variable = self.index.variables[name]
        function, bindings = variable.scope.node, [each.node for each in variable.bindings]
        if not (isinstance(function, Function) and bindings and isinstance(parameter := bindings[0], ast.arg)):
            return self.index.possible_values(name)
        calls = self.calls(function) if self.comes_first(name, function) else None
        given = [self.given(parameter, function, call) for call in calls or ()]
        if not given or None in given:
            return []
        if self.index.variables[function].scope.is_class:
            self.methods.setdefault(function.name, name)
        return [value for values in given for value in values or ()]

    def comes_first(self, read: ast.Name, function: Function) -> bool:
        """Whether a parameter is read before anything can set it again, as in `name = getattr(self, name)`."""
        variable = self.index.variables[read]
        if not variable.bindings[1:]:
            return True
        if any(each.scope is not variable.scope for each in variable.mentions):
            return False

        def place(node: ast.AST) -> int:
            return function.body.index(next(a for a in (node, *self.index.ancestors(node)) if a in function.body))

        at = place(read)
        is_assigned = isinstance(statement := function.body[at], ast.Assign) and len(statement.targets) == 1
        return all(
            place(each.node) > at or (is_assigned and self.index.parents[each.node] is statement)
            for each in variable.bindings[1:]
        )

    @cached_property
    def attributes(self) -> dict[str, list[ast.AST]]:
        found: dict[str, list[ast.AST]] = defaultdict(list)
        for node in self.index.all(ast.Attribute):
            found[node.attr].append(node)
        for pattern in self.index.all(ast.MatchClass):
            for name in pattern.kwd_attrs:
                found[name].append(pattern)
        return found

    def calls(self, function: Function) -> list[ast.Call] | None:
        index, variable = self.index, self.index.variables[function]
        uses = [each.node for each in variable.mentions if each.node is not function]
        uses = [each for each in uses if not isinstance(each, ast.Global | ast.Nonlocal)]
        if variable.scope.is_class:
            if uses or function.name.startswith("__") or variable.scope.node in self.classes.open:
                return None
            uses = self.attributes[function.name]
        elif not index.is_private(variable):
            return None
        calls = [call for use in uses if isinstance(call := index.parents[use], ast.Call) and call.func is use]
        return None if function.decorator_list or len(calls) < len(uses) else calls

    def given(self, parameter: ast.arg, function: Function, call: ast.Call) -> list[ast.expr] | None:
        arguments = function.args
        listed = [*arguments.posonlyargs, *arguments.args]
        is_spread = any(isinstance(each, ast.Starred) for each in call.args) or not all(k.arg for k in call.keywords)
        if is_spread or parameter not in listed:
            return None
        at = listed.index(parameter)
        places = [at]
        if isinstance(call.func, ast.Attribute):
            # Called on its class, a method is given its object first, and that is no text.
            if not at:
                return None
            places = [at - 1] if at == 1 else [at - 1, at]
        found = [call.args[place] for place in places if place < len(call.args)]
        found += [keyword.value for keyword in call.keywords if keyword.arg == parameter.arg]
        defaults = dict(zip(reversed(listed), reversed(arguments.defaults), strict=False))
        return found + ([defaults[parameter]] if parameter in defaults and len(call.args) <= at else [])
