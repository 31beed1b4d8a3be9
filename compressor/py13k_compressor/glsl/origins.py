"""Which line of the source each character of a minified shader came from.

A tree is compared and hashed by value, so an origin cannot be one of its fields. It rides on the text of a node's
`op` or `kind` instead, and a node that a rewrite makes takes the origin of what holds it.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

from py13k_compressor.glsl.include import Shader
from py13k_compressor.glsl.parse import Parser
from py13k_compressor.glsl.printer import Printer
from py13k_compressor.glsl.tokens import TOKEN, WORD, blank_comments
from py13k_compressor.glsl.tree import Block, Expr, Spec, Stmt, Storage, Symbol
from py13k_compressor.problems import Origin


class Placed(str):
    origin: Origin


class PlacingParser(Parser):
    def placed(self, word: str, at: int) -> str:
        if isinstance(word, Placed):
            return word
        marked = Placed(word)
        marked.origin = self.tokens[min(at, len(self.tokens) - 1)].line.origin
        return marked

    def placed_statement(self, statement: Stmt, at: int) -> Stmt:
        return statement._replace(kind=self.placed(statement.kind, at))

    def primary(self) -> Expr:
        at, expr = self.at, super().primary()
        return expr._replace(op=self.placed(expr.op, at))

    def rest_of(self, op: str, left: Expr) -> Expr:
        return super().rest_of(self.placed(op, self.at - 1), left)

    def member(self, owner: Expr) -> Expr:
        at, expr = self.at, super().member(owner)
        return expr._replace(op=self.placed(expr.op, at))

    def declarator(self, spec: Spec, place: Storage, owner: Symbol | None) -> Stmt:
        at = self.at
        return self.placed_statement(super().declarator(spec, place, owner), at)

    def declaration(self, place: Storage, owner: Symbol | None = None) -> Block:
        at = self.at
        return tuple(self.placed_statement(each, at) for each in super().declaration(place, owner))

    def statement(self) -> Block:
        at = self.at
        return tuple(self.placed_statement(each, at) for each in super().statement())


class PlacingPrinter(Printer):
    """`origins` has one for each piece that a node has claimed. Inner nodes finish first, and so claim first."""

    def __init__(self) -> None:
        super().__init__()
        self.origins: dict[int, Origin] = {}

    def claim(self, start: int, end: int, word: str) -> None:
        if isinstance(word, Placed):
            for at in range(start, end):
                self.origins.setdefault(at, word.origin)

    def expr(self, expr: Expr, least: int = 0) -> None:
        start = len(self.pieces)
        super().expr(expr, least)
        self.claim(start, len(self.pieces), expr.op)

    def statement(self, statement: Stmt) -> None:
        start = len(self.pieces)
        super().statement(statement)
        self.claim(start, len(self.pieces), statement.kind)

    def declarations(self, run: list[Stmt], closer: str = ";") -> None:
        start = len(self.pieces)
        super().declarations(run, closer)
        names = [self.pieces.index(each.subject, start) if each.subject else start for each in run[1:]]
        for each, first, end in zip(run, [start, *names], [*names, len(self.pieces)], strict=True):
            self.claim(first, end, each.kind)


def printed_origins(body: Block, text: str, shader: Shader) -> list[Origin]:
    """For each character of `text`, which is `body` as it was printed and renamed."""
    printer = PlacingPrinter()
    printer.block(body)
    origins: list[Origin] = []
    for at, piece in enumerate(printer.pieces):
        name = None if isinstance(piece, str) else WORD.match(text, len(origins))
        length = len(name[0]) if name else len(str(piece))
        origins += [printer.origins.get(at) or (origins[-1] if origins else first_code(shader))] * length
    return origins


def first_code(shader: Shader) -> Origin:
    lines = zip(shader.lines, blank_comments(shader.text).split("\n"), strict=True)
    return next((line.origin for line, code in lines if code.strip()), shader.lines[0].origin)


def aligned_origins(text: str, shader: Shader) -> list[Origin]:
    """The same, with no tree: its tokens are lined up with the source's. That is exact if it was only stripped."""
    lines = zip(shader.lines, blank_comments(shader.text).split("\n"), strict=True)
    written = [(token, line.origin) for line, code in lines for token in TOKEN.findall(code)]
    tokens = list(TOKEN.finditer(text))
    before, after = [token for token, _ in written], [token[0] for token in tokens]
    found = dict(enumerate(range(len(after)))) if before == after else matches(before, after)
    origins: list[Origin] = []
    origin = first_code(shader)
    for at, token in enumerate(tokens):
        origin = written[found[at]][1] if at in found else origin
        origins += [origin] * (token.end() - len(origins))
    return origins + [origin] * (len(text) - len(origins))


def matches(before: Sequence[str], after: Sequence[str]) -> dict[int, int]:
    """From places in `after` to places in `before`. Any name that changed may match any other."""
    lasting = {token for token in set(before) & set(after) if len(token) > 2 or not WORD.fullmatch(token)}
    one, other = ([token if token in lasting else "" for token in tokens] for tokens in (before, after))
    blocks = SequenceMatcher(None, one, other, autojunk=len(other) > 2000).get_matching_blocks()
    return {block.b + at: block.a + at for block in blocks for at in range(block.size)}
