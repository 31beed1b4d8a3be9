import pygame
import pytest
from pygame import Vector3

from game.camera import Camera, chase_place
from game.controls import Controls, read_controls
from game.enemy import Enemy, angle_off
from game.fleet import KESTREL, RAIDER
from game.player import Player
from game.world import World
from tests.harness.ships import AHEAD, pose, ship


def flown(seconds, player=None, **controls):
    player = player or Player(pose())
    for _ in range(round(seconds * 60)):
        player.fly(Controls(**controls))
    return player


@pytest.mark.parametrize(("key", "thrust", "roll"), [("W", 1, 0), ("S", -1, 0), ("A", 0, -1), ("D", 0, 1)])
def test_keys_are_read_by_their_place(gl, key, thrust, roll):
    controls = read_controls({getattr(pygame, f"KSCAN_{key}")}, clicked=False)
    assert (controls.thrust, controls.roll, controls.firing) == (thrust, roll, False)


def test_w_goes_forward_and_s_goes_back():
    assert flown(1, thrust=1).position.z < -10
    assert flown(1, thrust=-1).position.z > 5


def test_speed_has_a_limit_and_the_ship_stops_by_itself():
    player = flown(20, thrust=1)
    assert player.velocity.length() == pytest.approx(KESTREL.speed)
    assert flown(0.2, player).velocity.length() > KESTREL.speed / 2
    assert flown(8, player).velocity.length() < 0.01


@pytest.mark.parametrize("roll", [-1, 1])
def test_a_and_d_roll_without_turning(roll):
    heading = flown(0.5, roll=roll).heading
    assert heading.up.x * roll > 0.5
    assert heading.forward == AHEAD


@pytest.mark.parametrize("cursor", [(1, 0), (-1, 0), (0, 1), (0, -1), (0.5, 0.5)])
def test_the_ship_turns_slowly_toward_the_cursor(cursor):
    forward = flown(0.5, cursor=cursor).heading.forward
    assert Vector3(forward.x, forward.y, 0).normalize().dot(Vector3(*cursor, 0).normalize()) > 0.98
    assert 10 < forward.angle_to(AHEAD) < 45


def test_the_camera_closes_a_fifth_of_the_gap_each_step():
    world = World()
    world.start()
    place = chase_place(world.player.heading).position
    for _ in range(10):
        gap = world.eye.position.distance_to(place)
        world.step(Controls())
        assert world.eye.position.distance_to(place) == pytest.approx(gap * 0.8)


@pytest.mark.parametrize("cursor", [(0, 1), (0, -1), (1, 1), (-1, 0)])
def test_the_ship_stays_in_view_through_the_hardest_turn(cursor):
    world = World()
    world.start()
    world.player.armour = 1000
    for step in range(420):
        world.step(Controls(cursor if step > 180 else (0, 0), thrust=1))
        x, y, depth = Camera(world.eye, 16 / 9).project(world.player.position - world.eye.position)
        assert step < 30 or max(abs(x), abs(y)) < 0.72 * depth


@pytest.mark.parametrize("target", [(300, 0, 0), (0, 300, 0), (0, 0, 300)], ids=["beside", "above", "dead astern"])
def test_an_enemy_turns_at_its_fixed_rate_until_it_faces_its_target(target):
    enemy, prey = Enemy(RAIDER, pose()), ship(target)
    for _ in range(60):
        enemy.fly(prey)
        assert enemy.pose.forward.angle_to(enemy.previous.forward) == pytest.approx(RAIDER.turn_rate / 60)
    assert enemy.attack(prey) == []
    for _ in range(240):
        enemy.fly(prey)
    assert angle_off(enemy.pose, prey.position) < 0.1
