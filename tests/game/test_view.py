"""These look at pixels."""

import pickle

import moderngl
import numpy as np
import pytest
from pygame import Vector3

from game.controls import Controls
from game.enemy import Enemy
from game.fleet import RAIDER
from game.view.frame import SUN_DIRECTION, Frame
from game.view.scene import Scene
from game.world import Hit, World
from tests.harness.ships import AHEAD, pose, ship

WIDTH, HEIGHT = SIZE = 640, 360


@pytest.fixture
def scene(gl, monkeypatch):
    monkeypatch.setattr("game.view.chance.generator", np.random.default_rng(1))
    return Scene(gl)


def world_seen_from(position=(0, 0, 0), forward=AHEAD, time=0.0):
    world = World()
    world.start()
    world.eye = world.previous_eye = pose(position, forward)
    world.time = time
    return world


def read(gl):
    return np.frombuffer(gl.fbo.read((0, 0, *SIZE)), np.uint8).reshape(HEIGHT, WIDTH, 3).astype(int)


def alone(layer, gl, **view):
    """What one layer draws by itself, with row 0 at the bottom."""
    gl.clear()
    gl.enable_only(gl.BLEND)
    layer.draw(Frame(world_seen_from(**view), 1, SIZE))
    return read(gl)


def centre_of(weights):
    return np.array([np.average(axis, weights=weights) for axis in np.indices(weights.shape)[::-1]]) + 0.5


def red_marks(scene, world):
    scene.draw(world, Controls(), 1)
    return np.argwhere(np.abs(read(scene.context) - (255, 77, 64)).max(2) < 2)[:, ::-1]


def test_a_frame_that_spawns_no_particle_uploads_nothing(scene, monkeypatch):
    uploads = []
    for owner, name in (moderngl.Buffer, "write"), (moderngl.Buffer, "orphan"), (moderngl.Context, "buffer"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real, **k: uploads.append(a) or real(*a, **k))
    world = world_seen_from()
    scene.effects.show(Hit(ship((0, 0, -60)), Vector3(0, 0, -60), True), world.time)
    assert uploads
    uploads.clear()

    pictures = set()
    for _ in range(20):
        assert world.step(Controls(thrust=1, firing=True)) == []
        scene.draw(world, Controls(), 1)
        pictures.add(alone(scene.effects, scene.context, time=world.time).tobytes())
    assert (uploads, len(pictures)) == ([], 20)


def test_a_particle_is_round_and_moves_fades_and_dies_by_the_clock_alone(scene, gl):
    scene.effects.particles.spawn((0, 0, -20), (10, 0, 0), (0, 1, 0), 1, 2, born=5, life=2)
    before, young, old, dead = (alone(scene.effects, gl, time=time) for time in (4, 5, 6, 7.1))
    assert not before.any() and not dead.any()
    assert not young[..., (0, 2)].any()
    assert centre_of(young[..., 1]) == pytest.approx((WIDTH / 2, HEIGHT / 2), abs=0.1)
    assert centre_of(old[..., 1])[0] > WIDTH / 2 + 50
    assert old.max() < young.max() * 0.6
    lit = np.argwhere(young[..., 1] > 10)
    assert len(lit) / np.prod(np.ptp(lit, axis=0) + 1) == pytest.approx(np.pi / 4, abs=0.04)


def test_the_sky_turns_with_the_camera_but_never_comes_nearer(scene, gl):
    here = alone(scene.sky, gl, forward=SUN_DIRECTION)
    assert (alone(scene.sky, gl, forward=SUN_DIRECTION, position=(1e6, -3e5, 77)) == here).all()
    assert centre_of(here.min(2) > 250) == pytest.approx((WIDTH / 2, HEIGHT / 2), abs=4)
    assert (alone(scene.sky, gl, forward=-SUN_DIRECTION).min(2) > 250).sum() < (here.min(2) > 250).sum() / 10


@pytest.mark.parametrize("position", [(0, 0, 0), (39.9, -40.1, 5), (1e7, -3e6, 12345)])
def test_the_aether_surrounds_the_camera_however_far_it_is_from_the_ship(scene, gl, position):
    for forward in (1, 0, 0), (-1, 0, 0), (0, 0.9, 1), (0, -0.9, -1):
        lit = alone(scene.aether, gl, position=position, forward=forward).any(2)
        assert lit.reshape(3, HEIGHT // 3, 4, WIDTH // 4).sum((1, 3)).min() > 20


def test_the_aether_streams_past_and_nothing_pops_at_a_tiles_edge(scene, gl):
    def change(start, end):
        return np.abs(
            alone(scene.aether, gl, position=(0, 0, start)) - alone(scene.aether, gl, position=(0, 0, end))
        ).max()

    assert change(0, -1) > 100
    for edge in 0, 10, 40:
        assert change(edge - 0.0005, edge + 0.0005) < 12


def test_the_flare_lies_on_the_line_from_the_sun_through_the_centre_with_coloured_fringes(scene, gl):
    flare = alone(scene.flare, gl)
    along = np.array([SUN_DIRECTION.x, SUN_DIRECTION.y]) / np.hypot(SUN_DIRECTION.x, SUN_DIRECTION.y)
    lit = np.argwhere(flare.any(2))[:, ::-1] - (WIDTH / 2, HEIGHT / 2)
    assert (lit @ along).min() < -150 and (lit @ along).max() > 100
    assert abs((lit @ (-along[1], along[0])).mean()) < 1
    assert flare.max() < 128
    red, _, blue = (flare > 0).transpose(2, 0, 1)
    assert (red & ~blue).sum() > 200 and (blue & ~red).sum() > 20
    assert not alone(scene.flare, gl, forward=-SUN_DIRECTION).any()


def test_a_tracker_shows_through_a_hull(scene):
    world = world_seen_from()
    world.player.pose = world.player.previous = pose((0, 0, -1.6), forward=(0, 1, 0), up=(0, 0, 1))
    assert len(red_marks(scene, world)) == 0
    world.enemies = [Enemy(RAIDER, pose((0, 0, -100)))]
    assert red_marks(scene, world).mean(0) == pytest.approx((WIDTH / 2, HEIGHT / 2), abs=2)


def test_an_enemy_behind_and_to_the_left_is_an_arrow_at_the_left_edge(scene):
    world = world_seen_from((0, 50, 0))
    world.enemies = [Enemy(RAIDER, pose((-10, 50, 100)))]
    marks = red_marks(scene, world)
    assert marks.mean(0) == pytest.approx((14, HEIGHT / 2), abs=4)
    assert abs(marks[marks[:, 0].argmin(), 1] - HEIGHT / 2) <= 2, "its tip should be its leftmost point"


def test_drawing_leaves_the_world_as_it_was(scene):
    world = world_seen_from()
    for _ in range(30):
        world.step(Controls(thrust=1, firing=True))
    before = pickle.dumps(world)
    scene.draw(world, Controls(), 0.5)
    assert pickle.dumps(world) == before
