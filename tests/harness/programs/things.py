"""What a generated name can hold. A name holds one kind of thing for life, which is why programs run to their end."""

from dataclasses import dataclass, field

# Few, so that they collide: with each other, with builtins, and with the names that the renamer gives out.
SHARED_NAMES = ("a", "b", "A", "B", "e", "_", "speed", "volume", "id", "max", "abs", "sum", "len", "_spare")
ATTRIBUTE_NAMES = ("shields", "cargo", "fuel", "speed", "volume", "index", "a", "B")
METHOD_NAMES = ("steer", "dock", "refuel", "count", "act", "b", "A")
USUAL_NAMES = {
    "constant": ("LIMIT", "STEP", "WIDTH"),
    "float": ("RATE", "HALF"),
    "text": ("TITLE", "LABEL"),
    "tuple": ("PAIR", "SIZE"),
    "set": ("MOVES", "KEYS"),
    "list": ("row", "cells"),
    "function": ("act", "mix", "tick"),
    "class": ("Ship", "Pod", "Hit"),
    "object": ("ship", "pod"),
}


@dataclass(frozen=True)
class Parameter:
    name: str
    has_default: bool = False
    by_position: bool = True
    by_keyword: bool = True


@dataclass(eq=False)
class Thing:
    """Callables take ints and give ints. A class that can be called has an `instance`.

    `cost` is roughly how many calls one call leads to. `traits` are what only some of a kind can do, such as "base".
    """

    kind: str
    members: dict[str, "Thing"] = field(default_factory=dict)
    parameters: tuple[Parameter, ...] = ()
    cost: int = 1
    instance: "Thing | None" = None
    traits: frozenset[str] = frozenset()


NUMBER = Thing("number")
CONSTANT = Thing("constant")  # an int that is not assigned to again
FLOAT = Thing("float")
TEXT = Thing("text")
TUPLE = Thing("tuple")  # of two ints
SET = Thing("set")
LIST = Thing("list")  # or a dictionary: it has items 0 and 1
OPAQUE = Thing("opaque")  # no rule may use it but the one that made it
INTS = ("number", "constant")
