"""Gather, for each file that ships, every way in which the game could read it."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from py13k_builder.assets.files.claims import Claims, Places
from py13k_builder.assets.files.paths.sinks import Action
from py13k_builder.assets.files.paths.uses import Use
from py13k_builder.assets.readings import Reader, Reading
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.text import caseless

# These read files whose paths are not followed, or give them other names.
UNFOLLOWED = named("", "make_archive symlink symlink_to hardlink_to SimpleHTTPRequestHandler sax XMLPullParser")
ARCHIVERS = {"zipfile": "write", "tarfile": "add"}
ANYTHING = Reading(Reader.BYTES)


def readings_of(names: Collection[str], claims: Claims, index: Index) -> dict[str, frozenset[Reading]]:
    by_pattern: dict[str, set[Reading]] = defaultdict(set)
    of_named: set[Reading] = set()
    sees_sizes = "st_size" in index.words  # as in `entry.stat().st_size`, after `scandir`
    for claim in claims.places.claims:
        readings = {ANYTHING} if sees_sizes and claim.use.action is Action.LIST else claim.use.readings
        is_tiled = claim.is_from_data and any(each.reader is Reader.PYTMX for each in readings)
        found = of_named if is_tiled else by_pattern[claim.pattern]
        origin = index.program.origin(claim.use.node)
        found |= {replace(each, is_sure=claim.is_anchored, origin=origin) for each in readings}
        found |= {Reading(Reader.IMAGE)} if is_tiled else set()

    everywhere = {ANYTHING} if has_unfollowed_readers(index) else set()
    result = {name: everywhere | (of_named if any(c.through for c in claims.on[name]) else set()) for name in names}
    for pattern, readings in by_pattern.items():
        for name in claims.matching(pattern) if readings else ():
            result.get(name, set()).update(readings)
    return {name: frozenset(readings) for name, readings in result.items()}


def has_unfollowed_readers(index: Index) -> bool:
    is_archived = any(library in index.libraries and word in index.words for library, word in ARCHIVERS.items())
    is_linked = any(path == "os.link" for _, path in index.library_reads)
    is_fetched = "urllib" in index.libraries and any(str(n.value).startswith("file:") for n in index.all(ast.Constant))
    return is_archived or is_linked or is_fetched or bool(index.first_use(UNFOLLOWED))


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
