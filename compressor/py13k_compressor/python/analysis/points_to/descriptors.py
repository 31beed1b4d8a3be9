"""Which of a library's objects a class can hold without being handed its instances, as a descriptor is."""

import ast

from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.scalars import Flow

MAKERS = frozenset().union(
    named("pygame", "Color FRect Rect Surface Vector2 Vector3 math.Vector2 math.Vector3 time.Clock"),
    named("pygame", "font.Font font.SysFont image.load mask.from_surface mixer.Sound sprite.Group"),
    named("pygame.transform", "flip rotate rotozoom scale scale2x smoothscale"),
)
# On one of those, these give another.
METHODS = named("", "convert convert_alpha copy get_rect render subsurface")


class NeverDescriptor(Flow):
    def holds(self, node: ast.expr | None) -> bool:
        match node:
            case ast.Constant():
                return True
            case ast.IfExp(_, one, other):
                return self.holds(one) and self.holds(other)
            case ast.Call(function):
                if path := self.index.library(function):
                    return path in MAKERS and path.rpartition(".")[2] not in self.index.changing
                if isinstance(function, ast.Attribute):
                    return function.attr in METHODS - self.index.changing and self.holds(function.value)
                results = self.results(function)
                return bool(results) and self.all_hold(self.index.variables[function], results)
        return isinstance(node, ast.Name) and super().holds(node)
