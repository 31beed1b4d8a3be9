"""The seabed, and its meshes."""

import copy

import numpy as np
import pytest

from examples.reef.game.cubes import TABLE
from examples.reef.game.dive import LONGEST_STEP
from examples.reef.game.diver import SPEED
from examples.reef.game.mesher import Mesher
from examples.reef.game.rays import surface
from examples.reef.game.seabed import CHUNK, HEIGHT, SIGHT, TILE, TILE_POINTS, Seabed, surrounding
from examples.reef.game.tiles import Tiles
from scripts.reef_pilot import UNREACHED, Chart
from tests.reef.drawn import DrawnRock, nine_chunks, open_edges

AMBIENT, SUN = 6, 7  # columns of a vertex


@pytest.fixture(scope="module")
def seabed(first_dive):
    return first_dive.seabed


def around_a_chunks_corner(seabed):
    """Sixteen tiles, four from each of four chunks, and the least and greatest x and z of them."""
    x, z = (seabed.corner[::2] + CHUNK).tolist()
    steps = range(-2 * TILE, 2 * TILE, TILE)
    return [(x + a, z + b) for a in steps for b in steps], np.array([x, z]) + np.array([[-2 * TILE], [2 * TILE]])


def assert_open_only_at(edges, bounds):
    assert len(edges) > 100
    on_border = (edges[:, None, :, ::2] == bounds[None, :, None]).all(2).any((1, 2))
    assert on_border.all(), edges[~on_border][:5]


def test_each_case_has_a_vertex_on_every_edge_from_rock_to_water_and_on_no_other():
    for case, vertices in enumerate(TABLE.tolist()):
        edges = {(a, a ^ axis) for a in range(8) for axis in (1, 2, 4)}
        crossings = {(a, b) for a, b in edges if case >> a & 1 and not case >> b & 1}
        assert set(map(tuple, vertices)) - {(0, 0)} == crossings


def test_the_mesh_is_watertight_within_and_across_chunks(context, seabed):
    rock, (tiles, bounds) = DrawnRock(context, seabed), around_a_chunks_corner(seabed)
    assert_open_only_at(open_edges(np.vstack([rock.triangles(tile) for tile in tiles])), bounds)


def test_the_mesh_of_random_densities_is_watertight_in_all_256_cases(context, seabed):
    jumble = copy.copy(seabed)
    jumble.ring = np.random.uniform(-1, 1, len(seabed.ring)).astype("f4")
    jumble.ring[::HEIGHT], jumble.ring[HEIGHT - 1 :: HEIGHT] = 1, -1
    corners = np.argwhere(np.ones((2, 2, 2)))
    cases = np.packbits(jumble.near(TILE_POINTS[:, :-1], corners) > 0)
    assert len(set(cases.tolist())) == 256
    rock = DrawnRock(context, jumble)
    triangles = np.vstack([rock.triangles((0, 0)), rock.triangles((0, TILE))])
    assert_open_only_at(open_edges(triangles), np.array([[0, 0], [TILE, 2 * TILE]]))


def test_rays_are_tested_against_the_very_triangles_that_are_drawn(context, seabed):
    rock = DrawnRock(context, seabed)
    for x, z in around_a_chunks_corner(seabed)[0][:4]:
        cells = TILE_POINTS[:, :-1].transpose(1, 2, 0, 3).reshape(-1, 3) + np.array([x, 0, z])
        owners, corners = surface(seabed, cells)
        assert len(owners) > 200
        assert corners.transpose(2, 0, 1) + cells[owners, None] == pytest.approx(rock.triangles((x, z)), abs=1e-3)


def test_triangles_and_normals_face_the_water(context, seabed):
    vertices, numbers = Mesher(context).mesh(seabed, around_a_chunks_corner(seabed)[0][0])
    a, b, c = vertices[numbers, :3].astype(float).reshape(-1, 3, 3).transpose(1, 0, 2)
    faces = np.cross(b - a, c - a)
    assert faces[:, 1].sum() / 2 == pytest.approx(TILE * TILE, rel=1e-3), "seen from above, it covers the tile once"
    assert ((faces * vertices[numbers[::3], 3:6]).sum(1) >= 0).mean() > 0.98


def test_normals_light_and_colour_have_no_seam_between_chunks(context, seabed):
    mesher, (x, z) = Mesher(context), (seabed.corner[::2] + CHUNK).tolist()
    sides = [mesher.mesh(seabed, tile)[0] for tile in ((x - TILE, z), (x, z))]
    west, east = (np.array(sorted(side[side[:, 0] == x].tolist())) for side in sides)
    assert len(west) > TILE and west == pytest.approx(east, abs=0.01)


def test_a_cave_gets_less_light_than_open_seabed(context, seabed):
    mesher = Mesher(context)
    vertices = np.vstack([mesher.mesh(seabed, tile)[0] for tile in sorted(nine_chunks(seabed))[::3]])
    floors = vertices[vertices[:, 4] > 0.8]
    above = np.round(floors[:, :3]).astype(int) + np.array([0, 2, 0])
    overhead = (seabed.near(above, TILE_POINTS[0, :, 0]) > 0) & (above[:, 1:2] + np.arange(HEIGHT) < HEIGHT)
    cave, open_seabed = floors[overhead.sum(1) > 7], floors[overhead.sum(1) == 0]
    assert min(len(cave), len(open_seabed)) > 500
    assert cave[:, AMBIENT].mean() < 0.3 and open_seabed[:, AMBIENT].mean() > 0.75
    assert cave[:, SUN].mean() < 0.15 and open_seabed[:, SUN].mean() > 0.75


def test_the_colouring_noise_changes_far_more_slowly_than_the_rock(seabed):
    line = seabed.corner + np.outer(range(3 * CHUNK), (1, 0, 0))
    tint, rock = seabed.near(line, np.array([(0, 0, 0), (0, 12, 0)])).T
    assert np.ptp(tint) > 0.3 and abs(np.diff(tint)).mean() < abs(np.diff(rock)).mean() / 2


def test_a_place_is_the_same_whichever_way_it_is_reached(seabed):
    elsewhere = Seabed(np.array([-5000.0, 0, -70]))
    while elsewhere.follow(seabed.corner + 1.5 * CHUNK):
        pass
    points = TILE_POINTS + seabed.corner
    assert (elsewhere.near(points, np.zeros(3, int)) == seabed.near(points, np.zeros(3, int))).all()
    assert (elsewhere.pearls.keys(), elsewhere.vents.keys()) == (seabed.pearls.keys(), seabed.vents.keys())


def test_at_full_speed_a_tile_a_frame_keeps_all_in_sight_ready_and_drops_the_rest(context, dive):
    """On a diagonal through the chunks' corners, where five are needed at once."""
    seabed, tiles = dive.seabed, Tiles(context)
    eye = seabed.corner + np.array([2 * CHUNK - 1.0, 20, 2 * CHUNK - 1])
    for _ in range(len(nine_chunks(seabed))):
        tiles.follow(seabed, eye)
    first = set(tiles.meshes)
    for _ in range(190):
        eye = eye + np.array([1, 0, 1]) * SPEED * LONGEST_STEP / 2**0.5
        made, meshed = set(seabed.tiles), set(tiles.meshes)
        seabed.follow(eye)
        tiles.follow(seabed, eye)
        assert len(seabed.tiles - made) <= 1 and len(tiles.meshes.keys() - meshed) <= 2
        assert tiles.meshes.keys() <= nine_chunks(seabed) <= seabed.tiles
        for tile in tiles.meshes.keys() - meshed:
            assert {(tile[0] + a, tile[1] + b) for a in (-TILE, 0, TILE) for b in (-TILE, 0, TILE)} <= seabed.tiles
        for tile in surrounding(seabed.corner.item(0), seabed.corner.item(2), CHUNK) - tiles.meshes.keys():
            assert np.hypot(*np.maximum(abs(np.add(tile, TILE / 2) - eye[::2]) - TILE / 2, 0)) >= SIGHT
    assert len(first - tiles.meshes.keys()) == 8 * (CHUNK // TILE) ** 2


def test_pearls_lie_in_caves_that_can_be_reached_and_vents_in_the_open(first_dive):
    seabed, place = first_dive.seabed, first_dive.diver.place

    def rock_above(spot):
        return (seabed.near(spot.astype(int), TILE_POINTS[0, 1 : HEIGHT - int(spot[1]), 0]) > 0).sum()

    assert len(seabed.pearls) > 5 and min(map(rock_above, seabed.pearls.values())) > 0
    assert len(seabed.vents) > 10 and max(map(rock_above, seabed.vents.values())) == 0
    for pearl in sorted(seabed.pearls.values(), key=lambda pearl: np.linalg.norm(pearl - place))[:5]:
        assert Chart(seabed, pearl).steps_to(np.array([pearl[0], HEIGHT - 2, pearl[2]])) < UNREACHED
