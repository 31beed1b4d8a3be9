import random
from dataclasses import replace

import numpy as np
import pytest
from pygame import Vector3

from game.aim import cursor_aim
from game.camera import Camera, chase_place
from game.controls import Controls
from game.enemy import Enemy, lead
from game.fleet import KESTREL, RAIDER, STINGER
from game.hull import Hull
from game.laser import Laser
from game.world import World
from py13k import Part
from tests.harness.ships import follow, pose, ship

CAMERA = Camera(chase_place(pose()), 16 / 9)


def shot(start, aim, speed=300):
    laser = Laser(ship((0, 0, 0), replace(KESTREL, shot_speed=speed)), Vector3(0, 0, -1))
    laser.position, laser.velocity = Vector3(start), (Vector3(aim) - start).normalize() * speed
    return laser


def on_screen(point, camera=CAMERA):
    x, y, depth = camera.project(point - camera.pose.position)
    return x / depth, y / depth


def test_a_led_shot_hits_a_crossing_target_that_an_unled_one_misses():
    def crossing():
        return ship((-20, 0, -100), KESTREL, velocity=(40, 0, 0), forward=(1, 0, 0))

    gunner, target = ship((0, 0, 0)), crossing()
    assert follow(Laser(gunner, target.position), [target]) is None
    target = crossing()
    assert follow(Laser(gunner, lead(gunner.muzzle, target, RAIDER.shot_speed)), [target])[0] is target


def test_enemies_lead_their_shots():
    random.seed(1)
    hits = 0
    for _ in range(40):
        target = ship((0, 0, -80), velocity=(20, 0, 0))
        [laser] = Enemy(RAIDER, pose()).attack(target)
        hits += follow(laser, [target]) is not None
    assert hits > 20  # unled, they would pass two ships' widths behind


def test_a_shot_through_the_gap_between_the_wings_misses():
    raider = ship((0, 0, -50))
    gap, pod, wing, strut = (2.1, 1.2), (0, 0), (3.1, 1.2), (2.1, 0)
    assert Vector3(*gap, 0).length() < raider.kind.hull.radius
    assert follow(shot((*gap, 0), (*gap, -50)), [raider]) is None
    for solid in pod, wing, strut:
        assert follow(shot((*solid, 0), (*solid, -50)), [raider])[0] is raider


def test_the_hit_point_is_on_the_near_surface():
    raider = ship((10, 0, -50), forward=(0, 0, 1))
    _, point = follow(shot((10, 0, 0), (10, 0, -50)), [raider])
    on_axis = raider.kind.hull.triangles[(np.abs(raider.kind.hull.triangles[..., :2]) < 0.7).all((1, 2))]
    assert tuple(point) == pytest.approx((10, 0, -50 - on_axis[..., 2].min()))


@pytest.mark.parametrize("speed", [100, 5_000, 1_000_000])
def test_no_shot_is_fast_enough_to_tunnel_and_the_nearest_ship_takes_it(speed):
    near, far = ship((0, 0, -50), STINGER), ship((0, 0, -70))
    assert follow(shot((0, 0.1, 0), (0, 0.1, -50), speed), [far, near])[0] is near


def test_no_ship_is_fast_enough_to_jump_a_shot():
    dart = ship((-50, 0, -10), velocity=(6000, 0, 0))
    assert follow(shot((0, 0, -10), (0, 0, -11), speed=1), [dart], steps=1)[0] is dart


def test_a_part_too_small_for_the_grid_is_no_gun():
    def part(name, triangles):
        return Part(name, triangles, np.ones((len(triangles), 3)))

    hull = Hull([part("gun", np.zeros((0, 3, 3))), part("body", np.eye(3)[None])], 1)
    assert np.array(hull.guns).tolist() == [[0, 0, 0]]


def test_a_shot_passes_through_its_own_ship():
    gunner = ship((0, 0, 0))
    assert follow(Laser(gunner, Vector3(0, 0, 0)), [gunner]) is None


def test_a_shot_that_is_nowhere_near_touches_no_triangle(monkeypatch):
    monkeypatch.setattr(RAIDER.hull, "to_triangle", None)
    assert follow(shot((6, 0, 0), (6, 0, -50)), [ship((0, 0, -50))]) is None


def test_the_aim_is_on_the_first_surface_under_the_cursor():
    near = ship((20, 10, -60))
    cursor = on_screen(near.position)
    behind = ship(CAMERA.pose.position + CAMERA.ray(cursor) * 150)
    aim = cursor_aim(CAMERA, cursor, [behind, ship((-15, 0, -20)), near])
    assert on_screen(aim) == pytest.approx(cursor)
    hit, point = follow(shot(CAMERA.pose.position, aim), [near, behind])
    assert hit is near and point.distance_to(aim) < 1e-6


@pytest.mark.parametrize("aspect", [1, 16 / 9, 3])
def test_with_nothing_under_the_cursor_the_aim_is_at_the_range_of_the_nearest_target(aspect):
    camera = Camera(pose((5e4, 0, 0), (1, 2, 3)), aspect)
    nearest, astern = ship(camera.pose.to_world(-20, 0, -70)), ship(camera.pose.to_world(0, 0, 20))
    aim = cursor_aim(camera, (0.3, -0.4), [ship(camera.pose.to_world(0, 40, -200)), astern, nearest])
    assert on_screen(aim, camera) == pytest.approx((0.3, -0.4))
    assert aim.distance_to(camera.pose.position) == pytest.approx(nearest.position.distance_to(camera.pose.position))


@pytest.mark.parametrize("place", [(0, 0, -40), (35, 12, -50), (-120, -60, -250)])
def test_firing_at_the_cursor_destroys_what_is_under_it(place):
    world = World()
    world.start()
    world.eye = CAMERA.pose
    world.next_arrival = 99
    world.enemies = [target := Enemy(replace(RAIDER, speed=0, turn_rate=0), pose(place))]
    world.player.kind = replace(KESTREL, turn_rate=0)
    hits = [hit for _ in range(70) for hit in world.step(Controls(on_screen(target.position), firing=True))]
    assert [(hit.ship, hit.fatal) for hit in hits] == [(target, False), (target, False), (target, True)]
    assert on_screen(hits[0].point) == pytest.approx(on_screen(target.position), abs=0.01)
    assert world.score == 100
