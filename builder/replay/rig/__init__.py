"""What runs in the game's own process, in place of all that differs from one run to the next.

The game sees only the rig's chance, clocks, input and audio, while recording as much as while replaying. The two differ
in nothing but the feed that moves the rig, which is why a replay gives the very play that was recorded.

The launcher loads this package under a private name, since a game may have its own `builder`. So imports within it are
relative, and it imports nothing else of py13k.
"""

from typing import Any

from .callers import Callers
from .chance import fix_chance
from .order import fix_listings, fix_object_hashes


def install(settings: dict[str, Any]) -> None:
    callers = Callers(settings["folder"])
    fix_chance(settings["seed"], callers)
    fix_listings()
    fix_object_hashes(callers)

    # Imported late: pygame imports numpy, which seeds itself.
    from .assembly import assemble

    assemble(settings, callers)
