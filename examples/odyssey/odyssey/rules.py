"""The rules, which the game and its server both run: the land, routes over it, and what befalls a hero.

A place is a complex number, with east as 1 and south as 1j. A region also has a number, which is its turn in the
spiral, and that is how a hero remembers it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from random import randint, shuffle

TICK_MILLISECONDS = 300  # a hero walks one region in a tick
DAY = 240  # ticks, from mid-morning
NIGHT = range(150, 210)

# The land.

SEED = 152
EAST, SOUTH = 1, 1j
OCEAN, SHALLOWS, SHORE, MEADOW, FOREST, HILLS, MOUNTAINS = range(7)
BIOME_HEIGHTS = -0.55, -0.3, -0.17, 0.2, 0.52, 0.8  # where each gives way to the next
GREAT_SEA = -15  # the land sinks towards this place
WILDS, CITY, RUIN = range(3)
CITY_SPACING = 3
NAME_STARTS = "Ith Arg Pyl Del Kor Myk Nax Theb Lar Meg Eph Tir Od Sam Kyr Hal"
EPITHETS = "of the seven gates", "the well walled", "the windy", "of many doves", "the holy", "the old", "the proud"
NAME_ENDS = "aka os ene issa ara inth ion ea yra antis aris"

LONGEST_JOURNEY = 32  # as the crow flies
ROUTE_MARGIN = 8  # how far beyond the box of its two ends a route may go
SHARED_REGIONS = 501 * 501  # a shared world stops growing here

# Trade.

GOODS = "wool", "wine", "oil", "bronze"  # each of the first three is the weakness of its chapter's foe
WINE = 1
CUP = 10  # the wounds that it heals
PACK = 8  # of each good
INN_PRICE = 5
SPEAR_PRICE = 90  # for the first, and as much more for each one after
NEARBY = 14
ERRAND_PAY = 30

# Heroes and foes.

HOPLITE, HUNTER, ORACLE = range(3)
CALLINGS = "Hoplite", "Hunter", "Oracle"
SKILLS = "Charge", "Volley", "Hymn"
SKILL_BLOWS = 2, 3, 1
SKILL_HEALING = 1, 0, 3  # for each level
PARTY = 4
LONGEST_NAME = 12
LOG_LINES = 6
LONGEST_TRAIL = 2000

FOES = "", "The wolf", "The boar", "The bandit", "The shade", "The Siren", "The Cyclops", "Poseidon"
STRENGTHS = 0, 2, 3, 5, 8, 10, 17, 28
AMBUSHES = (
    "",
    "Yellow eyes. A wolf has been following you.",
    "A boar bursts from the thicket.",
    '"Your gold," says a bandit. "Keep the plank."',
    "The shade of a drowned shipmate asks why you lived.",
)
WOLF, SHADE, SIREN = 1, 4, 5
FOE_HEALTH = 6  # for each point of strength
DANGER_DISTANCE = 15  # each time this far from the origin, a worse foe walks the roads

# What each stranger says, and for each answer the gold, experience and wounds that it brings, and what happens.
STRANGERS: tuple[tuple[str, dict[str, tuple[int, int, int, str]]], ...] = (
    ("", {}),
    (
        "A blind poet asks for your story.",
        {
            "Tell the truth": (0, 4, 0, "He is silent a long time. You feel lighter."),
            "Add monsters": (20, 0, 0, '"That will sell," he says.'),
        },
    ),
    (
        "A smiling man holds out a lotus.",
        {
            "Eat it": (0, 0, -99, "Your wounds close. It takes a day to remember your name."),
            "Walk on": (0, 3, 0, "You keep your pain. It is yours."),
        },
    ),
    (
        'The Sphinx yawns. "What has a blade, and cuts only water?"',
        {
            "A sword": (0, 1, 6, "She stares at the oar, and cuffs you."),
            "An oar": (15, 2, 0, '"Too easy," she sighs.'),
        },
    ),
    (
        "Circe offers you a cup.",
        {
            "Drink": (30, 0, 9, "You spend the night as a pig, and dig up a purse."),
            "After you": (0, 4, 0, "She laughs, and teaches you a thing or two."),
        },
    ),
)

# The tone of a line in the log, which gives it a colour and a sound.
PLAIN, COINS, BLOW, DANGER, GLORY = range(5)

SIGHTS = (  # two for each biome, from the shore upwards
    "Gulls jeer at you.",
    "The water is listening.",
    "Thyme, bees, and the weight of the oar.",
    "A shepherd asks how the fishing is.",
    "The pines sigh like surf.",
    "Good timber. You count the ships in it.",
    "A goat watches you climb.",
    "The hills roll like a slow swell.",
    "Snow. It tastes of no salt at all.",
    "You look back, and the sea is a thread.",
)
HOURS = {NIGHT.start: "Night falls. You steer by the stars, from habit.", NIGHT.stop: "Dawn, with her rosy fingers."}

# The story. Each chapter has a place to reach, and words for how it opens. All but the last have a foe.
GOALS = 19 + 6j, 42 - 15j, 78 + 5j, 82 + 20j
LAST_CHAPTER, THE_END = 3, 4
OPENINGS = (
    "You are home from Troy, but the sea will not let you sleep. The seer says: "
    '"Carry this oar inland, until you meet one who cannot name it."',
    "The song ends, and you miss it. In the north, the shepherds speak of a giant.",
    "The giant falls, calling on his father. In the east, the wells turn to salt.",
    '"Go on, then," sighs the god, and is only a lake. You smell barley on the wind.',
    "You plant the oar, and it breaks into leaf. For the first time in your life you cannot hear the sea.",
)
ADVICE = (
    '"Those who got past the Siren had wool in their ears."',
    '"The giant has one eye, and no head for wine."',
    '"My father poured oil on angry water."',
    '"Fine oar," they laugh. "Where is your ship?"',
    '"They say that a tree grows in the east, and smells of salt."',
)
TRICKS = (
    "You stop your ears. She is only a fish with a kind face.",
    "He drinks it all, and promises to eat you last.",
    "The oil spreads, and the waves lie down.",
)
GREETINGS = (
    '"Lay down that oar, sailor," sings the Siren, in your mother\'s voice.',
    '"An oar!" roars the Cyclops. "I know your smell, Nobody."',
    'The lake stands up. "Did you think the sea had an end?"',
    'A girl looks up from the barley. "Stranger, why do you carry a winnowing fan?"',
)


def luck(place: complex) -> int:
    """A number that looks random, but is always the same for one place."""
    return pow(int(place.real * 7919 + place.imag * 104729) + SEED, 5, 1000003)


def simplex(point: complex) -> float:
    """Simplex noise, from about -1 to 1. Each corner of a triangular grid has a slope, which fades with distance."""
    skewed = point + (point.real + point.imag) * 0.366 * (EAST + SOUTH)
    cell = skewed.real // 1 + skewed.imag // 1 * SOUTH
    total = 0.0
    for corner in cell, cell + EAST, cell + SOUTH, cell + EAST + SOUTH:
        away = point - corner + (corner.real + corner.imag) * 0.2113 * (EAST + SOUTH)
        total += max(0.5 - abs(away) ** 2, 0) ** 4 * (away * 1j ** (luck(corner) % 97 / 24)).real
    return total * 99


def spiral_step(place: complex) -> complex:
    """The place after this one, in a square spiral that leaves the origin eastwards."""
    x, y = place.real, place.imag
    if -x < y < x:
        return place - SOUTH
    if y <= x <= -y and x != y:
        return place - EAST
    return place + (SOUTH if x <= y < -x else EAST)


class Region:
    def __init__(self, number: int, place: complex) -> None:
        self.number = number
        self.place = place
        self.luck = luck(place)
        height = simplex(place / 26 + 9) * 0.7 + simplex(place / 8 + 9) * 0.35 + 0.1
        height -= max(0.8 - abs(place - GREAT_SEA) / 50, 0)
        self.biome = sum(height > each for each in BIOME_HEIGHTS)
        self.site = WILDS
        # The height's finer digits settle a quarter of the lowland on a grid, and leave ruins above it.
        if place.real % CITY_SPACING == place.imag % CITY_SPACING == height * 9999 // 1 % 4 == 0:
            self.site = (WILDS, WILDS, CITY, CITY, RUIN, RUIN, WILDS)[self.biome]

    def title(self) -> str:
        return NAME_STARTS.split()[self.number % 16] + NAME_ENDS.split()[self.number // 16 % 11]

    def export(self) -> int:
        """The one good that a city sells. It buys the others."""
        return self.luck % len(GOODS)


@dataclass
class Hero:
    id: int
    name: str
    calling: int
    place: int = 0
    home: int = 0  # the last city
    gold: int = 40
    level: int = 1
    experience: int = 0
    wounds: int = 0
    spear: int = 0
    errand: int = 0  # the city that a letter is for, if any
    chapter: int = 0
    foe: int = 0
    foe_wounds: int = 0
    stranger: int = 0
    threat: int = 0  # 1 while the foe winds up a great blow
    spent: int = 0  # 1 from using the skill until the next parry
    cargo: Sequence[int] = (0, 0, 0, 0)
    route: Sequence[int] = ()
    trail: Sequence[int] = (0,)  # where the hero has been, or has heard of
    log: Sequence[tuple[int, str]] = ((GLORY, OPENINGS[0]),)

    def vigour(self) -> int:
        """The wounds that fell the hero."""
        return 14 + self.level * (8 if self.calling == HOPLITE else 6)

    def next_level(self) -> int:
        return self.level * 7

    def tell(self, words: str, tone: int = PLAIN) -> None:
        if self.chapter == THE_END:
            words = words.replace("the oar", "your staff")
        self.log = [*self.log, (tone, words)][-LOG_LINES:]

    def remembers(self, words: str) -> bool:
        return any(words in line for line in self.log)

    def learn(self, region: Region) -> None:
        if region.number not in self.trail:
            self.trail = [*self.trail, region.number][-LONGEST_TRAIL:]

    def earn(self, gold: int, experience: int, words: str) -> None:
        self.gold += gold
        self.experience += experience
        self.tell(f"{words} You gain {gold:d} gold." if gold else words, COINS)
        while self.experience >= self.next_level():
            self.experience -= self.next_level()
            self.level += 1
            self.wounds = 0
            self.tell(f"You rise to level {self.level:d}!", GLORY)

    def load(self, good: int, amount: int) -> None:
        self.cargo = [held + amount * (each == good) for each, held in enumerate(self.cargo)]

    def heal(self, wounds: int) -> None:
        self.wounds = max(self.wounds - wounds, 0)

    def drink(self) -> None:
        self.load(WINE, -1)
        self.heal(CUP)
        self.tell("You pour a little for the dead, and drink the rest.")

    def answer(self, gold: int, experience: int, wounds: int, words: str) -> None:
        self.stranger = 0
        self.heal(-min(wounds, self.vigour() - self.wounds - 1))
        self.earn(gold, experience, words)

    def trade(self, good: int, amount: int, price: int) -> None:
        """Buys that amount, or sells if it is negative."""
        self.gold -= amount * price
        self.load(good, amount)
        self.tell(f"You shake hands on {abs(amount * price):d} gold.", COINS)

    def rest(self) -> None:
        self.gold = max(self.gold - INN_PRICE, 0)
        self.wounds = 0
        self.tell("You sleep, and dream of waves." if self.chapter < THE_END else "You sleep.")

    def spear_price(self) -> int:
        return SPEAR_PRICE * (self.spear + 1)

    def forge(self) -> None:
        self.gold -= self.spear_price()
        self.spear += 1
        self.tell("The smith gives your spear a keener point.", GLORY)

    def meet(self, foe: int, words: str) -> None:
        self.foe = foe
        self.foe_wounds = self.threat = self.spent = 0
        self.tell(words, DANGER)

    def turn_page(self) -> None:
        self.tell(OPENINGS[self.chapter + 1], GLORY)
        self.chapter += 1

    def strike(self, blows: int) -> None:
        harm = blows * (self.level + self.spear * 2 + randint(1, 4))
        self.foe_wounds += harm
        foe, strength = FOES[self.foe], STRENGTHS[self.foe]
        if self.foe_wounds >= strength * FOE_HEALTH:
            self.earn(strength * 3, strength, f"{foe} is beaten.")
            if self.foe == SIREN + self.chapter:
                self.turn_page()
            self.foe = 0
        elif not self.threat and not randint(0, 2):
            self.threat = 1
            self.tell(f"You hit for {harm:d}. {foe} rears up for a great blow!", DANGER)
        else:
            self.suffer(randint(strength // 2, strength) * (3 if self.threat else 1), f"You hit for {harm:d}.")

    def use_skill(self) -> None:
        self.spent = 1
        self.heal(SKILL_HEALING[self.calling] * self.level)
        self.strike(SKILL_BLOWS[self.calling])

    def trick(self) -> None:
        """It takes all of the good, and the more there is the better it works."""
        amount = self.cargo[self.chapter]
        self.load(self.chapter, -amount)
        self.foe_wounds += amount * STRENGTHS[self.foe] * FOE_HEALTH // (PACK * 2)
        self.threat = 0
        self.tell(TRICKS[self.chapter], GLORY)
        self.strike(1)

    def parry(self) -> None:
        if self.threat:
            self.threat = self.spent = 0
            self.tell("You catch it on the oar, and see an opening.", COINS)
        else:
            self.suffer(STRENGTHS[self.foe] // 2, "Too soon.")

    def suffer(self, harm: int, words: str) -> None:
        self.threat = 0
        self.wounds += harm
        self.tell(f"{words} {FOES[self.foe]} hits for {harm:d}.", BLOW)
        if self.wounds >= self.vigour():
            self.place, self.route = self.home, ()
            self.foe = self.wounds = 0
            self.gold //= 2
            self.tell("You wake at the inn, with half your gold and all of the oar.", DANGER)

    def flee(self) -> None:
        self.foe = 0
        self.gold -= self.gold // 5
        self.tell("You run, spilling coins.")


class World:
    """It starts as the origin alone, and makes regions as they are needed, up to `limit`."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.clock = 0
        self.regions: list[Region] = []
        self.places: dict[complex, Region] = {}
        self.frontier = 0j
        self.numbered(0)

    def numbered(self, number: int) -> Region:
        while len(self.regions) <= number:
            self.places[self.frontier] = region = Region(len(self.regions), self.frontier)
            self.regions.append(region)
            self.frontier = spiral_step(self.frontier)
        return self.regions[number]

    def at(self, place: complex) -> Region | None:
        """None beyond the limit."""
        while place not in self.places and len(self.regions) < self.limit:
            self.numbered(len(self.regions))
        return self.places.get(place)

    def route(self, start: complex, goal: complex) -> list[int]:
        """The regions of a shortest dry walk, by A*, without the first. It is empty if there is none."""
        middle, box = (start + goal) / 2, (goal - start) / 2
        walks: dict[complex, list[int]] = {start: []}
        queue = [(0.0, 0.0, 0, start)]
        while queue:
            place = heappop(queue)[-1]
            if place == goal:
                return walks[place]
            for step in place + EAST, place - EAST, place + SOUTH, place - SOUTH:
                off, left = step - middle, goal - step
                if (
                    max(abs(off.real) - abs(box.real), abs(off.imag) - abs(box.imag)) <= ROUTE_MARGIN
                    and (step not in walks or len(walks[step]) > len(walks[place]) + 1)
                    and (region := self.at(step))
                    and region.biome >= SHORE
                ):
                    walks[step] = [*walks[place], region.number]
                    # Of equal walks, the one that is nearer as the crow flies goes first, which looks straighter.
                    estimate = len(walks[step]) + abs(left.real) + abs(left.imag)
                    heappush(queue, (estimate, abs(left), region.number, step))
        return []

    def travel(self, hero: Hero, goal: complex) -> str:
        """Sets the hero on the road, or gives the reason not to."""
        start = self.numbered(hero.place).place
        if hero.foe or hero.stranger:
            return "You must answer first."
        if abs(goal - start) > LONGEST_JOURNEY:
            return "That is too far for one journey."
        route = self.route(start, goal)
        if not route and goal != start:
            return "There is no way there on foot."
        hero.route = route
        return ""

    def walk(self, hero: Hero) -> None:
        """What a tick does to a hero."""
        if hero.foe or hero.stranger or not hero.route:
            return
        before = self.numbered(hero.place)
        hero.place, *hero.route = hero.route
        region = self.numbered(hero.place)
        is_night = self.clock % DAY in NIGHT
        if region.site == CITY:
            hero.home = hero.place
            hero.tell(f"You come to {region.title()}, {EPITHETS[region.luck % 7]}, rich in {GOODS[region.export()]}.")
            if hero.errand == hero.place > 0:
                hero.errand = 0
                hero.earn(ERRAND_PAY, 3, "They weep over the letter.")
        elif region.site == RUIN and hero.place not in hero.trail:
            hero.earn(randint(10, 40), 2, "A forgotten god has no use for these offerings.")
        elif hero.chapter < THE_END and region.place == GOALS[hero.chapter]:
            if hero.chapter < LAST_CHAPTER:
                hero.meet(SIREN + hero.chapter, GREETINGS[hero.chapter])
            else:
                hero.route = ()
                hero.tell(GREETINGS[hero.chapter], GLORY)
        elif randint(0, 99) < region.biome * (2 if is_night else 1):
            foe = min(WOLF + randint(0, int(abs(region.place) / DANGER_DISTANCE) + is_night), SHADE)
            hero.meet(foe, AMBUSHES[foe])
        elif hero.place not in hero.trail and not randint(0, 39):
            hero.stranger = randint(1, len(STRANGERS) - 1)
            hero.tell(STRANGERS[hero.stranger][0], GLORY)
        elif self.clock % DAY in HOURS:
            hero.tell(HOURS[self.clock % DAY])
        elif region.biome != before.biome and not randint(0, 2):
            sight = SIGHTS[(region.biome - SHORE) * 2 + randint(0, 1)]
            if not hero.remembers(sight):
                hero.tell(sight)
        hero.learn(region)

    def price(self, city: Region, good: int) -> int:
        """Each city has its own, which drifts from day to day. What it makes is cheap."""
        scarcity = 0 if good == city.export() else 3 + (city.luck >> good + 2) % 8
        return 5 + good * 2 + scarcity + luck(city.place + good + self.clock // DAY) % 3

    def gossip(self, hero: Hero) -> None:
        """Advice, or a rumour that puts a city on the map. With that comes a letter for it, if the hero has none."""
        here = self.numbered(hero.place)
        around = range(-NEARBY, NEARBY)
        regions = [self.at(here.place + x + y * SOUTH) for x in around for y in around]
        shuffle(regions)
        cities = [each for each in regions if each and each.site == CITY and each.number]  # an errand of 0 is none
        city = next((each for each in cities if self.route(here.place, each.place)), None)
        if not city or (not randint(0, 1) and not hero.remembers(ADVICE[hero.chapter])):
            hero.tell(ADVICE[hero.chapter], GLORY)
            return
        hero.learn(city)
        good = here.export()
        hero.tell(f"They say that {GOODS[good]} goes for {self.price(city, good):d} in {city.title()}.")
        if not hero.errand:
            hero.errand = city.number
            hero.tell("A widow asks you to take a letter there.", COINS)

    def choices(self, hero: Hero) -> dict[str, Callable[[], None]]:
        """All that the hero can do here and now, but for travelling. Each is known by its words, price included."""
        here = self.regions[hero.place]
        choices: dict[str, Callable[[], None]] = {}
        if hero.foe:
            choices = {"Strike": lambda: hero.strike(1), "Parry": hero.parry, "Flee": hero.flee}
            if not hero.spent:
                choices[SKILLS[hero.calling]] = hero.use_skill
            if hero.foe == SIREN + hero.chapter and hero.cargo[hero.chapter]:
                choices["Try the " + GOODS[hero.chapter]] = hero.trick
        elif hero.stranger:
            choices = {words: partial(hero.answer, *outcome) for words, outcome in STRANGERS[hero.stranger][1].items()}
        elif hero.chapter == LAST_CHAPTER and here.place == GOALS[LAST_CHAPTER]:
            choices["Plant the oar"] = hero.turn_page
        elif here.site == CITY:
            choices = {"Ask for news": lambda: self.gossip(hero), f"Rest for {INN_PRICE:d}": hero.rest}
            for good, held in enumerate(hero.cargo):
                price = self.price(here, good)
                amount = min(PACK - held, hero.gold // price) if good == here.export() else -held
                if amount:
                    words = f"{'Buy' if amount > 0 else 'Sell'} {abs(amount):d} {GOODS[good]} at {price:d}"
                    choices[words] = partial(hero.trade, good, amount, price)
            if hero.gold >= hero.spear_price():
                choices[f"New spear for {hero.spear_price():d}"] = hero.forge
        elif hero.wounds and hero.cargo[WINE]:
            choices["Drink wine"] = hero.drink
        return choices
