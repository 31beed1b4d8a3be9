"""Python shows a DeprecationWarning only for code in `__main__`, which is where hoisting puts every module."""

import ast

from compressor.python.analysis.libraries import named
from compressor.python.program import last_word, vocabulary, walk

SILENCER = "from warnings import filterwarnings as silence; silence('ignore', '', DeprecationWarning, '__main__')"
# Some Python or numpy that a player may have warns of each of these.
DEPRECATED = named(
    "",
    """DeprecationWarning activeCount aifc audioop cgi currentThread getName getdefaultlocale imghdr imp in1d isDaemon
    isSet notifyAll pkg_resources row_stack setDaemon setName sndhdr sunau trapz utcfromtimestamp utcnow""",
)


def may_warn(tree: ast.Module) -> bool:
    words = vocabulary(tree)
    calls = [node for node in walk(tree) if isinstance(node, ast.Call)] if words & {"random", "numpy"} else []
    return not words.isdisjoint(DEPRECATED) or any(map(is_deprecated, calls))


def is_deprecated(call: ast.Call) -> bool:
    """As are `randrange(width / 2)`, and `numpy.cross` of flat vectors."""
    if last_word(call) in ("randrange", "randint"):
        nodes = walk(*call.args)
        return any(
            isinstance(getattr(n, "op", None), ast.Div) or isinstance(getattr(n, "value", 0), float) for n in nodes
        )
    pairs = [node for node in walk(*call.args) if isinstance(node, ast.List | ast.Tuple) and len(node.elts) == 2]
    return last_word(call) == "cross" and bool(pairs)
