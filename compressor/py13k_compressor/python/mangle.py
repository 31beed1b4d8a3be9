"""Mangle a simplified program: put its definitions in the chosen order, and give them their short names."""

import ast
from collections.abc import Mapping

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.mangle_safety import MangleSafety, Surroundings
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.naming.class_modules import restore_modules, shown_modules
from py13k_compressor.python.naming.names import Names
from py13k_compressor.python.naming.order import movable_blocks
from py13k_compressor.python.naming.rename import rename
from py13k_compressor.python.naming.symbols import Symbol, Symbols
from py13k_compressor.python.program import Program, blocks
from py13k_compressor.python.rewrite.booleans import shorten_booleans
from py13k_compressor.python.rewrite.imports import join_imports


class Mangler:
    """It can be finished only once."""

    def __init__(self, simplified: Program, surroundings: Surroundings) -> None:
        self.program = simplified.copy()
        self.safety = MangleSafety(Index(self.program), surroundings)
        self.symbols = Symbols(self.safety)

    def finish(self, choices: Choices, *, for_mix: bool = False) -> Program:
        for block in movable_blocks(self.safety) if choices.order else ():
            order = block.arranged(choices.order.get(block.key, ()))
            block.statements[:] = [block.statements[place] for place in order]
        return self.named(Names(self.symbols, choices.names, for_mix=for_mix).of)

    def named(self, names: Mapping[Symbol, str]) -> Program:
        modules = shown_modules(self.safety)
        shorten_booleans(self.safety)
        rename(self.symbols, names)
        restore_modules(self.program.tree, modules)
        for tree in self.program.trees:
            join_imports(tree)
            for _, block in blocks(tree):
                if isinstance(block[0], ast.Pass):
                    block[0] = ast.copy_location(ast.Expr(ast.Constant(0)), block[0])
        return self.program
