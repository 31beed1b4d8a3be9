"""Renaming by type: the uses of a name that are the program's own, though a library or a text has that name too.

The build follows the game's objects through variables, attributes, calls, closures and generators, through lists,
tuples, sets and dictionaries, and through builtins such as `sorted`, `min`, `zip` and `random.choice`. Annotations
count for nothing. Classes that inheritance connects are judged together. A name that a library, a text or a keyword has
too is kept on them when:

- An instance or the class is handed to a library, compared with a library's object, raised or matched, as in
  `rect.colliderect(wall)`, `getattr(ship, "name")`, `copy(ship)`.
- They have a library's base, an unfamiliar decorator, or a special method besides `__init__` and `__post_init__`, as in
  `class Rock(Sprite)`, `__add__`.
- The class holds a library's object that could be a descriptor, as in `hull = property(get_hull)`. pygame's
  surfaces, fonts, sounds and vectors are not.
- One expression can give either one of them or a library's object. Only the names used there are kept, as in `for each
  in (world, sprites): each.update()`.

Parameters are judged in the same way: they keep their names only if a library can call the function, or a `**` can
reach it.

Nothing is renamed by type where all attributes are kept, or in a program that uses `locals()`, `__self__` or
`__subclasses__`, spells out a private name such as `_Ship__hull`, or reads both an error and some `.args` or `.obj`.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator

from py13k_compressor.python.analysis.keywords import Keywords, Slot
from py13k_compressor.python.analysis.points_to.objects import Family, Own
from py13k_compressor.python.analysis.points_to.solve import PointsTo
from py13k_compressor.python.analysis.scopes import Variable

Use = ast.Attribute | ast.keyword | Variable
"""An attribute, a keyword that sets a dataclass's field, or a variable in a class's body."""


class Uses:
    """All the uses of one name on one family must agree, so one that has to stay holds back all that it touches."""

    def __init__(self) -> None:
        self.families: dict[Use, list[Family]] = {}
        self.fixed: list[Use] = []

    def add(self, use: Use, families: list[Family], *, is_free: bool) -> None:
        self.families[use] = families
        if not (is_free and families) or any(family.has_escaped for family in families):
            self.fixed.append(use)

    def free(self) -> list[Use]:
        """Empty unless the program defines the name on one of them."""
        by_family: dict[Family, list[Use]] = defaultdict(list)
        for use, families in self.families.items():
            for family in families:
                by_family[family].append(use)
        held = list(self.fixed)
        for use in held:
            for family in self.families[use]:
                held += by_family.pop(family, ())
        stays = set(held)
        found = [use for use in self.families if use not in stays]
        return found if any(map(is_definition, found)) else []


def is_definition(use: Use) -> bool:
    return isinstance(use, Variable) or isinstance(getattr(use, "ctx", None), ast.Store)


def own_uses(flow: PointsTo, names: set[str], may_change: Callable[[Variable], bool]) -> dict[Use, str]:
    """`self.update()` is free, and `group.update()` is not, if no one expression can give both objects."""
    uses: dict[str, Uses] = defaultdict(Uses)
    for node, cell in flow.receivers.items():
        if node.attr in names:
            families = [value.kind.family for value in cell.seen if isinstance(value, Own)]
            uses[node.attr].add(node, families, is_free=not any(value.has(node.attr) for value in cell.seen))
    for definition, made in flow.hierarchy.of.items():
        for name, variable in flow.index.scope_of[definition].variables.items():
            if name in names:
                uses[name].add(variable, [made.family], is_free=may_change(variable))
    for keyword, name, families, is_free in field_keywords(flow):
        if name in names:
            uses[name].add(keyword, families, is_free=is_free)
    return {use: name for name, found in uses.items() for use in found.free()}


def field_keywords(flow: PointsTo) -> Iterator[tuple[ast.keyword, str, list[Family], bool]]:
    """Each keyword that may set a dataclass's field, and whether it can do nothing else. A `**` may set any."""
    for call, callees in flow.graph.callees.items():
        records = [flow.hierarchy.of[each] for each in callees if isinstance(each, ast.ClassDef)]
        fields = [{name for each in record.lineage for name in each.record} for record in records]
        is_closed = len(records) == len(callees) and call not in flow.graph.open_calls
        for keyword in call.keywords if records else ():
            for name in [keyword.arg] if keyword.arg else sorted(set().union(*fields)):
                is_free = is_closed and all(keyword.arg in each for each in fields)
                yield keyword, name, [record.family for record in records], is_free


def own_parameters(flow: PointsTo, keywords: Keywords) -> tuple[dict[ast.keyword, list[Slot]], set[Slot]]:
    """`bound` and `pinned` as in `Keywords`, once it is known what each call can reach."""
    bound = dict(keywords.bound)
    functions = {node: keywords.slots(node) for node in flow.signatures}  # type: ignore[arg-type]
    free = {
        slot for node, slots in functions.items() for slot in slots.values() if not flow.signatures[node].has_escaped
    }
    for call, callees in flow.graph.callees.items():
        tables = [functions.get(each, {}) for each in callees] if call.keywords else []
        takes_any = any(flow.signatures[each].others for each in callees if each in functions)
        for keyword in (each for each in call.keywords if each not in bound):
            slots = [slot for table in tables for name, slot in table.items() if keyword.arg in (name, None)]
            if keyword.arg and len(slots) == len(tables) and not takes_any and call not in flow.graph.open_calls:
                bound[keyword] = slots
            else:
                free.difference_update(slots)
    return bound, keywords.pinned - free
