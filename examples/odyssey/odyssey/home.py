"""The game offline. The rules run here, and a file keeps the heroes."""

import os
import sys
from dataclasses import asdict

from py13k.save import Save

from .realm import Realm
from .rules import Hero

SAVE, SAVE_VERSION = "odyssey.json", 1
SAVE_TICKS = 16
MOST_REGIONS = 10**7  # a walk of 1,500 regions from the origin, by when they fill 3 GB
WITHOUT_WAITING = 2  # to `lockf` and `locking` alike


class HomeRealm(Realm):
    def __init__(self) -> None:
        super().__init__(MOST_REGIONS)
        self.save = Save(SAVE, SAVE_VERSION)
        try:
            # Or two copies would save over each other. The system releases it, however the process ends.
            self.lock = lock = open("odyssey.lock", "a")  # noqa: SIM115
        except OSError as error:
            sys.exit(f"Cannot save: {error}")
        try:
            if sys.platform != "win32":
                os.lockf(lock.fileno(), WITHOUT_WAITING, 0)
            else:
                import msvcrt

                msvcrt.locking(lock.fileno(), WITHOUT_WAITING, 1)
        except OSError:
            sys.exit("Odyssey is already running")
        try:
            self.adopt(self.save.load({"clock": 0, "characters": [], "others": []}))
        except Exception:
            self.save.problem = "damaged"
        if self.save.problem:
            sys.exit(f"{os.path.abspath(SAVE)} is {self.save.problem}")

    def store(self) -> None:
        state = {"clock": self.world.clock, "characters": [asdict(hero) for hero in self.heroes], "others": []}
        self.notice = "" if self.save.store(state) else "Cannot save"

    def tick(self) -> None:
        self.world.clock += 1
        for hero in self.heroes:
            self.world.walk(hero)
        if not self.world.clock % SAVE_TICKS:
            self.store()

    def create(self, name: str, calling: int) -> None:
        self.heroes.append(Hero(len(self.heroes), name, calling))

    def travel(self, hero: Hero, goal: complex) -> None:
        if refusal := self.world.travel(hero, goal):
            hero.tell(refusal)

    def choose(self, hero: Hero, words: str) -> None:
        self.world.choices(hero)[words]()
