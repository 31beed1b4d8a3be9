"""Drop the code that is there only for debugging."""

import ast

from compressor.python.analysis.index import Index
from compressor.python.analysis.libraries import named
from compressor.python.program import blocks, refill, walk

# Not `all`, `sum`, `min` and their like, which may use up an iterator.
QUERIES = named("", "abs bool callable float hasattr int isinstance issubclass len repr round str type")
QUERY_METHODS = named("", "startswith endswith isdigit isalpha count index keys values items length")
CONSUMERS = named("", "all any sum min max sorted set list tuple")


def drop_debugging(index: Index) -> bool:
    """`assert lives > 0` goes, `assert stack.pop()` => `stack.pop()`, and `__debug__` => `False`.

    An assert stays where the program might catch its failure. True if there was any such code.
    """
    is_caught = "AssertionError" in index.words or any(map(carries_on, index.all(ast.ExceptHandler)))
    own_methods = {function.name for function in index.all(ast.FunctionDef)}

    def only_looks(node: ast.AST) -> bool:
        match node:
            case ast.Call(ast.Attribute(attr=name)) if name in QUERY_METHODS - own_methods:
                return True
            case ast.Call(function, arguments):
                path = index.library(function)
                return path in QUERIES or path.startswith("math.") or (path in CONSUMERS and is_fresh(arguments))
        return not isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await)

    def without(statement: ast.stmt) -> list[ast.stmt]:
        if not isinstance(statement, ast.Assert) or is_caught or index.is_tried(statement):
            return [statement]
        if statement.msg and any(isinstance(n, ast.NamedExpr | ast.Yield | ast.YieldFrom) for n in walk(statement.msg)):
            return [statement]
        return (
            []
            if all(map(only_looks, walk(statement.test)))
            else [ast.copy_location(ast.Expr(statement.test), statement)]
        )

    if index.all(ast.Assert):
        for owner, block in (found for tree in index.program.trees for found in blocks(tree)):
            refill(owner, block, [kept for statement in block for kept in without(statement)])
    for name in (flags := [name for name in index.all(ast.Name) if name.id == "__debug__"]):
        index.replace(name, ast.Constant(False))
    return bool(flags or index.all(ast.Assert))


def carries_on(handler: ast.ExceptHandler) -> bool:
    """Whether this would catch any failed assert, and go on."""
    caught = [node.id for node in walk(handler.type) if isinstance(node, ast.Name)] if handler.type else ["Exception"]
    return bool({"Exception", "BaseException"} & set(caught)) and not isinstance(handler.body[-1], ast.Raise)


def is_fresh(arguments: list[ast.expr]) -> bool:
    """A comprehension over a name, as in `all(ship.alive for ship in fleet)`, is taken to go over a collection."""
    return len(arguments) != 1 or isinstance(arguments[0], ast.GeneratorExp | ast.ListComp | ast.List | ast.Tuple)
