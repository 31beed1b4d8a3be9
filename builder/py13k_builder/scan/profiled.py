"""Turn the text that is given to a profiler into code, which can then be linked like any other."""

import ast
import warnings

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import OLDEST_PYTHON, Program, walk

RUNNERS = ("cProfile.run", "profile.run")
PLAIN = ast.Call | ast.Attribute | ast.Name | ast.Constant | ast.keyword


def spell_out_profiled(entry: ast.Module) -> None:
    """`profile.run("main()")` => `profile.runctx("_()", {"_": lambda: main()}, {})`.

    Only where the report is printed, and so is read by a person. One that is saved may be searched for names.
    """
    index = Index(Program(entry))
    for call in index.all(ast.Call):
        match call:
            case ast.Call(ast.Attribute() as function, [ast.Constant(str(text))], [] | [ast.keyword("sort")]):
                if index.library(function) in RUNNERS and (code := global_expression(text, call, index)):
                    thunk = ast.Lambda(ast.arguments([], [], None, [], [], None, []), code)
                    function.attr = "runctx"
                    call.args = [ast.Constant("_()"), ast.Dict([ast.Constant("_")], [thunk]), ast.Dict([], [])]
                    for node in walk(*call.args):
                        ast.copy_location(node, call)


def global_expression(text: str, place: ast.AST, index: Index) -> ast.expr | None:
    """The text's code, if it is a plain call whose names would mean the same when written at this place."""
    try:
        with warnings.catch_warnings(action="error"):
            code = ast.parse(text, feature_version=OLDEST_PYTHON).body
    except (SyntaxError, ValueError):
        return None
    scopes = [index.scope_of[outer] for outer in index.ancestors(place) if outer in index.scope_of]
    hidden = {name for scope in scopes if scope.parent for name in scope.variables}
    match code:
        case [ast.Expr(ast.Call() as call)] if not any(scope.is_class for scope in scopes):
            if all(isinstance(node, PLAIN) and getattr(node, "id", "") not in hidden for node in walk(call)):
                return call
    return None
