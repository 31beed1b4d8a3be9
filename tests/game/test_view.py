"""These look at pixels."""

import pickle
import weakref
from dataclasses import replace

import moderngl
import numpy as np
import pygame
import pytest
from PIL import Image, ImageDraw
from pygame import Vector3

from game.camera import ZOOM
from game.controls import Controls
from game.events import DESTROYED, HIT
from game.fleet import ASTEROIDS, DREADNOUGHT, KESTREL, RAIDER
from game.session import Session
from game.space import SUN
from game.view.effects import Effects
from game.view.frame import Frame
from game.view.hud import AMBER, HELP, RED, WEAPON_NAMES
from game.view.lens import FILM
from game.view.pen import GLYPHS
from game.view.scene import Scene
from game.world import World
from tests.harness.opengl import window_pixels
from tests.harness.ships import AHEAD, arena, dummy, place, pose, ship

WIDTH, HEIGHT = SIZE = 640, 360
MIDDLE = WIDTH / 2, HEIGHT / 2
DARK_SKY = Vector3(0.3, 1, 0.6)


@pytest.fixture(scope="module")
def shared_scene(gl):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.view.chance.generator", np.random.default_rng(1))  # for where the motes are
        yield Scene(gl)
    gl.gc_mode = None


@pytest.fixture
def scene(shared_scene, monkeypatch):
    monkeypatch.setattr("game.view.chance.generator", np.random.default_rng(1))
    for particles in (
        shared_scene.beams.trails,
        *(getattr(shared_scene.effects, name) for name in ("sparks", "fire", "shocks")),
    ):
        particles.clear()
    shared_scene.effects.jolt = shared_scene.beams.last_trail = 0
    shared_scene.effects.blast = 0, 0, 0, -9
    return shared_scene


def seen_from(*ships, position=(0, 0, 0), forward=AHEAD, time=0.0):
    """A world with nothing in view but `ships`."""
    world = arena()
    world.ships = list(ships)
    world.eye = world.previous_eye = pose(position, forward)
    world.time = time
    return world


def read():
    """Row 0 is at the bottom."""
    return window_pixels(SIZE).astype(int)


def alone(scene, world, draw):
    """What one layer draws by itself. `draw` is given the frame."""
    gl, frame = scene.context, Frame(world, 1, SIZE, Vector3())
    frame.share(scene.shared)
    gl.screen.use()
    gl.clear()
    gl.enable_only(gl.BLEND)
    draw(frame)
    return read()


def picture(scene, world, hud=False, paused=False, pads=()):
    session = Session()
    session.paused, session.devices.pads = paused, pads
    session.world, session.timestep.blend, session.devices.pointer = world, 1, pygame.Vector2(0.9, 0)
    with pytest.MonkeyPatch.context() as patch:
        if not hud:
            patch.setattr(scene.hud, "draw", lambda *_: None)
        scene.draw(session)
    return read()


def cover(scene, world):
    """Where hulls are."""
    picture(scene, world)
    return np.frombuffer(scene.lens.targets[FILM].read(components=4), np.uint8).reshape(HEIGHT, WIDTH, 4)[..., 3] > 250


def centre_of(weights):
    return np.array([np.average(axis, weights=weights) for axis in np.indices(weights.shape)[::-1]]) + 0.5


def marks_of(scene, hidden_enemy, *others):
    """The x and y of each pixel that the HUD draws for it."""
    without, marked = (picture(scene, seen_from(*others, *more), hud=True) for more in ([], [hidden_enemy]))
    return np.argwhere(np.abs(marked - without).max(2) > 60)[:, ::-1]


def effects_at(scene, time):
    return alone(scene, seen_from(time=time), lambda _: scene.effects.draw())


def test_sparks_upload_nothing_after_their_birth(scene, monkeypatch):
    uploads = []
    for owner, name in (moderngl.Buffer, "write"), (moderngl.Buffer, "orphan"), (moderngl.Context, "buffer"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real, **k: uploads.append(a) or real(*a, **k))
    scene.effects.show(seen_from(), DESTROYED, ship((0, 0, -60)), Vector3(0, 0, -60))
    assert uploads
    uploads.clear()
    pictures = {effects_at(scene, step / 60).tobytes() for step in range(20)}
    assert ({buffer.glo for buffer, *_ in uploads}, len(pictures)) == ({scene.shared.glo}, 20)


def test_a_particle_is_round_and_moves_fades_and_dies_by_the_clock_alone(scene):
    scene.effects.sparks.spawn((0, 0, -20), (6, 0, 0), (0, 1, 0), 1, 2, born=5, life=2)
    before, young, old, dead = (effects_at(scene, time) for time in (4, 5, 5.7, 7.1))
    assert not before.any() and not dead.any()
    assert not young[..., (0, 2)].any()
    assert centre_of(young[..., 1]) == pytest.approx(MIDDLE, abs=3)
    assert centre_of(old[..., 1])[0] > WIDTH / 2 + 25
    assert old.max() < young.max() * 0.6
    lit = np.argwhere(young[..., 1] > 10)
    assert len(lit) / np.prod(np.ptp(lit, axis=0) + 1) == pytest.approx(np.pi / 4, abs=0.04)


def test_a_hit_sparks_at_its_point_and_not_at_the_ships_middle(scene):
    world = seen_from()
    scene.effects.show(world, HIT, ship((0, 0, -40)), Vector3(5, 2, -40))
    sparks = effects_at(scene, 0)
    assert centre_of(sparks.sum(2)) == pytest.approx(MIDDLE + np.array([5, 2]) / 40 * ZOOM * HEIGHT / 2, abs=2)


def islands(mask, least=30):
    canvas, count = Image.fromarray(mask.astype("u1") * 255).copy(), 0
    while found := np.argwhere(np.array(canvas) == 255).tolist():
        before = len(found)
        ImageDraw.floodfill(canvas, tuple(found[0][::-1]), 0)
        count += before - (np.array(canvas) == 255).sum() > least
    return count


def test_a_wreck_breaks_into_its_parts_which_tumble_away_and_go(scene):
    raider = ship((0, 30, 0), forward=(1, 0, 0.3))
    world = seen_from(raider, forward=(0, 1, 0.01))
    whole = cover(scene, world)
    world.ships, world.wrecks, raider.armour, raider.since_hit = [], [raider], 0, 0
    assert (cover(scene, world) == whole).all() and islands(whole) == 1
    raider.since_hit = 1.2
    assert islands(cover(scene, world)) >= 3
    raider.since_hit = 3.66
    assert cover(scene, world).sum() < 5


def test_the_sky_turns_with_the_camera_but_never_comes_nearer(scene):
    def sky(**view):
        return alone(scene, seen_from(**view), lambda _: scene.sky.draw())

    here = sky(forward=SUN)
    assert (sky(forward=SUN, position=(1e6, -3e5, 77)) == here).all()
    assert centre_of(here[..., 0] > 250) == pytest.approx(MIDDLE, abs=8)
    assert (sky(forward=-SUN)[..., 0] > 250).sum() < (here[..., 0] > 250).sum() / 5


@pytest.mark.parametrize("forward", [(1, 0, 0), (0, 1, 0.01), (0, -1, 0.01), (0, 0, 1), (1, 1, 1)])
def test_the_nebula_has_clouds_and_no_seam(scene, monkeypatch, forward):
    for layer in scene.sky, scene.motes:
        monkeypatch.setattr(layer, "draw", lambda *_: None)
    nebula = picture(scene, seen_from(forward=forward))
    assert np.ptp(nebula) > 20
    assert max(np.abs(np.diff(nebula, axis=axis)).max() for axis in (0, 1)) < 25


def motes(scene, speed=0, blast=(0, 0, 0, -9), **view):
    world = seen_from(**view)
    world.previous_eye = world.eye.moved(world.eye.forward * -speed / 60)
    return alone(scene, world, lambda _: scene.motes.draw(world, blast))


@pytest.mark.parametrize("position", [(0, 0, 0), (39.9, -40.1, 5), (1e4, -3e3, 12345)])
def test_motes_surround_the_camera_wherever_it_is(scene, position):
    for forward in (1, 0, 0), (-1, 0, 0), (0, 0.9, 1), (0, -0.9, -1):
        lit = motes(scene, position=position, forward=forward).any(2)
        assert lit.reshape(2, HEIGHT // 2, 2, WIDTH // 2).sum((1, 3)).min() > 20


def test_motes_streak_with_speed_and_nothing_pops_at_a_tiles_edge(scene):
    assert motes(scene, 100).any(2).sum() > motes(scene).any(2).sum() * 3
    for edge in 0, 10, 40:
        before, after = (motes(scene, position=(0, 0, edge + way)) for way in (-0.0005, 0.0005))
        assert np.abs(before - after).max() < 12


@pytest.mark.parametrize("speed", [0, KESTREL.speed])
def test_motes_stand_out_at_rest_and_at_cruising_speed(scene, speed):
    assert islands(motes(scene, speed).max(2) > 80, least=2) > 12


def test_motes_flare_as_an_explosions_ripple_passes_and_not_before_or_after(scene):
    calm = motes(scene).sum()
    before, passing, after = (motes(scene, blast=(0, 0, -110, -age)).sum() / calm for age in (0.1, 1, 3))
    assert passing > 1.4 and max(before, after) < 1.05


def flare(scene, *ships, forward=AHEAD):
    world = seen_from(*ships, forward=forward)
    picture(scene, world)
    return alone(scene, world, scene.lens.draw_flare)


def test_the_flare_lies_on_the_line_from_the_sun_through_the_centre_with_coloured_fringes(scene):
    discs = flare(scene)
    discs[int(HEIGHT / 2 * (1 - SUN.y / SUN.z * ZOOM)) - 3 :][:7] = 0  # the streak through the sun itself
    along = np.array(SUN.xy.normalize())
    lit = np.argwhere(discs.any(2))[:, ::-1] - MIDDLE
    assert (lit @ along).min() < -150 and (lit @ along).max() > 100
    assert abs((lit @ (-along[1], along[0])).mean()) < 1
    red, _, blue = (discs > 0).transpose(2, 0, 1)
    assert (red & ~blue).sum() > 200
    assert not flare(scene, forward=-SUN).any()


def test_the_flare_dims_as_a_hull_moves_over_the_sun(scene):
    strengths = [flare(scene, ship(SUN * 100 + (0, rise, 0), ASTEROIDS[1])).sum() for rise in range(18, -1, -1)]
    shares = np.array(strengths) / flare(scene).sum()
    assert shares[0] > 0.95 and shares[-1] < 0.1
    assert ((shares > 0.2) & (shares < 0.8)).sum() >= 2


def test_a_bright_light_blooms_far_beyond_itself_and_a_dim_one_does_not(scene):
    world = seen_from(forward=DARK_SKY)
    empty, glows = picture(scene, world), []
    for opacity in 0.3, 9:
        scene.effects.sparks.clear()
        scene.effects.sparks.spawn(DARK_SKY.normalize() * 40, (0, 0, 0), (1, 1, 1), opacity, 2)
        glows.append((picture(scene, world) - empty)[HEIGHT // 2, WIDTH // 2 + 22].min())
    assert glows[0] < 2 and glows[1] > 8


def test_edges_are_much_nearer_to_a_supersampled_picture_than_they_would_be_unsmoothed(scene, monkeypatch):
    rock = ship(DARK_SKY.normalize() * 60, ASTEROIDS[2], forward=(1, 2, 3))
    world = seen_from(rock, forward=DARK_SKY)
    for layer in scene.sky, scene.motes:
        monkeypatch.setattr(layer, "draw", lambda *_: None)
    smooth = picture(scene, world)
    monkeypatch.setattr(scene.hulls, "smooth_edges", lambda *_: None)
    rough, shifted, eye = picture(scene, world), [], world.eye
    for x, y in (np.indices((4, 4)).reshape(2, -1).T - 1.5) / 4 * 2 / ZOOM / HEIGHT:
        world.eye = pose(forward=eye.to_world(x, y, -1))
        shifted.append(picture(scene, world))
    truth = np.mean(shifted, 0)
    assert ((smooth - truth) ** 2).sum() < ((rough - truth) ** 2).sum() / 2.5


def test_an_engine_leaves_a_trail_that_fades(scene):
    world = seen_from(flier := ship((-30, 0, -40), replace(KESTREL, turn_rate=0), (50, 0, 0), (1, 0, 0)))
    for _ in range(45):
        world.time += 1 / 60
        place(flier, flier.position + flier.velocity / 60, (1, 0, 0))
        scene.follow(world, [])
    light = alone(scene, world, lambda frame: scene.beams.draw(frame, world)).sum((0, 2))
    assert light[200:340].min() > 0, "it should have no gaps"
    assert light[200:240].mean() * 1.5 < light[280:320].mean()


def test_a_near_explosion_shakes_the_picture_for_a_moment_and_a_far_one_barely():
    def shakes(distance):
        effects = Effects()
        effects.show(seen_from(), DESTROYED, ship((0, 0, -distance)), Vector3(0, 0, -distance))
        return effects.shake(0), effects.shake(1)

    (near, later), (far, _) = shakes(30), shakes(600)
    assert near > 1 and later < 0.1 and far < 0.2


def test_a_jolt_turns_the_whole_picture(scene):
    def sun():
        return centre_of(picture(scene, seen_from(forward=SUN, time=0.03)).min(2) > 250)

    still = sun()
    scene.effects.jolt, scene.effects.jolted = 2, 0
    assert np.hypot(*sun() - still) > 5


def test_a_pause_dims_the_picture(scene):
    assert picture(scene, seen_from(), paused=True).mean() < picture(scene, seen_from()).mean() / 2


def test_the_title_has_the_keyboards_controls_and_those_of_a_gamepad_if_there_is_one(scene, monkeypatch):
    written = []
    monkeypatch.setattr(scene.hud, "write", lambda text, *_: written.append(text))
    picture(scene, World(), hud=True)
    assert "MOUSE" in written and "L STICK" not in written
    picture(scene, World(), hud=True, pads=["one"])
    assert written.count("MOUSE") == 2 and "L STICK" in written


@pytest.mark.parametrize(
    ("kind", "provoked", "ink"), [(RAIDER, False, AMBER), (RAIDER, True, RED), (DREADNOUGHT, True, AMBER)]
)
def test_a_tracker_is_red_only_on_what_hunts_the_player(scene, monkeypatch, kind, provoked, ink):
    inks = {}
    monkeypatch.setattr(scene.hud, "track", lambda frame, ship, ink: inks.update({ship: ink}))
    enemy = dummy((0, 0, -200), kind)
    enemy.provoked = provoked
    picture(scene, seen_from(enemy), hud=True)
    assert inks[enemy] == ink


def test_a_hit_lights_up_a_fighter_but_does_not_whiten_an_asteroid(scene):
    rises = []
    for struck in dummy(DARK_SKY * 15), ship(DARK_SKY * 15, ASTEROIDS[0]):
        world = seen_from(struck, forward=DARK_SKY)
        before, hull = picture(scene, world), cover(scene, world)
        struck.since_hit = 0
        rises.append((picture(scene, world) - before)[hull].mean())
    assert rises[0] > 40 > rises[1] * 2


def test_a_tracker_shows_through_a_hull_with_the_distance_under_it(scene):
    marks = marks_of(scene, dummy((0, 0, -100)), ship((0, 0, -40), ASTEROIDS[2]))
    assert marks[:, 0].mean() == pytest.approx(WIDTH / 2, abs=3)
    assert HEIGHT / 2 - marks[:, 1].min() > marks[:, 1].max() - HEIGHT / 2 + 4 > 12


def test_an_enemy_behind_and_to_the_left_is_an_arrow_at_the_left_edge(scene):
    marks = marks_of(scene, dummy((-10, 0, 100)))
    assert marks.mean(0) == pytest.approx((9, HEIGHT / 2), abs=4)
    assert abs(marks[marks[:, 0].argmin(), 1] - HEIGHT / 2) <= 2, "its tip should be its leftmost point"


def contrast(pixels):
    """The ratio of the lightest to the darkest, as WCAG defines it."""
    luminance = (pixels.reshape(-1, 3) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) + 0.05
    return luminance.max() / luminance.min()


@pytest.mark.parametrize("sky", [(0.9, 0.6, 0.6), (0.3, 0.45, 0.6), (1, 0.75, 0.3)], ids=["pink", "blue", "glare"])
@pytest.mark.parametrize("provoked", [False, True])
def test_trackers_arrows_and_unchosen_weapons_read_against_the_brightest_sky(scene, sky, provoked):
    session, enemies = Session(), [dummy((0, 0, -300)), dummy((-10, 0, 100))]
    session.world, session.devices.pointer = seen_from(*enemies), pygame.Vector2(0.9, 0)
    for enemy in enemies:
        enemy.provoked = provoked

    def draw(frame):
        scene.context.clear(*sky)
        scene.hud.draw(frame, session)

    hud = alone(scene, session.world, draw)
    parts = {"tracker": hud[170:192, 308:332], "arrow": hud[170:190, :30], "last weapon": hud[20:30, 555:620]}
    for name, part in parts.items():
        assert contrast(part) > 4.5, name


def test_in_a_crowd_no_distance_is_written_over_another(scene, monkeypatch):
    written = []
    monkeypatch.setattr(scene.hud, "write", lambda text, *_: written.append(text))
    picture(scene, seen_from(dummy((0, 0, -300)), dummy((2, 0, -310)), dummy((240, 0, -320))), hud=True)
    assert {"300", "310", "400"} & set(written) == {"300", "400"}


def test_the_lead_marker_is_ahead_of_the_nearest_target(scene):
    world = seen_from(target := dummy((0, 0, -210)))
    target.velocity = Vector3(100, 0, 0)
    without = picture(scene, world, hud=True)
    world.target = target
    marker = np.abs(picture(scene, world, hud=True) - without).sum(2)
    assert centre_of(marker) == pytest.approx((WIDTH / 2 + 71, HEIGHT / 2), abs=3)


@pytest.mark.parametrize("change", ["player.armour", "player.shield", "player.boost", "base.armour", "wave", "score"])
def test_the_hud_shows(scene, change):
    world = seen_from()
    world.wave, world.score = 8, 800
    before = picture(scene, world, hud=True)
    *owner, name = change.split(".")
    owner = getattr(world, owner[0]) if owner else world
    setattr(owner, name, type(getattr(owner, name))(getattr(owner, name) * 3 // 4))
    assert (picture(scene, world, hud=True) != before).any()


def test_the_pen_has_every_letter_that_the_hud_uses(scene, monkeypatch):
    written = [*WEAPON_NAMES, *(word for row in HELP for word in row), "0123456789"]
    monkeypatch.setattr(scene.hud, "write", lambda text, *_: written.append(text))
    world = World()
    for step in "title", "flight", "player", "base":
        world.started = step != "title"
        world.lost = getattr(world, step, None)
        picture(scene, world, hud=True)
    assert set("".join(written)) - {" "} <= set(GLYPHS)
    assert all(path < 2**24 for path in GLYPHS.values()), "a float must hold it exactly"


def test_resizing_frees_the_old_film(scene, monkeypatch):
    picture(scene, seen_from())
    old = weakref.ref(scene.lens.targets[FILM].color_attachments[0])
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: (600, 1))
    picture(scene, seen_from())
    assert old() is None and scene.context.gc_mode == "auto"


def test_drawing_leaves_the_world_as_it_was(scene):
    world = World()
    world.started = True
    for _ in range(120):
        events = world.step(Controls(thrust=1, firing=True))
    before = pickle.dumps(world)
    scene.follow(world, events)
    picture(scene, world, hud=True)
    assert pickle.dumps(world) == before
