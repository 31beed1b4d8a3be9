"""Odyssey's rules, with no window and no server."""

import random
from collections import deque
from itertools import pairwise, product

import pytest

from odyssey import rules
from odyssey.rules import CITY, GOALS, GOODS, SHORE, THE_END, Hero, World
from scripts.odyssey_player import play

STEPS = 1, -1, 1j, -1j


@pytest.fixture(scope="module")
def world():
    return World(rules.SHARED_REGIONS)


@pytest.fixture
def hero(world):
    random.seed(1)
    world.clock = 0
    return Hero(0, "Nobody", rules.HOPLITE)


def walk(world, hero, goal):
    """Nobody on the road gets in the way."""
    assert world.travel(hero, goal) == ""
    while hero.route:
        hero.foe = hero.stranger = 0
        world.walk(hero)


def do(world, hero, start):
    (deed,) = [deed for words, deed in world.choices(hero).items() if words.startswith(start)]
    deed()


def test_the_spiral_visits_each_region_once_and_each_step_continues_from_the_last(world):
    world.numbered(81 * 81 - 1)
    places = [region.place for region in world.regions[: 81 * 81]]
    assert set(places) == {complex(x, y) for x, y in product(range(-40, 41), repeat=2)}
    assert (places[0], {after - before for before, after in pairwise(places)}) == (0, set(STEPS))
    assert [world.at(place).number for place in places] == list(range(81 * 81))


def test_a_world_stops_growing_at_its_limit():
    small = World(25)
    assert (small.at(2 + 2j).number, small.at(3 + 0j), len(small.regions)) == (24, None, 25)
    assert (small.route(0j, 2 + 0j) != [], small.route(0j, 3 + 0j), len(small.regions)) == (True, [], 25)


def test_the_noise_is_smooth_and_fills_its_range():
    heights = [rules.simplex(complex(step / 100, step / 271)) for step in range(-3000, 3000)]
    assert max(abs(after - before) for before, after in pairwise(heights)) < 0.07
    assert -1.01 < min(heights) < -0.7 < 0.7 < max(heights) < 1.01


def test_the_land_has_every_biome_with_cities_on_dry_lowland(world):
    world.at(40 + 40j)
    assert {region.biome for region in world.regions} == set(range(7))
    assert {region.biome for region in world.regions if region.site == CITY} == {SHORE, rules.MEADOW}
    assert (world.regions[0].site, world.regions[0].title()) == (CITY, "Ithaka")
    assert all(world.at(goal).biome >= SHORE and not world.at(goal).site for goal in GOALS)


def shortest(world, start, goal):
    """By breadth-first search of the same box."""
    xs, ys = sorted([start.real, goal.real]), sorted([start.imag, goal.imag])
    margin, steps, queue = rules.ROUTE_MARGIN, {start: 0}, deque([start])
    while queue:
        place = queue.popleft()
        for step in (place + each for each in STEPS):
            is_inside = xs[0] - margin <= step.real <= xs[1] + margin and ys[0] - margin <= step.imag <= ys[1] + margin
            if is_inside and step not in steps and world.at(step).biome >= SHORE:
                steps[step] = steps[place] + 1
                queue.append(step)
    return steps.get(goal, 0)


def test_routes_are_shortest_and_dry(world):
    chance, detours, refusals = random.Random(1), 0, 0
    land = [region.place for region in map(world.numbered, range(61 * 61)) if region.biome in (SHORE, rules.MEADOW)]
    for start in chance.sample(land, 150):
        way = chance.choice([place for place in land if abs(place - start) < 20]) - start
        route = [world.regions[number] for number in world.route(start, start + way)]
        assert len(route) == shortest(world, start, start + way)
        assert all(region.biome >= SHORE for region in route)
        places = [start, *(region.place for region in route)]
        assert all(after - before in STEPS for before, after in pairwise(places))
        assert not route or places[-1] == start + way
        detours += len(route) > abs(way.real) + abs(way.imag)
        refusals += not route
    assert min(detours, refusals) > 10


@pytest.mark.parametrize(
    ("reach", "steps"), [(rules.ROUTE_MARGIN - 1, 2 + 2 * rules.ROUTE_MARGIN), (rules.ROUTE_MARGIN, 0)]
)
def test_a_route_goes_round_water_as_far_as_the_margin(reach, steps):
    flat = World(10**4)
    flat.at(20 + 20j)
    for region in flat.regions:
        region.biome = rules.OCEAN if region.place.real == 1 and abs(region.place.imag) <= reach else SHORE
    assert len(flat.route(0j, 2 + 0j)) == steps


@pytest.mark.parametrize(("goal", "reason"), [(-3 + 0j, "no way"), (33 + 0j, "too far"), (1e6 + 0j, "too far")])
def test_a_refused_journey_says_why_and_keeps_the_one_under_way(world, hero, goal, reason):
    world.travel(hero, 3 + 0j)
    assert (reason in world.travel(hero, goal), len(hero.route)) == (True, 3)


def test_nobody_walks_away_from_an_encounter(world, hero):
    world.travel(hero, 3 + 0j)
    hero.meet(rules.WOLF, "")
    world.walk(hero)
    assert (hero.place, world.travel(hero, 1 + 0j)) == (0, "You must answer first.")
    do(world, hero, "Flee")
    world.walk(hero)
    assert (hero.place, hero.gold) == (1, 32)


def test_a_good_is_cheapest_where_it_is_made_and_cannot_be_sold_there(world, hero):
    world.at(40 + 40j)
    cities = [region for region in world.regions if region.site == CITY]
    for good in range(len(GOODS)):
        made, wanted = ({world.price(c, good) for c in cities if (c.export() == good) == is_made} for is_made in (1, 0))
        assert (max(made) < min(wanted), len(wanted) > 5) == (True, True)
    do(world, hero, "Buy")
    assert (hero.gold, hero.cargo) == (4, [6, 0, 0, 0])
    assert not any(words.startswith(("Buy", "Sell")) for words in world.choices(hero))
    walk(world, hero, 3 + 0j)
    do(world, hero, "Sell 6 wool at 10")
    assert (hero.gold, hero.cargo) == (64, [0, 0, 0, 0])


def test_a_rumour_is_true_and_its_errand_pays_once(world, hero):
    while not hero.errand:
        do(world, hero, "Ask")
    city = world.regions[hero.errand]
    assert hero.log[-2][1] == f"They say that wool goes for {world.price(city, 0)} in {city.title()}."
    assert city.number in hero.trail
    for pay in rules.ERRAND_PAY, 0:
        gold, hero.route = hero.gold, [city.number]
        world.walk(hero)
        assert (hero.gold - gold, hero.errand) == (pay, 0)


def test_a_city_does_not_repeat_the_advice_that_is_in_the_log(world, hero):
    told = 0
    for _ in range(20):
        do(world, hero, "Ask")
        lines = [words for _, words in hero.log]
        assert lines.count(rules.ADVICE[0]) <= 1
        told += lines[-1] == rules.ADVICE[0]
    assert told


def test_a_parry_stops_a_great_blow_and_brings_back_the_skill(world, hero):
    hero.meet(rules.SIREN, "")
    do(world, hero, "Charge")
    assert "Charge" not in world.choices(hero)
    hero.threat, hero.wounds = 1, 0
    do(world, hero, "Parry")
    assert (hero.wounds, "Charge" in world.choices(hero)) == (0, True)
    do(world, hero, "Parry")
    assert hero.wounds > 0


@pytest.mark.parametrize("chapter", range(3))
def test_each_great_foe_is_weak_to_one_good(world, hero, chapter):
    hero.chapter, hero.cargo = chapter, [rules.PACK] * 4
    hero.meet(rules.SIREN + chapter, "")
    do(world, hero, f"Try the {GOODS[chapter]}")
    assert hero.foe_wounds > rules.STRENGTHS[rules.SIREN + chapter] * rules.FOE_HEALTH / 2
    assert (hero.cargo[chapter], GOODS[chapter] in rules.ADVICE[chapter]) == (0, True)


def test_a_fallen_hero_wakes_in_the_last_city_with_half_the_gold(world, hero):
    walk(world, hero, 4 + 0j)
    hero.meet(rules.SIREN, "")
    hero.gold, hero.wounds = 41, hero.vigour() - 1
    do(world, hero, "Parry")
    assert (world.regions[hero.place].place, hero.gold, hero.wounds, hero.foe) == (3, 20, 0, 0)


def test_no_stranger_fells_a_hero(world, hero):
    for stranger, answer in product(range(1, len(rules.STRANGERS)), (0, 1)):
        hero.stranger, hero.wounds = stranger, hero.vigour() - 1
        [*world.choices(hero).values()][answer]()
        assert (hero.stranger, 0 <= hero.wounds < hero.vigour()) == (0, True)


@pytest.mark.parametrize("calling", range(len(rules.CALLINGS)))
def test_a_scripted_player_reaches_the_ending(world, hero, calling):
    game = play(world, calling)
    assert (game.hero.chapter, world.regions[game.hero.place].place) == (THE_END, GOALS[-1])
    assert (game.defeats < 5, "breaks into leaf" in game.hero.log[-1][1]) == (True, True)


def test_a_player_who_only_strikes_falls_again_and_again(world, hero):
    assert play(world, rules.HOPLITE, is_rash=True, ticks=600).defeats > 5
