"""A scripted player of Odyssey, who trades, runs errands and fights until strong enough for the next great foe.

python -m scripts.odyssey_player    how long each calling takes, and how often it falls
"""

import random
import statistics
from dataclasses import dataclass

import scripts.odyssey_project  # noqa: F401
from odyssey import rules
from odyssey.rules import CITY, GOALS, GOODS, THE_END, Hero, Region, World

READY_AT = 3, 5, 8, 0  # the level for each chapter
STRIDE = 7  # regions for one click, which keeps it on the screen
LONGEST_GAME = 20_000  # ticks


class Player:
    """With `is_rash`, one who makes straight for each foe and only ever strikes."""

    def __init__(self, world: World, is_rash: bool = False) -> None:
        self.world = world
        self.is_rash = is_rash
        self.done: set[str] = set()  # in this city
        self.whim = random.Random(1)  # the game's own chance is left to the game
        self.plan: list[int] = []

    def move(self, hero: Hero) -> str | complex | None:
        """The words of a choice, a place to click, or nothing while the hero walks."""
        choices = [*self.world.choices(hero)]
        if hero.foe:
            return "Strike" if self.is_rash else "Parry" if hero.threat else self.blow(choices)
        if hero.stranger:
            return choices[-1]
        if hero.route:
            return None
        here = self.world.numbered(hero.place)
        for words in choices:
            if words.split()[0] not in self.done and self.wants(hero, words):
                self.done.add(words.split()[0] if words.startswith(("Ask", "Buy")) else "")
                return words
        self.done.clear()
        if here.number not in self.plan[:-1] or here.site == CITY:
            goal = self.destination(hero, here)
            route = self.world.route(here.place, goal) or self.world.route(here.place, self.city_towards(goal, here))
            self.plan = [here.number, *route]
        return self.world.regions[self.plan[self.plan.index(here.number) :][: STRIDE + 1][-1]].place

    def blow(self, choices: list[str]) -> str:
        return choices[-1] if len(choices) > 3 else "Strike"

    def wants(self, hero: Hero, words: str) -> bool:
        verb = words.split()[0]
        if self.is_rash:
            return verb == "Plant"
        if verb in ("Rest", "Drink"):
            return hero.wounds > 5
        if verb == "Sell":
            return GOODS[hero.chapter] not in words or not self.is_ready(hero)
        return verb != "Ask" or not hero.errand

    def is_ready(self, hero: Hero) -> bool:
        return self.is_rash or hero.level >= READY_AT[hero.chapter]

    def destination(self, hero: Hero, here: Region) -> complex:
        goal = GOALS[hero.chapter]
        if self.is_ready(hero) and goal != here.place:
            return goal
        if hero.errand:
            return self.world.numbered(hero.errand).place
        return self.city_towards(goal, here)

    def city_towards(self, goal: complex, here: Region) -> complex:
        near = [
            each.place for each in self.world.regions if each.site == CITY and 0 < abs(each.place - here.place) < 30
        ]
        near.sort(key=lambda place: abs(place - goal) + abs(place - here.place) / 2 + self.whim.uniform(0, 15))
        return next(place for place in near if self.world.route(here.place, place))


@dataclass
class Game:
    hero: Hero
    ticks: int = 0
    moves: int = 0
    defeats: int = 0


def play(world: World, calling: int, is_rash: bool = False, ticks: int = LONGEST_GAME) -> Game:
    game, player = Game(Hero(0, "Nobody", calling)), Player(world, is_rash)
    hero = game.hero
    while hero.chapter < THE_END and game.ticks < ticks:
        move = player.move(hero)
        if isinstance(move, str):
            was_fighting = hero.foe
            world.choices(hero)[move]()
            game.defeats += bool(was_fighting) and hero.log[-1][1].startswith("You wake")
        elif move is not None:
            assert not world.travel(hero, move)
        else:
            world.clock += 1
            game.ticks += 1
            world.walk(hero)
        game.moves += move is not None
    return game


def main() -> None:
    world = World(rules.SHARED_REGIONS)
    random.seed(1)
    for is_rash in False, True:
        for calling, title in enumerate(rules.CALLINGS):
            games = [play(world, calling, is_rash) for _ in range(10)]
            rows = [(each.ticks, each.moves, each.defeats, each.hero.level, each.hero.spear) for each in games]
            medians = map(statistics.median, zip(*rows, strict=True))
            print("Rash" if is_rash else "Careful", title, end=": ")
            print("{:.0f} ticks, {:.0f} moves, {:.0f} defeats, level {:.0f}, {:.0f} spears".format(*medians))


if __name__ == "__main__":
    main()
