"""A program printed once, so that other names and orders can be tried in a millisecond."""

import ast
from collections.abc import Mapping, Sequence
from itertools import count

from py13k_compressor.problems import Origin
from py13k_compressor.python.mangle import Mangler
from py13k_compressor.python.minify import minify
from py13k_compressor.python.naming.order import Block, movable_blocks
from py13k_compressor.python.naming.symbols import Symbol
from py13k_compressor.python.program import statements

FIRST_MARK = 0x20000  # from here run 40,000 rare ideographs, each of which is a name


class Template:
    """It uses up the mangler. Only the hoisted modules are in it, and `symbols` has theirs that can be renamed."""

    def __init__(self, mangler: Mangler) -> None:
        self.blocks = movable_blocks(mangler.safety)
        self.written = {block.key: list(block.statements) for block in self.blocks}
        used = {letter for node in mangler.safety.index.all(ast.Constant) for letter in str(node.value)}
        marks = (chr(number) for number in count(FIRST_MARK) if chr(number) not in used)
        self.marks = {symbol: symbol.wants or next(marks) for symbol in mangler.symbols.all}
        tree = mangler.named(self.marks).tree
        code = minify(tree, lambda node: Origin(""))
        self.text = code.text
        printed = set(code.text.decode())
        self.symbols = [symbol for symbol, mark in self.marks.items() if not symbol.wants and mark in printed]
        self.starts = {node: start for node, (start, _) in zip(statements(tree), code.starts, strict=True)}
        bodies = {id(block.statements): block for block in self.blocks[1:]}
        ends = [*(self.starts[node] for node in tree.body[1:]), len(self.text)]
        self.classes = {
            node: (bodies[id(node.body)], end)
            for node, end in zip(tree.body, ends, strict=False)
            if isinstance(node, ast.ClassDef) and id(node.body) in bodies
        }

    def render(self, names: Mapping[Symbol, str], orders: Mapping[str, Sequence[int]]) -> bytes:
        """The text that `Mangler.finish` and `minify` would give, with each block's places in the given order."""
        text = self.arranged(self.blocks[0], 0, len(self.text), orders) if self.blocks else self.text
        return text.decode().translate({ord(self.marks[symbol]): names[symbol] for symbol in self.symbols}).encode()

    def arranged(self, block: Block, start: int, end: int, orders: Mapping[str, Sequence[int]]) -> bytes:
        """An import that was joined to the one before has no text of its own."""
        present = [node for node in self.written[block.key] if node in self.starts]
        if not present:
            return self.text[start:end].rstrip(b"\n\t")
        ends = [self.starts[node] for node in present[1:]] + [end]
        pieces = {}
        for node, stop in zip(present, ends, strict=True):
            own = self.text[self.starts[node] : stop]
            if node in self.classes:  # after it may come the statement that hands it over to its global
                inner, inner_end = self.classes[node]
                own = self.arranged(inner, self.starts[node], inner_end, orders) + b"\n" + self.text[inner_end:stop]
            pieces[node] = own.rstrip(b"\n\t")
        in_order = [pieces[node] for place in orders[block.key] if (node := self.written[block.key][place]) in pieces]
        line_break = b"\n\t" if block.key else b"\n"
        body = b"".join(piece if piece.endswith(b";") else piece + line_break for piece in in_order)
        return self.text[start : self.starts[present[0]]] + body.rstrip(b"\n\t")
