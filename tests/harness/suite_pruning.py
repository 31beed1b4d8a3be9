"""Take out of a library's test file whatever would stop the build from hoisting or renaming."""

import ast

from tests.harness import stand_in

FRAMEWORKS = "pytest", "unittest"
PROVIDED = {*vars(stand_in), *vars(stand_in.TestCase), "assertRaises", "mark", "parametrize", "raises"}
# Each of these makes the build fall back, or is a package that is not there.
REFLECTIVE = """
    __annotations__ __dict__ __doc__ __import__ __module__ __name__ __qualname__ __wrapped__ __del__ __getattr__
    dir eval exec getattr globals locals setattr vars gc importlib inspect modules pickle pkgutil subprocess traceback
    hypothesis mock numpy pandas
"""


def prune(tree):
    """Remove each statement or method that uses one of those words, or something that was itself removed."""
    unwanted = set(REFLECTIVE.split())
    while True:
        known = len(unwanted)
        prune_block(tree, unwanted)
        if len(unwanted) == known:
            break
    ast.fix_missing_locations(Plainer().visit(tree))


class Plainer(ast.NodeTransformer):
    def visit_Import(self, node):
        node.names = [ast.alias("stand_in", a.asname or a.name) if a.name in FRAMEWORKS else a for a in node.names]
        return node

    def visit_ImportFrom(self, node):
        return ast.ImportFrom("stand_in", node.names, 0) if node.module in FRAMEWORKS else node

    def visit_With(self, node):
        match self.generic_visit(node):
            case ast.With([ast.withitem(ast.Call(ast.Attribute(attr="raises" | "assertRaises"), [kind, *_]))], body):
                return expecting(kind, body)
        return node

    def visit_Expr(self, node):
        match node.value:
            case ast.Call(ast.Attribute(attr="raises" | "assertRaises"), [kind, function, *arguments], keywords):
                return expecting(kind, [ast.Expr(ast.Call(function, arguments, keywords))])
            case ast.Call(ast.Name("print")):  # left from debugging, and shows addresses
                return ast.Pass()
        return node


def expecting(kind, body):
    """`raises` as a `try`, since an `__exit__` could read the error's text, which keeps names. So `match` is lost."""
    return ast.Try(body, [ast.ExceptHandler(kind, None, [ast.Pass()])], ast.parse("raise AssertionError").body, [])


def prune_block(owner, unwanted):
    for statement in list(owner.body):
        is_class = isinstance(statement, ast.ClassDef)
        parts = [*statement.bases, *statement.decorator_list] if is_class else [statement]
        if any(is_unwanted(node, unwanted) for part in parts for node in ast.walk(part)):
            owner.body.remove(statement)
            unwanted.update(name for name in bound_by(statement) if not name.startswith(("test", "__")))
        elif is_class:
            prune_block(statement, unwanted)
    owner.body = owner.body or [ast.Pass()]


def is_unwanted(node, unwanted):
    match node:
        case ast.withitem(ast.Call(ast.Attribute(attr="raises" | "assertRaises")), ast.Name()):
            return True  # it goes on to read the error
        case ast.ExceptHandler(name=str()):
            return True
        case ast.Attribute(ast.Name("pytest" | "unittest") | ast.Attribute(attr="mark"), word):
            return word not in PROVIDED
        case ast.ImportFrom(module, aliases) if module in FRAMEWORKS:
            return any(alias.name not in PROVIDED for alias in aliases)
        case ast.Attribute(attr=word) if word.startswith("assert") and word[6:7].isupper():
            return word in unwanted or word not in PROVIDED
        case ast.Name(word) | ast.Attribute(attr=word) | ast.arg(word) | ast.FunctionDef(word):
            return word in unwanted
        case ast.alias(path) | ast.ImportFrom(str(path)):
            return not unwanted.isdisjoint(path.split("."))
    return False


def bound_by(statement):
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return [alias.asname or alias.name.partition(".")[0] for alias in aliases]
        case ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []
