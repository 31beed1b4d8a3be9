"""Gather, for each file that ships, every way in which the game could read it."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from py13k_builder.assets.files.claims import Claims, Places
from py13k_builder.assets.files.paths.patterns import ANY
from py13k_builder.assets.files.paths.sinks import PATH_METHODS, Action
from py13k_builder.assets.files.paths.uses import Use
from py13k_builder.assets.readings import Reader, Reading
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.text import caseless

# These read files whose paths are not followed, or give them other names.
UNFOLLOWED = named("", "make_archive symlink symlink_to hardlink_to SimpleHTTPRequestHandler")
ARCHIVERS = {"zipfile": "write", "tarfile": "add"}
ANYTHING = Reading(Reader.BYTES)


def readings_of(names: Collection[str], claims: Claims, index: Index) -> dict[str, frozenset[Reading]]:
    by_pattern: dict[str, set[Reading]] = defaultdict(set)
    of_named: set[Reading] = set()
    sees_sizes = "stat" in index.words  # as in `entry.stat()`, after `scandir`
    for claim in claims.places.claims:
        readings = {ANYTHING} if sees_sizes and claim.use.action is Action.LIST else claim.use.readings
        is_tiled = claim.is_from_data and any(each.reader is Reader.PYTMX for each in readings)
        found = of_named if is_tiled else by_pattern[claim.pattern]
        origin = index.program.origin(claim.use.node)
        found |= {replace(each, is_sure=claim.is_anchored, origin=origin) for each in readings}
        found |= {Reading(Reader.IMAGE)} if is_tiled else set()
        if ANYTHING in readings and claim.is_exact:  # a folder that is moved takes its files along
            by_pattern[f"{claim.pattern}/{ANY}"].add(replace(ANYTHING, origin=origin))

    everywhere = {replace(ANYTHING, origin=index.program.origin(node)) for node in unfollowed_readers(index)}
    result = {name: everywhere | (of_named if any(c.through for c in claims.on[name]) else set()) for name in names}
    for pattern, readings in by_pattern.items():
        for name in claims.matching(pattern) if readings else ():
            result.get(name, set()).update(readings)
    return {name: frozenset(readings) for name, readings in result.items()}


def unfollowed_readers(index: Index) -> Iterator[ast.AST]:
    words = [*UNFOLLOWED, *(word for library, word in ARCHIVERS.items() if library in index.libraries)]
    yield from filter(None, [index.first_use(words)])
    yield from (node for node, path in index.library_reads if path in ("os.link", "xml.sax.parse"))
    if "pathlib" in index.libraries:  # as in `map(Path.read_bytes, paths)`
        yield from (
            n
            for n in index.all(ast.Attribute)
            if n.attr.startswith("read_") and n.attr in PATH_METHODS and not index.is_callee(n)
        )
    if "urllib" in index.libraries:
        yield from (node for node in index.all(ast.Constant) if str(node.value).startswith("file:"))


def strangers_read(places: Places, shipped: Collection[str]) -> Iterator[Use]:
    """Reads and listings of what only the player has: by a name that does not ship, or outside the game's folder."""
    written = {use.pattern for use in places.uses.all if use.action is Action.WRITE}
    names = set(map(caseless, shipped))
    inside: dict[Use, bool] = defaultdict(bool)
    for claim in places.claims:
        inside[claim.use] |= not claim.is_exact or caseless(claim.pattern) in names
    for use in places.uses.all:
        is_players = not inside[use] or any(wildcard in use.pattern for wildcard in places.uses.arguments)
        if is_players and use.action in (Action.READ, Action.LIST) and use.pattern not in written:
            yield use
