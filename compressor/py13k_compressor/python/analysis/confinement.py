"""Reflection that a class does on its own objects, which leaves the private attributes of other classes alone."""

import ast

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.scopes import Function
from py13k_compressor.python.analysis.special import LISTERS, dunders
from py13k_compressor.python.program import last_word, walk

ACCESS_HOOKS = dunders("getattr getattribute setattr delattr")
ON_FIRST_ARGUMENT = ("delattr", "dir", "getattr", "hasattr", "setattr", "vars")


class Confinement:
    """`reflective` has the classes whose objects are looked into, or are told which names are asked of them."""

    def __init__(self, classes: Classes) -> None:
        self.index = classes.index
        self.classes = classes
        self.reflective: set[ast.ClassDef] = set()
        self.forwards = self.takes_any_name = False

    def confines(self, node: ast.AST) -> bool:
        """Whether a use of `vars`, `__dict__`, `getattr`, a hook or the like concerns one class, which is noted."""
        index = self.index
        variable, parent = index.variables.get(node), index.parents.get(node)
        call = parent if isinstance(parent, ast.Call) and parent.func is node else None
        owner = None
        if variable and isinstance(variable.scope.node, ast.ClassDef):
            is_defined = variable.name in ACCESS_HOOKS | LISTERS and len(variable.mentions) == len(variable.bindings)
            is_plain = isinstance(node, Function) and not node.decorator_list
            owner = variable.scope.node if is_defined and (is_plain or self.is_of_dict(node)) else None
        elif isinstance(node, ast.Attribute) and node.attr in LISTERS:
            owner = self.class_of(node.value) if isinstance(node.ctx, ast.Load) else None
        elif call and call.args and not any(isinstance(each, ast.Starred) for each in call.args):
            owner = self.accessed_by(call)
        if owner:
            self.reflective.add(owner)
        # A name that could be any, once it is handed to a hook that passes it on, may reach any object.
        return bool(owner) and not (self.forwards and self.takes_any_name)

    def is_of_dict(self, target: ast.AST) -> bool:
        """As in `__getattr__ = dict.get`."""
        value = self.index.assigned(target)
        return value is not None and self.index.library(value).startswith("dict.")

    def accessed_by(self, call: ast.Call) -> ast.ClassDef | None:
        function, path = call.func, self.index.library(call.func)
        is_hook = isinstance(function, ast.Attribute) and function.attr in ACCESS_HOOKS
        if path in ON_FIRST_ARGUMENT or (is_hook and path):
            receiver, names = call.args[0], call.args[1:2]
        elif is_hook and isinstance(function, ast.Attribute) and len(call.args) == 1 + (function.attr == "__setattr__"):
            receiver, names = function.value, call.args[:1]
        else:
            return None
        owner = self.class_of(receiver)
        if names and (hooked := self.hook_of(names[0])):
            self.forwards |= owner is not hooked
            return hooked if not owner or owner is hooked else None
        self.takes_any_name |= bool(names and owner)
        return owner

    def hook_of(self, name: ast.expr) -> ast.ClassDef | None:
        """The class, if this is the name that one of its hooks was given."""
        variable = self.index.variables.get(name)
        if variable and isinstance(hook := variable.scope.node, Function) and hook.name in ACCESS_HOOKS:
            owner, listed = self.index.parents[hook], [*hook.args.posonlyargs, *hook.args.args]
            if isinstance(owner, ast.ClassDef) and [each.node for each in variable.bindings] == listed[1:2]:
                return owner
        return None

    def class_of(self, node: ast.expr) -> ast.ClassDef | None:
        """The class that an expression is, or is an object of, as `self`, `type(self)` and `super()` are."""
        index = self.index
        match node:
            case ast.Attribute(inner, "__class__"):
                return index.owner_of_self(inner)
            case ast.Call(function, [inner]) if index.library(function) == "type":
                return index.owner_of_self(inner)
            case ast.Call(function, [_, inner]) if index.library(function) == "super":
                return index.owner_of_self(inner)
            case ast.Call(function, []) if index.library(function) == "super":
                return next((outer for outer in index.ancestors(node) if isinstance(outer, ast.ClassDef)), None)
        match index.definitions(node):
            case [ast.ClassDef(decorator_list=[]) as definition]:
                return definition
        return index.owner_of_self(node)

    def held(self) -> set[str]:
        """Every name that could be on such an object: all but those that other classes use on `self` alone."""
        if not self.reflective:
            return set()
        index, classes = self.index, self.classes
        attributes = index.all(ast.Attribute)
        concerned = {each for owner in self.reflective for each in classes.family(owner)}
        if any(node.attr == "__class__" and isinstance(node.ctx, ast.Store) for node in attributes):
            concerned = set(classes.all)
        lent = [each for node in attributes if not self.is_own_call(node) for each in self.lenders(node)]
        concerned.update(ancestor for each in lent for ancestor in classes.lineage[each])
        names = {node.attr for node in attributes if not index.owner_of_self(node.value)}
        names.update(name for pattern in index.all(ast.MatchClass) for name in pattern.kwd_attrs)
        names.update(name for each in concerned for name in classes.names(each))
        return names | {node.attr for node in walk(*concerned) if isinstance(node, ast.Attribute)}

    def lenders(self, node: ast.Attribute) -> list[ast.ClassDef]:
        """`Ship.draw` may be given any object for its `self`."""
        found = [each for each in self.index.definitions(node.value) if isinstance(each, ast.ClassDef)]
        return [
            owner
            for each in found
            for owner in self.classes.lineage[each]
            for method in owner.body
            if isinstance(method, Function) and method.name == node.attr
            if not any(last_word(decorator) in ("classmethod", "staticmethod") for decorator in method.decorator_list)
        ]

    def is_own_call(self, node: ast.Attribute) -> bool:
        """As in `Ship.__init__(self)`, in a class that derives from `Ship`."""
        call = self.index.parents[node]
        if isinstance(call, ast.Call) and call.func is node and call.args:
            owner = self.index.owner_of_self(call.args[0])
            return owner is not None and set(self.index.definitions(node.value)) <= set(self.classes.lineage[owner])
        return False
