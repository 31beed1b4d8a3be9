"""Shrink one module of py13k's own that ships as it is, with nothing to link."""

import ast

from py13k_compressor.python.analysis.mangle_safety import Surroundings
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.mangle import Mangler
from py13k_compressor.python.minify import minify
from py13k_compressor.python.program import Program, clone, vocabulary
from py13k_compressor.python.rewrite.strip import strip
from py13k_compressor.python.simplify import simplify

TRUSTED = Surroundings(is_trusted=True, keeps_attributes=True, library_words=lambda paths: frozenset())


def shrink_module(tree: ast.Module, *, for_mix: bool = False) -> bytes:
    """Its `exec`, and anything else that could reach names as text, is taken not to reach its own."""
    tree = ast.fix_missing_locations(clone(tree))
    strip(tree, vocabulary(tree))
    program = Mangler(simplify(Program(tree), TRUSTED), TRUSTED).finish(Choices(), for_mix=for_mix)
    return minify(program.tree, program.origin).text
