"""Make a program as small as it can safely be."""

import ast
from copy import deepcopy

from compressor.problems import Origin
from compressor.python.minify import minify
from compressor.python.program import Program, statements, vocabulary
from compressor.python.rename import rename
from compressor.python.strip import strip


def shrink_module(tree: ast.Module) -> bytes:
    """The minified text of one module that needs no linking, such as a self-extractor."""
    tree = deepcopy(tree)
    strip(tree, vocabulary(tree))
    origins = tuple(Origin("") for _ in statements(tree))
    return minify(rename(Program(ast.fix_missing_locations(tree), origins))).text
