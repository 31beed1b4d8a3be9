import pytest
from pygame import Vector3

from examples.broadside.game.events import STRUCK
from examples.broadside.game.foe import Foe
from examples.broadside.game.gunnery import Ball
from examples.broadside.game.kraken import GIRTH, LAIR, LASH_DAMAGE, kraken_gap
from examples.broadside.game.regions import LANE, square_of
from examples.broadside.game.route import find_route
from examples.broadside.game.space import NORTH, UP
from examples.broadside.game.voyage import Voyage
from examples.broadside.game.world import World


def world_at(offset, heading=0, peaceful=False):
    """Nothing else turns up in it."""
    world = World(Voyage(int(LAIR.x + offset.x), int(LAIR.z + offset.z), heading))
    world.peaceful, world.player.sail, world.muster = peaceful, 1, lambda: None
    return world


def nearest_gap(world, ship, seconds):
    gaps = []
    for _ in range(seconds * 25):
        world.step(0.04)
        gaps.append(kraken_gap(ship.pose.position))
    return min(gaps)


@pytest.mark.parametrize(("heading", "aside"), [(0, 0), (90, 10), (200, -30)])
def test_a_ship_that_rams_it_stops_at_its_arms_and_is_struck(heading, aside):
    world = world_at(Vector3(aside, 0, 80).rotate_y(heading), heading)
    assert -0.5 < nearest_gap(world, world.player, 7) < 1
    assert 0 < world.player.hull <= 100 - LASH_DAMAGE


def test_at_peace_it_is_as_solid_but_does_no_harm():
    world = world_at(Vector3(0, 0, 80), peaceful=True)
    assert nearest_gap(world, world.player, 7) > -0.5
    assert world.player.hull == 100


@pytest.mark.parametrize(("offset", "heading"), [((0, 0, 0), 0), ((0, 0, 20), 0), ((0, 0, 40), 0), ((-30, 0, 5), 90)])
def test_a_voyage_that_was_saved_among_its_arms_goes_on_from_outside_them(offset, heading):
    world = world_at(Vector3(offset), heading)
    world.player.sail = 0
    assert nearest_gap(world, world.player, 2) > 10 and world.player.hull == 100


def test_a_foe_does_not_hunt_through_it():
    world = world_at(Vector3(0, 0, 85))
    world.player.sail = 0
    world.bodies.append(foe := Foe(LAIR + NORTH * 85, -NORTH, 0))
    assert nearest_gap(world, foe, 20) > -0.5
    assert foe.distance_to(world.player.pose.position) < 85


def test_it_stops_a_ball():
    world = world_at(Vector3(0, 0, 80))
    ball = Ball(world, world.player, LAIR + Vector3(0, 3, 60), NORTH * 58 + UP * 15, 1)
    while ball.step(world, 0.02):
        pass
    assert world.events[-1][0] == STRUCK and 0 < ball.position.z - LAIR.z < GIRTH


@pytest.mark.parametrize("heading", [0, 45, 90])
def test_a_route_leads_round_it_and_out_of_its_reach(heading):
    way = NORTH.rotate_y(heading) * 100
    world = world_at(-way, heading)
    world.route = find_route(square_of(LAIR - way, LANE), square_of(LAIR + way, LANE))
    nearest_gap(world, world.player, 30)
    assert world.player.distance_to(LAIR + way) < LANE * 1.5 and world.player.hull == 100
