"""What was worked out at build time must be what Python would have worked out."""

import ast
import marshal
from collections.abc import Iterable
from functools import cache
from typing import Any

from py13k_builder.bundle.validate.resolve import Act, Place
from py13k_builder.bundle.validate.source import Source
from py13k_builder.bundle.validate.survivors import Mismatch, Survivors
from py13k_compressor.python.program import provenance

OPERATIONS = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Subscript | ast.Tuple
TEXTS = ast.JoinedStr | ast.FormattedValue
# With these a few characters can ask for any amount of work, so no build works them out.
UNBOUNDED = ast.Pow | ast.LShift


class Unknown(Exception):
    """Only running the game would give the value."""


def agrees(found: Any, expected: Any) -> bool:
    """True may be written as 1. Whether anything could tell is not checked."""
    if isinstance(found, tuple) and isinstance(expected, tuple) and len(found) == len(expected):
        return all(map(agrees, found, expected))
    if type(found) is int and type(expected) is bool:
        return found == expected
    return marshal.dumps(found, 2) == marshal.dumps(expected, 2)  # this tells 1 from 1.0, and 0.0 from -0.0


class Values:
    def __init__(self, source: Source, survivors: Survivors) -> None:
        self.source = source
        self.survivors = survivors
        self.of_variable = cache(self.find_value)
        self.started: set[Place] = set()

    def check(self, results: Iterable[ast.AST]) -> None:
        for node in results:
            written = provenance(node)
            if isinstance(written, ast.expr) and isinstance(node, ast.Constant | ast.Tuple | ast.UnaryOp):
                self.check_literal(node, written)
        for node, act in self.source.acts.items():
            if act is Act.READ and not self.survivors.is_dead(node) and isinstance(node, ast.expr):
                self.check_read(node)

    def check_literal(self, node: ast.expr, written: ast.expr) -> None:
        if type(node) is type(written) and not isinstance(node, ast.UnaryOp):
            return
        try:
            found, expected = ast.literal_eval(node), self.evaluated(written)
        except (Unknown, ValueError, TypeError):
            return
        if not agrees(found, expected):
            raise Mismatch(written, "this would be worked out to the wrong value")

    def check_read(self, node: ast.expr) -> None:
        """A read can give way to a value only if there is no other, and a call of the game's own cannot go at all."""
        source, survivors = self.source, self.survivors
        place, parent = source.places[node][0], source.parents[node]
        if node in survivors and survivors.stubs and not survivors.stubs.isdisjoint(survivors.value_writes(place)):
            raise Mismatch(node, f"`{place.name}` would lose its value, but is still read")
        if isinstance(parent, ast.Call) and parent.func is node and parent not in survivors:
            if any(isinstance(write, ast.FunctionDef) for write in survivors.value_writes(place)):
                raise Mismatch(node, f"the call of `{place.name}` would be lost")
        elif node not in survivors.reads and not source.module_in(node):
            is_used = next(outer for outer in source.ancestors(node) if isinstance(outer, ast.stmt)) in survivors
            values = {source.copied_by(write) or write for write in survivors.value_writes(place)}
            is_temporary = not place.is_global and len(survivors.live_writes(place)) == 1
            if is_used and len(values) > 1 and not is_temporary:
                raise Mismatch(node, f"`{place.name}` would be taken for a constant, but it changes")

    def find_value(self, place: Place) -> Any:
        if place in self.started:
            raise Unknown
        self.started.add(place)
        match [(write, self.source.parents[write]) for write in self.survivors.value_writes(place)]:
            case [(write, ast.Assign(_, value) | ast.AnnAssign(_, _, ast.expr() as value))]:
                return self.evaluated(value)
            case [(write, ast.Tuple(targets) as group)] if isinstance(
                unhoisted := self.source.parents[group], ast.Assign
            ):
                values = self.evaluated(unhoisted.value)
                if isinstance(values, tuple) and len(values) == len(targets):
                    return next(value for target, value in zip(targets, values, strict=True) if target is write)
        raise Unknown

    def evaluated(self, node: ast.expr) -> Any:
        """Python itself does the sum, on constants that stand in for the variables. Nothing is ever called."""
        if isinstance(node, ast.Constant):
            return node.value
        if node in self.source.places:
            return self.of_variable(self.source.places[node][0])
        values: dict[str, Any] = {}

        def copied(part: Any) -> Any:
            if isinstance(part, list):
                return list(map(copied, part))
            if isinstance(part, UNBOUNDED):
                raise Unknown
            if isinstance(part, ast.Constant) or not isinstance(part, ast.expr):
                return ast.Constant(part.value) if isinstance(part, ast.Constant) else part
            if isinstance(part, OPERATIONS | TEXTS):
                return type(part)(**{field: copied(value) for field, value in ast.iter_fields(part)})
            if part not in self.source.places:
                raise Unknown
            values[name := f"v{len(values)}"] = self.evaluated(part)
            return ast.Name(name, ast.Load())

        expression = ast.fix_missing_locations(ast.Expression(copied(node)))
        try:
            return eval(compile(expression, "", "eval"), {"__builtins__": {}}, values)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            raise Mismatch(node, "this fails in the source, and would be given a value") from None
