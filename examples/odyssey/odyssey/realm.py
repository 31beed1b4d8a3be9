"""What a game at home and a game on a server have in common: a world, the player's heroes, and other people's."""

from typing import Any

from .rules import CALLINGS, FOES, GLORY, GOODS, LONGEST_TRAIL, PACK, STRANGERS, THE_END, Hero, World

LARGEST_NUMBER = 10**9
LONGEST_TEXT = 300


def check(limit: int, *numbers: int) -> None:
    for number in numbers:
        if not 0 <= number | 0 < limit:  # only a whole number has bits
            raise ValueError


class Realm:
    def __init__(self, limit: int) -> None:
        self.world = World(limit)
        self.heroes: list[Hero] = []
        self.others: list[Hero] = []
        self.notice = ""  # what has gone wrong
        self.needs_password = False

    def adopt(self, state: Any) -> None:
        """Takes what a save or a server holds. If any of it makes no sense, it raises and takes nothing."""
        heroes = [Hero(**row) for row in state["characters"]]
        others = [Hero(**row) for row in state["others"]]
        check(LARGEST_NUMBER, state["clock"])
        for hero in heroes + others:
            check(LARGEST_NUMBER, hero.id, hero.gold, hero.level - 1, hero.experience)
            check(LARGEST_NUMBER, hero.wounds, hero.spear, hero.foe_wounds)
            check(PACK + 1, *hero.cargo)
            check(self.world.limit, hero.place, hero.home, hero.errand, *hero.route, *hero.trail)
            check(LONGEST_TRAIL + 1, len(hero.trail))
            check(len(CALLINGS), hero.calling, hero.threat)
            check(len(FOES), hero.foe)
            check(len(STRANGERS), hero.stranger)
            check(THE_END + 1, hero.chapter)
            check(1, len(hero.cargo) - len(GOODS), not hero.log)
            for tone, words in hero.log:
                check(GLORY + 1, tone)
                check(LONGEST_TEXT, len(hero.name.strip() + words))  # only a text can be stripped, or added to one
        self.world.clock, self.heroes, self.others = state["clock"], heroes, others
