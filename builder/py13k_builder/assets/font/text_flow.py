"""Follow the texts that a game draws back to their literals.

`Flow` is made for paths, where a value that it knows nothing of opens no file. Any value can be shown, so here that is
`ANY`, as is whatever may have gone into a container unseen.
"""

import ast
import re
from collections.abc import Iterator

from py13k_builder.assets.files.paths.containers import ADDERS, EXTENDERS
from py13k_builder.assets.files.paths.flow import Flow, TooTangled
from py13k_builder.assets.files.paths.patterns import ANY, NUMBER
from py13k_builder.assets.files.paths.values import UNKNOWN, Box, Frame, Other, Value, Values
from py13k_builder.assets.font.outside import TEXT_METHODS
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.program import last_word

FILLERS = frozenset([*ADDERS, *EXTENDERS, "setdefault", "__setitem__"])
ITERATORS = named("", "map range enumerate zip reversed tuple items keys values")
BASES_WITH_NO_FIELDS = named("", "object abc.ABC pygame.sprite.Sprite")


class TextFlow(Flow):
    def __init__(self, index: Index, root: str, entry: str) -> None:
        super().__init__(index, root, entry)
        bases = {base for each in index.all(ast.ClassDef) for base in self.calls.library_bases(each)}
        self.inherits_fields = not bases <= BASES_WITH_NO_FIELDS

    def drawn(self) -> set[Value]:
        def ask() -> tuple[set[Value], bool, bool]:
            found = set(texts_drawn(self))
            asked = [key for key in self.visited if isinstance(key, tuple)]
            has_gap = any(isinstance(key[0], ast.expr) and len(key) == 2 and key not in self.cells for key in asked)
            return found, has_gap, any(is_mutable(key[0]) for key in asked) and self.fills_unseen()

        try:
            found, *doubts = self.settled(ask)
        except TooTangled:
            return {ANY}
        return found | {ANY} if any(doubts) else found

    def of(self, node: ast.expr, frame: Frame | None) -> Values:
        is_none = isinstance(node, ast.Constant) and node.value is None
        return frozenset(["None"]) if is_none else super().of(node, frame)

    def attribute(self, node: ast.Attribute, frame: Frame | None) -> Values:
        owners = self.of(node.value, frame)
        is_inherited = Other.INSTANCE in owners and (self.inherits_fields or node.attr.startswith("__"))
        found = super().attribute(node, frame)
        return found | UNKNOWN if is_inherited or NUMBER in owners else found

    def fills_unseen(self) -> bool:
        """Whether text may be put into a container that cannot be told from the others."""
        stores = [(n.value, self.bound(n, None)) for n in self.index.all(ast.Subscript) if isinstance(n.ctx, ast.Store)]
        stores += [
            (each.target, self.of(each.value, None))
            for each in self.index.all(ast.AugAssign)
            if isinstance(each.value, ast.List)
        ]
        for node in (node for node in self.index.all(ast.Attribute) if node.attr in FILLERS):
            if not isinstance(call := self.index.parents[node], ast.Call) or call.func is not node:
                return True
            stores += [(node.value, self.of(each, None)) for each in [*call.args, *(k.value for k in call.keywords)]]
        harmless = {NUMBER, Other.INSTANCE, Other.OPAQUE}
        return any(ANY in self.of(container, None) and not values <= harmless for container, values in stores)


def is_mutable(box: object) -> bool:
    if not isinstance(box, Box) or box.role == "tuple" or isinstance(box.node, ast.GeneratorExp):
        return False
    return not (isinstance(box.node, ast.Call) and last_word(box.node) in ITERATORS)


def texts_drawn(flow: Flow) -> Iterator[Value]:
    """`pygame.font` takes three arguments to render, which tells it from most of a game's own methods."""
    index = flow.index
    has_freetype = any(re.search("freetype|ftfont", name) for name in (*index.imports, *index.words))
    yield from [ANY] if flow.calls.is_reflective else []
    for node in index.all(ast.Attribute):
        if node.attr not in (TEXT_METHODS if has_freetype else ("render", "size", "metrics")):
            continue
        if not (isinstance(call := index.parents[node], ast.Call) and call.func is node):
            is_value = isinstance(node.ctx, ast.Load) and not (node.attr == "size" and not is_passed(node, index))
            yield from [ANY] if is_value else []
            continue
        is_spread = any(isinstance(each, ast.Starred) for each in call.args) or any(not k.arg for k in call.keywords)
        if has_freetype or is_spread or node.attr != "render" or len(call.args) + len(call.keywords) >= 3:
            at = {"render_to": 2, "render_raw_to": 1}.get(node.attr, 0)
            if given := flow.argument(call, at, "text", None):
                yield from flow.value(given)


def is_passed(node: ast.Attribute, index: Index) -> bool:
    """A `size` is nearly always a number, but one that is given to `map` or as a key is the font's method."""
    outer = index.parents[node]
    is_key = isinstance(outer, ast.keyword) and outer.arg == "key"
    variables = [index.variables[each] for each in getattr(outer, "targets", ()) if each in index.variables]
    is_named = any(index.is_callee(each.node) for variable in variables for each in variable.mentions)
    return is_key or is_named or (isinstance(outer, ast.Call) and index.library(outer.func) == "map")
