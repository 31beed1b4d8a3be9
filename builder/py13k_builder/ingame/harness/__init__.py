"""What runs in the game's own process, in place of all that differs from one run to the next.

The game sees only the harness's chance, clocks, input and audio, while recording as much as while replaying.
The two differ in nothing but the feed that moves it, which is why a replay gives the very play that was recorded.
"""

from typing import Any

from py13k_builder.ingame.harness.callers import Callers
from py13k_builder.ingame.harness.chance import fix_chance
from py13k_builder.ingame.harness.order import fix_listings, fix_object_hashes


def install(settings: dict[str, Any]) -> None:
    callers = Callers(settings["folder"])
    fix_chance(settings["seed"], callers)
    fix_listings()
    fix_object_hashes(callers)

    # Imported late: pygame imports numpy, which seeds itself.
    from py13k_builder.ingame.harness.assembly import assemble

    assemble(settings, callers)
