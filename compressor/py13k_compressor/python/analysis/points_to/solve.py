"""Run the analysis on a program, if it can be followed."""

import ast
import re
from collections.abc import Set

from py13k_compressor.python.analysis.escape_analysis import EscapeAnalysis
from py13k_compressor.python.analysis.points_to.expressions import Expressions
from py13k_compressor.python.analysis.points_to.graph import Cell, Unfollowable
from py13k_compressor.python.analysis.points_to.statements import Statements

PointsTo = Expressions
WORK_PER_NODE = 60  # games take about two
# These lead to an object that the code never hands over.
BACK_DOORS = ("__self__", "__subclasses__")
IN_ERRORS = ("args", "obj")  # a KeyError holds the key, and an AttributeError the object
MANGLED = re.compile(r"_[^_]\w*__")


def points_to(escapes: EscapeAnalysis, unreached: Set[str]) -> PointsTo | None:
    """Only the hoisted modules are followed. To them, any other is a library."""
    if not can_follow(escapes):
        return None
    index = escapes.index
    try:
        result = Statements(escapes.classes, unreached)
        result.run(index.program.tree.body, Cell())
        result.graph.solve(WORK_PER_NODE * len(index.nodes))
    except Unfollowable:
        return None
    return result


def can_follow(escapes: EscapeAnalysis) -> bool:
    index, scopes = escapes.index, escapes.index.scopes[0]
    if escapes.reflects or escapes.open_scopes or scopes.undecided:
        return False
    attributes = {node.attr for node in index.all(ast.Attribute)}
    attributes.update(name for pattern in index.all(ast.MatchClass) for name in pattern.kwd_attrs)
    doors = BACK_DOORS + IN_ERRORS if escapes.errors.first_reader else BACK_DOORS
    if any(name in attributes or name in escapes.texts for name in doors) or any(map(MANGLED.match, attributes)):
        return False
    stars = [alias for alias in index.all(ast.alias) if alias.name == "*"]
    # In a class, `count += 1` may read a global and set an attribute.
    updates = [index.variables[node] for node in scopes.updated if node in index.variables]
    mixed = (
        m for v in updates if v.is_global for m in v.bindings if m.scope.is_class and m.name not in m.scope.declared
    )
    return not any(mixed) and not any(index.program.tree in index.ancestors(star) for star in stars)
