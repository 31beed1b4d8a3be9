"""A simplified program whose names and order are still to be chosen."""

import ast
from collections.abc import Mapping

from compressor.python.analysis.freedom import Freedom, Surroundings
from compressor.python.analysis.index import Index
from compressor.python.choices import Choices
from compressor.python.naming.homes import restore_homes, shown_homes
from compressor.python.naming.names import Names
from compressor.python.naming.order import movable_blocks
from compressor.python.naming.rename import rename
from compressor.python.naming.symbols import Symbol, Symbols
from compressor.python.program import Program, blocks
from compressor.python.rewrite.imports import join_imports


class Draft:
    """It can be finished only once."""

    def __init__(self, simplified: Program, surroundings: Surroundings) -> None:
        self.program = simplified.copy()
        self.freedom = Freedom(Index(self.program), surroundings)
        self.symbols = Symbols(self.freedom)

    def finish(self, choices: Choices, *, for_mix: bool = False) -> Program:
        for block in movable_blocks(self.freedom) if choices.order else ():
            order = block.arranged(choices.order.get(block.key, ()))
            block.statements[:] = [block.statements[place] for place in order]
        return self.named(Names(self.symbols, choices.names, for_mix=for_mix).of)

    def named(self, names: Mapping[Symbol, str]) -> Program:
        homes = shown_homes(self.freedom)
        rename(self.symbols, names)
        restore_homes(self.program.tree, homes)
        for tree in self.program.trees:
            join_imports(tree)
            for _, block in blocks(tree):
                if isinstance(block[0], ast.Pass):
                    block[0] = ast.copy_location(ast.Expr(ast.Constant(0)), block[0])
        return self.program
