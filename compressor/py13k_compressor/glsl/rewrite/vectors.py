"""Shorter ways to build a vector, and to take one apart."""

from py13k_compressor.glsl.language import is_numeric
from py13k_compressor.glsl.tree import Expr, Type


def is_vector(type_: Type | None) -> bool:
    return bool(type_ and is_numeric(type_) and type_.rows > 1 and type_.columns == 1)


def is_plain(expr: Expr) -> bool:
    """Evaluating it twice is the same as evaluating it once."""
    return expr.op in ("name", "literal") or (expr.op in ("swizzle", "field", "-x") and is_plain(expr.args[0]))


def filled_exactly(expr: Expr) -> bool:
    """Whether it constructs a vector from scalars and vectors, with no component repeated or left over."""
    types = [arg.type for arg in expr.args if arg.type and is_numeric(arg.type) and arg.type.columns == 1]
    is_simple = expr.op == "construct" and is_vector(expr.type) and len(types) == len(expr.args)
    return is_simple and expr.type is not None and sum(each.rows for each in types) == expr.type.rows


def join_swizzles(expr: Expr) -> Expr:
    """`v.zyx.xy` => `v.zy`, and `v.xyz` => `v` for a vec3."""
    if expr.op != "swizzle":
        return expr
    (owner,) = expr.args
    if owner.op == "swizzle" and is_vector(owner.args[0].type):
        return join_swizzles(expr._replace(args=owner.args, value=tuple(owner.value[at] for at in expr.value)))
    return owner if owner.type and expr.value == tuple(range(owner.type.rows)) else expr


def flatten_arguments(expr: Expr) -> Expr:
    """`vec4(vec3(a, b, c), d)` => `vec4(a, b, c, d)`."""
    if not filled_exactly(expr) or not expr.type:
        return expr
    args: list[Expr] = []
    for arg in expr.args:
        # An inner constructor of another base rounds on the way.
        args += arg.args if filled_exactly(arg) and arg.type and arg.type.base == expr.type.base else [arg]
    return expr._replace(args=tuple(args))


def gather_components(expr: Expr) -> Expr:
    """`vec3(v.x, v.z, a)` => `vec3(v.xz, a)`."""
    if not filled_exactly(expr):
        return expr
    args: list[Expr] = []
    for arg in expr.args:
        last = args[-1] if args else expr
        if last.op == arg.op == "swizzle" and last.args == arg.args and is_plain(arg) and arg.type:
            indices = last.value + arg.value
            args[-1] = join_swizzles(Expr("swizzle", arg.args, indices, Type(arg.type.base, len(indices))))
        else:
            args.append(arg)
    return expr._replace(args=tuple(args))


def splat(expr: Expr) -> Expr:
    """`vec3(a, a, a)` => `vec3(a)`."""
    is_alike = filled_exactly(expr) and is_plain(expr.args[0]) and len(set(expr.args)) == 1
    return expr._replace(args=expr.args[:1]) if is_alike and not is_vector(expr.args[0].type) else expr


def drop_conversion(expr: Expr) -> Expr:
    """`vec3(v)` => `v` for a vec3."""
    is_single = expr.op == "construct" and len(expr.args) == 1 and is_numeric(expr.type)
    return expr.args[0] if is_single and expr.args[0].type == expr.type else expr


def broadcast(expr: Expr) -> Expr:
    """`v * vec3(a)` => `v * a`."""
    if expr.op.rstrip("=") not in ("+", "-", "*", "/") or not expr.type or not is_vector(expr.type):
        return expr
    for at in (1,) if expr.op.endswith("=") else (1, 0):
        side, other = expr.args[at], expr.args[1 - at]
        is_splat = side.op == "construct" and [arg.type for arg in side.args] == [Type(expr.type.base)]
        if is_splat and side.type == other.type == expr.type:
            return expr._replace(args=(other, side.args[0]) if at else (side.args[0], other))
    return expr


RULES = (join_swizzles, flatten_arguments, splat, gather_components, drop_conversion, broadcast)
