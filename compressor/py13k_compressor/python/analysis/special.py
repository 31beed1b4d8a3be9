"""The names that mean something to Python itself. One that is not known to be harmless is assumed to reach anything."""

import sys
import types
import typing

from py13k_compressor.python.analysis.libraries import named


def dunders(words: str) -> frozenset[str]:
    return frozenset(f"__{word}__" for word in words.split())


OPERATORS = "add sub mul matmul truediv floordiv div mod divmod pow lshift rshift and or xor"
# Python hands these values, and never names.
PROTOCOLS = dunders(
    """abs aenter aexit aiter anext array array_interface array_priority array_ufunc await bool buffer bytes call
    ceil cmp complex contains copy deepcopy del delete delitem delslice enter eq exit float floor format fspath ge
    get getitem getslice gt hash index init instancecheck int invert iter le len length_hint lt missing ne neg new
    next nonzero pos post_init repr reversed round set setitem setslice sizeof str subclasscheck trunc unicode
    weakref metaclass notes suppress_context traceback wrapped self func isabstractmethod stdin stdout stderr debug
    file all version getnewargs getnewargs_ex parameters"""
).union(*(dunders(" ".join(prefix + word for word in OPERATORS.split())) for prefix in ("", "r", "i")))
# These list an object's attributes by name.
LISTERS = dunders("dict dir getstate setstate reduce reduce_ex static_attributes abstractmethods")
# These are given attributes' names as text.
NAME_HOOKS = dunders("getattr getattribute setattr delattr set_name prepare")
# Each of these has a rule of its own, which names it.
RULED = dunders(
    """args origin base bases cached cause class class_getitem context dataclass_fields doc excepthook import
    init_subclass loader match_args members module mro name package path qualname slots spec subclasses subclasshook"""
)
# These tell what parameters a function has.
SIGNATURE_FIELDS = dunders("annotations defaults kwdefaults signature")
CODE_COUNTS = named("", "co_argcount co_flags co_kwonlyargcount co_posonlyargcount")
FAMILIAR_SPECIALS = PROTOCOLS | LISTERS | NAME_HOOKS | RULED | SIGNATURE_FIELDS | CODE_COUNTS
FAMILIAR_SPECIALS |= named("", "tb_next gi_running cr_running")

# What a text may be taken to name, as in `getattr(function, "__code__")`.
REFLECTIVE_TEXTS = frozenset(dir(types.FunctionType)) - FAMILIAR_SPECIALS

INTERNALS = types.FrameType, types.CodeType, types.TracebackType, types.GeneratorType, types.CoroutineType
INTERNAL_FIELDS = frozenset(name for kind in INTERNALS for name in vars(kind) if "_" in name[1:3]) | {"ag_frame"}
# Any other name of this form, such as `__author__` or `__html__`, is the program's own or a library's.
HOLDERS = (*INTERNALS, *vars(types).values(), type, super, property, BaseException, typing.ForwardRef, sys, types)
PYTHONS_OWN = FAMILIAR_SPECIALS.union(
    (name for holder in HOLDERS for name in dir(holder) if name.startswith("__")),
    dunders(
        """annotate bound build_class classcell classdictcell constraints dataclass_params firstlineno main
        mro_entries non_callable_proto_members optional_keys orig_bases orig_class protocol_attrs required_keys
        supertype type_params value warningregistry"""
    ),
)


def is_special(name: str) -> bool:
    return name in INTERNAL_FIELDS or (name in PYTHONS_OWN and name.endswith("__"))
