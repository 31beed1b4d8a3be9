"""Make every source of chance follow from one seed."""

import os
import random
import sys
from typing import Any

from py13k_builder.ingame.harness.callers import Callers, package_of

GO_BETWEENS = ("random", "secrets", "uuid")
BUILDER = __name__.partition(".")[0]
SEED_BYTES = 16


def fix_chance(seed: int, callers: Callers) -> None:
    """`secrets`, `uuid4`, `SystemRandom` and numpy's unseeded generators all draw on `urandom`."""
    streams: dict[str, random.Random] = {}
    set_seed = random.Random.seed

    def urandom(size: int, /) -> bytes:
        # Each standard module has a stream of its own, so that a zip's use of tempfile leaves the game's alone.
        # So has py13k, which loads the source's assets.
        frame = sys._getframe()
        while frame.f_back and (package_of(frame) in GO_BETWEENS or frame.f_globals is globals()):
            frame = frame.f_back
        user = package_of(frame) if callers.is_standard_library(frame) or package_of(frame) == BUILDER else "game"
        if user not in streams:
            streams[user] = random.Random(f"{seed} {user}")
        return streams[user].randbytes(size)

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        set_seed(self, urandom(SEED_BYTES) if a is None else a, version)

    random.Random.seed = seed_generator  # type: ignore[method-assign]
    vars(os).update(urandom=urandom)
    vars(random).update(_urandom=urandom, seed=vars(random)["_inst"].seed)
    random.seed(seed)
