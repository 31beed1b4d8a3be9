"""GLSL's own words: keywords, types, and built-in functions and variables, with the types that they give."""

import re
from collections.abc import Sequence

from py13k_compressor.glsl.tree import Type

BOOL, INT, UINT, FLOAT, VOID = map(Type, ("bool", "int", "uint", "float", "void"))
PREFIXES = {"bool": "b", "int": "i", "uint": "u", "float": "", "double": "d"}
TYPES = {"void": VOID} | {base: Type(base) for base in PREFIXES}
TYPES |= {f"{prefix}vec{rows}": Type(base, rows) for base, prefix in PREFIXES.items() for rows in (2, 3, 4)}
for base in "float", "double":
    TYPES |= {f"{PREFIXES[base]}mat{size}": Type(base, size, size) for size in (2, 3, 4)}
    TYPES |= {f"{PREFIXES[base]}mat{c}x{r}": Type(base, r, c) for c in (2, 3, 4) for r in (2, 3, 4)}
TYPE_NAMES = {type_: name for name, type_ in reversed(TYPES.items())}
OPAQUE = re.compile(r"[iu]?(sampler|image)([123]D|Cube|Buffer|External)(Rect|MS|Array|Shadow|OES)*|atomic_uint")

# Each with the first desktop and ES version that has it. Before that, the word is free for a variable.
QUALIFIERS = dict.fromkeys(("const", "in", "out", "inout", "uniform", "attribute", "varying"), (0, 0))
QUALIFIERS |= dict.fromkeys(("highp", "mediump", "lowp", "invariant"), (120, 100)) | {"centroid": (120, 300)}
QUALIFIERS |= dict.fromkeys(("flat", "smooth", "noperspective", "layout"), (130, 300))
QUALIFIERS |= dict.fromkeys(("patch", "sample", "precise", "subroutine"), (400, 320))
QUALIFIERS |= dict.fromkeys(("coherent", "volatile", "restrict", "readonly", "writeonly"), (420, 310))
QUALIFIERS |= dict.fromkeys(("buffer", "shared"), (430, 310))
LATER_TYPES = {name: (120, 300) for name in TYPES if "x" in name}
LATER_TYPES |= {name: (130, 300) for name in TYPES if name.startswith("u")}
LATER_TYPES |= {name: (400, 999) for name in TYPES if name.startswith("dmat")}
KEYWORDS = {"if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue", "discard"}
KEYWORDS |= {"struct", "precision", "true", "false"}
SWIZZLE_SETS = "xyzw", "rgba", "stpq"

# The result has the type of the widest argument, as a float.
FLOAT_WISE = {"radians", "degrees", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh"}
FLOAT_WISE |= {"atanh", "pow", "exp", "log", "exp2", "log2", "sqrt", "inversesqrt", "floor", "trunc", "round", "ceil"}
FLOAT_WISE |= {"roundEven", "fract", "mod", "step", "smoothstep", "fma", "normalize", "faceforward", "reflect"}
FLOAT_WISE |= {"refract", "cross", "matrixCompMult", "inverse", "acosh"}
ANY_WISE = {"abs", "sign", "min", "max", "clamp"}
TO_SCALAR = {"length", "distance", "dot", "determinant"}
TO_BASE = dict.fromkeys(("lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "equal", "notEqual"), "bool")
TO_BASE |= dict.fromkeys(("not", "isnan", "isinf"), "bool")
TO_BASE |= dict.fromkeys(("floatBitsToInt", "bitCount", "findLSB", "findMSB"), "int")
TO_BASE |= {"floatBitsToUint": "uint", "intBitsToFloat": "float", "uintBitsToFloat": "float"}
DERIVATIVE = re.compile(r"(dFd[xy]|fwidth)(Fine|Coarse)?")
SAMPLING = re.compile(
    r"(texture([123]D|Cube)?|shadow([12]D|Cube))(Rect|Array)?(Proj)?(Lod|Grad)?(Offset)?(EXT|ARB)?|texelFetch(Offset)?"
)
OTHER_PURE = re.compile(
    r"""mix|any|all|transpose|outerProduct|ldexp|bitfield(Extract|Insert|Reverse)|noise[1-4]|ftransform
    |(un)?pack([US]norm(2x16|4x8)|Half2x16|Double2x32)|texture(Size|Samples|QueryLevels|Gather(Offsets?)?)
    |image(Size|Samples)""",
    re.VERBOSE,
)
# These write to an argument or to memory, or depend on where they are called.
IMPURE = re.compile(
    r"""modf|frexp|uaddCarry|usubBorrow|[iu]mulExtended|Emit(Stream)?Vertex|End(Stream)?Primitive|barrier
    |(groupM|m)emoryBarrier\w*|atomic[A-Z]\w*|image(Load|Store|Atomic\w+)|interpolateAt\w+|textureQueryLod
    |(any|all)Invocations?(Equal)?""",
    re.VERBOSE,
)

VARIABLE_TYPES = {
    **dict.fromkeys(("gl_Position", "gl_FragCoord", "gl_FragColor", "gl_Vertex", "gl_Color"), TYPES["vec4"]),
    **dict.fromkeys(("gl_VertexID", "gl_InstanceID", "gl_PrimitiveID", "gl_PrimitiveIDIn", "gl_InvocationID"), INT),
    **dict.fromkeys(("gl_GlobalInvocationID", "gl_LocalInvocationID", "gl_WorkGroupID"), TYPES["uvec3"]),
    **dict.fromkeys(("gl_PointSize", "gl_FragDepth"), FLOAT),
    "gl_PointCoord": TYPES["vec2"],
    "gl_FrontFacing": BOOL,
}
INPUTS = {"gl_FragCoord", "gl_PointCoord", "gl_FrontFacing", "gl_VertexID", "gl_InstanceID", "gl_GlobalInvocationID"}


def is_pure(function: str) -> bool:
    """Whether a built-in function's result depends on nothing but its arguments, and those of the pixels nearby."""
    is_listed = any(function in names for names in (FLOAT_WISE, ANY_WISE, TO_SCALAR, TO_BASE))
    return is_listed or any(names.fullmatch(function) for names in (DERIVATIVE, SAMPLING, OTHER_PURE))


def is_built_in(function: str) -> bool:
    return is_pure(function) or bool(IMPURE.fullmatch(function))


def needs_neighbours(function: str) -> bool:
    """Such a call is only right where the neighbouring pixels make it too, so it must not move into a branch."""
    has_level = any(word in function for word in ("Lod", "Grad", "Fetch"))
    return bool(DERIVATIVE.fullmatch(function) or (SAMPLING.fullmatch(function) and not has_level))


def is_numeric(type_: Type | None) -> bool:
    """A scalar, vector or matrix, of booleans too."""
    return type_ in TYPE_NAMES and type_ != VOID


def wider_base(types: Sequence[Type]) -> str:
    return max((str(each.base) for each in types), key=[*PREFIXES].index)


def built_in_result(function: str, arguments: Sequence[Type | None], version: int) -> Type | None:
    types = [each for each in arguments if each]
    if not types or len(types) < len(arguments):
        return None
    if SAMPLING.fullmatch(function):
        sampler = str(types[0].base)
        if "Shadow" in sampler:
            return TYPES["vec4"] if function.startswith("shadow") and "EXT" not in function else FLOAT
        return TYPES[{"i": "ivec4", "u": "uvec4"}.get(sampler[:1], "vec4")]
    if not all(map(is_numeric, types)):
        return None
    widest, base = max(types, key=lambda each: each.rows), wider_base(types)
    real = "double" if base == "double" else "float"
    if function in ANY_WISE or (function == "mix" and types[-1].base == "bool"):
        # Before a version has the form for integers, it converts them and gives a float.
        is_sure = base == real or version >= (450 if function == "mix" else 130)
        return widest._replace(base=base) if is_sure else None
    if function in FLOAT_WISE or function == "mix" or DERIVATIVE.fullmatch(function):
        return widest._replace(base=real)
    if function in TO_SCALAR:
        return Type(real)
    if function in TO_BASE:
        return widest._replace(base=TO_BASE[function])
    return BOOL if function in ("any", "all") else None


def binary_result(op: str, left: Type | None, right: Type | None) -> Type | None:
    if op in ("==", "!=", "<", ">", "<=", ">=", "&&", "||", "^^"):
        return BOOL
    if not left or not right or not is_numeric(left) or not is_numeric(right):
        return None
    if op in ("<<", ">>"):
        return left
    base = wider_base((left, right))
    if op == "*" and left.rows > 1 and right.rows > 1 and left.columns * right.columns > 1:
        return Type(base, left.rows, right.columns) if left.columns > 1 else Type(base, right.columns)
    return (left if left.rows > 1 else right)._replace(base=base)


def element_of(whole: Type | None) -> Type | None:
    if not whole or whole.dimensions:
        return whole and whole._replace(dimensions=whole.dimensions - 1)
    return Type(whole.base, whole.rows if whole.columns > 1 else 1)
