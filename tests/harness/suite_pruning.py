"""Take out of a library's test file whatever would stop the build from hoisting or renaming."""

import ast

from tests.harness import stand_in

FRAMEWORKS = "pytest", "unittest"
PROVIDED = {*vars(stand_in), *vars(stand_in.TestCase), "mark", "parametrize"}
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
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module) if module in FRAMEWORKS:
                node.module = "stand_in"
            case ast.Import(names):
                node.names = [ast.alias("stand_in", a.asname or a.name) if a.name in FRAMEWORKS else a for a in names]
            case ast.Expr(ast.Call(ast.Name("print"))):  # left from debugging, and shows addresses
                node.value = ast.Constant(None)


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
