"""An attribute must have one name on each object, which no other has, and keep every write if it is still read."""

import ast
from collections.abc import Iterator, Sequence

from py13k_builder.bundle.validate.resolve import Act, Resolved, act_of
from py13k_builder.bundle.validate.source import Source
from py13k_builder.bundle.validate.split_names import check_split_names
from py13k_builder.bundle.validate.survivors import Mismatch, Survivors
from py13k_compressor.python.program import provenance


def check_attributes(source: Source, results: Sequence[Resolved], survivors: Survivors) -> None:
    became: dict[str, str] = {}
    was: dict[str, str] = {}
    read: set[str] = set()
    pairs = [pair for result in results for pair in attribute_pairs(source, result)]
    for written, old, new, act in pairs:
        if new != old and became.setdefault(old, new) != new:
            raise Mismatch(written, f"the attribute `{old}` would have two names")
        if act is not Act.READ and was.setdefault(new, old) != old:
            raise Mismatch(written, f"the attributes `{old}` and `{was[new]}` would become one")
        if act in (Act.READ, Act.UPDATE):
            read.add(old)
    check_split_names(source, pairs)
    stores = [
        (n.attr, n) for n in source.attributes if n not in source.places and act_of(n, source.parents[n]) is Act.WRITE
    ]
    members = [(place.name, node) for place, nodes in source.writes.items() if place.is_member for node in nodes]
    for name, write in (*stores, *members):
        if (
            name in read
            and write not in survivors
            and not survivors.is_dead(write)
            and not isinstance(write, ast.alias)
        ):
            raise Mismatch(write, f"this would no longer set the attribute `{name}`, which is still read")
    check_keywords(results, set(became.items()))


def attribute_pairs(source: Source, result: Resolved) -> Iterator[tuple[ast.AST, str, str, Act]]:
    """Each use of an attribute: its node in the source, its name there and in the result, and what it does."""
    for node, parent in result.parents.items():
        match node, written := provenance(node):
            case ast.Attribute(attr=new), ast.Attribute(attr=old):
                assert isinstance(node, ast.Attribute) and written
                if written in source.places:
                    raise Mismatch(written, f"`{old}` would be looked for in a module that was hoisted")
                yield written, old, new, act_of(node, parent)
            case ast.MatchClass(kwd_attrs=news), ast.MatchClass(kwd_attrs=olds):
                assert written
                yield from ((written, old, new, Act.READ) for old, new in zip(olds, news, strict=True))
    for access in result.accesses:
        written = provenance(access.node)
        if written in source.places and access.places[0].is_member and source.places[written][0].is_member:
            yield written, source.places[written][0].name, access.name, access.act


def check_keywords(results: Sequence[Resolved], fields: set[tuple[str, str]]) -> None:
    """A keyword may change only along with a parameter or a field."""
    twins = [(provenance(node), node) for result in results for node in result.parents]
    parameters = {(old.arg, new.arg) for old, new in twins if isinstance(old, ast.arg) and isinstance(new, ast.arg)}
    renamed = parameters | fields
    for old, new in twins:
        match old, new:
            case ast.keyword(before), ast.keyword(after) if before != after and (before, after) not in renamed:
                assert old
                raise Mismatch(old, f"the keyword `{before}` would miss its parameter")
