"""Python shows a DeprecationWarning only for code in `__main__`, which is where hoisting puts every module."""

import ast
from collections.abc import Sequence, Set

from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.scopes import Function, parameters
from py13k_compressor.python.program import children, last_word, vocabulary, walk

SILENCER = "from warnings import filterwarnings as silence; silence('ignore', '', DeprecationWarning, '__main__')"
# Some Python or numpy that a player may have warns of each of these.
DEPRECATED = named(
    "",
    """DeprecationWarning activeCount aifc audioop cgi currentThread getName getdefaultlocale imghdr imp in1d isDaemon
    isSet notifyAll pkg_resources row_stack setDaemon setName sndhdr sunau trapz utcfromtimestamp utcnow""",
)
RANGES = ("randrange", "randint")
LONGEST_CHAIN = 3


def may_warn(tree: ast.Module, program: Sequence[ast.Module]) -> bool:
    """Apart from what is named above: `randrange(width / 2)`, and `numpy.cross` of flat vectors."""
    words = vocabulary(tree)
    if not words.isdisjoint(DEPRECATED):
        return True
    calls = [node for node in walk(tree) if isinstance(node, ast.Call)] if words & {*RANGES, "cross"} else []
    limits = [argument for call in calls if last_word(call) in RANGES for argument in call.args]
    floats = float_names(program) if any(not isinstance(each, ast.Constant) for each in limits) else set()
    vectors = walk(*(argument for call in calls if last_word(call) == "cross" for argument in call.args))
    is_flat = any(isinstance(node, ast.List | ast.Tuple) and len(node.elts) == 2 for node in vectors)
    return is_flat or any(is_float(each, floats) for each in limits)


def float_names(program: Sequence[ast.Module]) -> set[str]:
    """The words that are somewhere given a float, by an assignment or as an argument."""
    nodes = walk(*program)
    signatures = {node.name: parameters(node.args) for node in nodes if isinstance(node, Function)}
    flows: list[tuple[ast.expr, list[str]]] = []
    for node in nodes:
        match node:
            case ast.Assign(targets, value):
                flows.append((value, [last_word(each) for t in targets for each in getattr(t, "elts", [t])]))
            case ast.Call(function, arguments, keywords):
                listed = [each.arg for each in signatures.get(last_word(function), ()) if each.arg != "self"]
                flows += [(value, [name]) for value, name in zip(arguments, listed, strict=False)]
                flows += [(keyword.value, [keyword.arg]) for keyword in keywords if keyword.arg]
    found: set[str] = set()
    for _ in range(LONGEST_CHAIN):
        for value, names in flows:
            found.update(names if is_float(value, found) else ())
    return found


def is_float(node: ast.AST, names: Set[str]) -> bool:
    match node:
        case ast.Constant(float()) | ast.BinOp(_, ast.Div()):
            return True
        case ast.Name() | ast.Attribute():
            return last_word(node) in names
    return isinstance(node, ast.BinOp | ast.UnaryOp | ast.Tuple) and any(
        is_float(each, names) for each in children(node)
    )
