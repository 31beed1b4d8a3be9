"""An optional package that is given only numbers and texts can find no module, docstring or annotation."""

import ast

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.scalars import Scalars
from py13k_compressor.python.analysis.scopes import Variable

TEXT_METHODS = named("", "casefold decode encode lower lstrip rstrip strip upper")
# These give a number or a text, and hand nothing of the program's to their first argument.
CONVERTERS = named("", "bool bytes float hasattr int len print repr str")
MAKE_ATTRIBUTES_UP = ("__getattr__", "__getattribute__")


class OptionalPackage:
    """Follows what comes from a package through expressions and variables. Any other way out counts against it."""

    def __init__(self, top: str, index: Index) -> None:
        self.index = index
        self.aliases = [each for each in index.all(ast.alias) if index.path_of(each).partition(".")[0] == top]
        self.scalars = Scalars(index, lambda _: False)
        self.followed: set[Variable] = set()
        has_hook = index.first_use(MAKE_ATTRIBUTES_UP) or any(f.name in MAKE_ATTRIBUTES_UP for f in index.functions)
        self.text_methods = frozenset() if has_hook else TEXT_METHODS.difference(self.scalars.stores)

    def is_given_only_values(self) -> bool:
        """One that the game cannot do without may be a framework, which looks in its caller's globals."""
        index = self.index
        return all(
            each.name != "*" and index.is_tried(index.parents[each]) and self.holds(each) for each in self.aliases
        )

    def holds(self, target: ast.AST) -> bool:
        """Whether a variable can hold something of the package's."""
        variable = self.index.variables.get(target)
        if not variable or not self.index.is_private(variable):
            return False
        if variable in self.followed:
            return True
        self.followed.add(variable)
        uses = [each.node for each in variable.mentions if not isinstance(each.node, ast.Global | ast.Nonlocal)]
        if any(isinstance(self.index.parents[use], ast.AugAssign) for use in uses):
            return False
        return all(self.is_contained(use) for use in uses if isinstance(getattr(use, "ctx", None), ast.Load))

    def is_contained(self, node: ast.AST) -> bool:
        match parent := self.index.parents[node]:
            case ast.Expr() | ast.If() | ast.While() | ast.UnaryOp(ast.Not()) | ast.ExceptHandler():
                return True
            case ast.IfExp(test) if test is node:
                return True
            case ast.FormattedValue():
                return True
            case ast.Attribute(ctx=ast.Load()) | ast.BoolOp() | ast.IfExp():
                return self.is_contained(parent)
            case ast.Assign(targets):
                return all(map(self.holds, targets))
            case ast.Compare(left, operators, [right]):
                is_identity = isinstance(operators[0], ast.Is | ast.IsNot)
                return is_identity or (self.is_plain(right if left is node else left) and self.is_contained(parent))
            case ast.Subscript(whole, key, ast.Load()) if whole is node:
                return self.is_plain(key) and self.is_contained(parent)
            case ast.Call(function, arguments, keywords):
                given = [each for each in (*arguments, *(keyword.value for keyword in keywords)) if each is not node]
                if function is node:
                    return all(map(self.is_plain, given)) and self.is_contained(parent)
                return self.index.library(function) in CONVERTERS and all(map(self.is_plain, given))
        return False

    def is_plain(self, node: ast.expr) -> bool:
        match node:
            case ast.Slice(lower, upper, step):
                return all(map(self.is_plain, filter(None, [lower, upper, step])))
            case ast.Call(ast.Attribute(attr=method)) if method in self.text_methods:
                return True
        return self.scalars.is_true_of(node)
