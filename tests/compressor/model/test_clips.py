"""Clips move each vertex as the glTF does, within the stated error."""

import numpy as np
import pytest

from py13k_compressor.model.features import assembled
from py13k_compressor.model.file.container import Unpacked
from py13k_compressor.model.file.glb import glb
from py13k_compressor.problems import InputError
from tests.harness.gltf import CORNERS, Gltf
from tests.harness.gltf_player import Player, farthest_stray, times_to_try
from tests.harness.models import sheet
from tests.harness.wholes import INTERPOLATIONS, add_clip, model_of, player_of, random_rig, whole_of

QUARTER_TURN = 0, 0.5**0.5, 0, 0.5**0.5


def check_rig(seed, interpolation=None):
    files = random_rig(seed, interpolation).files()
    whole, player = whole_of(files), player_of(files)
    model = assembled(whole, lambda _: None)
    exported = Player(glb(Unpacked(model, whole.animation.names)))
    size = np.ptp(model.triangles, axis=(0, 1)).max()
    moments = [("", 0), *(("go", time) for time in times_to_try(player, "go", np.random.default_rng(seed), 8))]
    truth = [player.triangles(*each) for each in moments]
    stated = size * (0.005 + 1.5 / 255)
    assert farthest_stray(truth, [model.posed(*each)[0] for each in moments]) <= stated, f"seed {seed}"
    assert farthest_stray(truth, [exported.triangles(*each) for each in moments]) <= stated, f"seed {seed}"
    assert len(model.triangles) == len(truth[0])
    for name, node in model.nodes.items():
        number = next((at for at, each in enumerate(player.tree["nodes"]) if each.get("name") == name), None)
        assert number is None or np.linalg.norm(node.pivot - player.matrices()[number, :3, 3]) <= stated


@pytest.mark.parametrize("interpolation", INTERPOLATIONS)
@pytest.mark.parametrize("seed", range(3))
def test_every_vertex_follows_an_independent_evaluation(seed, interpolation):
    check_rig(seed, interpolation)


@pytest.mark.soak
def test_so_it_does_in_many_more_rigs():
    for seed in range(3, 300):
        check_rig(seed)


def moving(*tracks, **node):
    return add_clip(
        Gltf().showing({}, {"mesh": 0, "name": "box", **node}), "go", *((0, *each) for each in tracks)
    ).files()


def middle(model, *moment, **turns):
    return model.posed(*moment, **turns)[0].mean((0, 1))


def test_baked_keys_are_thinned_as_far_as_the_error_allows():
    times = np.arange(121) / 60
    files = moving(("translation", times, np.column_stack([times, np.sin(times * np.pi), 0 * times]), "LINEAR"))
    counts = [[len(times) for _, times, _ in model_of(files, clip_error=error).curves["go"]] for error in (0.001, 0.02)]
    assert counts[0][0] == counts[1][0] == 2 and 4 <= counts[1][1] <= 10 < counts[0][1] < 45


def test_a_clip_loops_and_its_end_can_be_held():
    model = model_of(moving(("translation", [0, 2], [(0, 0, 0), (8, 0, 0)], "LINEAR")))
    assert model.clips == {"go": 2}
    assert [middle(model, "go", time)[0] for time in (1, 2, 2.5, -0.5)] == pytest.approx([4, 8, 2, 6], abs=0.02)


@pytest.mark.parametrize(("start", "ratio"), [(0, 1), (1e-4, 1), (1, 6)])
def test_what_a_clip_enlarges_keeps_its_shape(start, ratio):
    points = np.random.default_rng(0).uniform(size=(30, 3))
    gltf = Gltf()
    gltf.showing({"POSITION": gltf.accessor(points)}, {"mesh": 0, "scale": [start] * 3})
    model = model_of(add_clip(gltf, "go", (0, "scale", [0, 1], [[start] * 3, [ratio] * 3], "LINEAR")).files())
    assert np.abs(model.posed()[0]).max() <= start + 0.01
    assert farthest_stray([points * ratio], [model.posed("go", 1)[0]]) <= 0.005 + 1.5 / 255


def test_a_game_can_turn_a_node_about_its_pivot():
    gltf = Gltf().showing({}, {"name": "base", "children": [1], "translation": [5, 0, 0]}, {"name": "gun", "mesh": 0})
    gltf.tree["nodes"] += [{"name": "muzzle", "translation": [0, 0, -3]}, {"name": "muzzle"}, {}]
    gltf.tree["nodes"][1]["children"] = [2]
    model, turn = model_of(gltf.files()), np.array([(0, 0, 1, 0), (0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 0, 1)])
    parents = {"base": None, "gun": "base", "muzzle": "gun", "muzzle.2": None, "node4": None}
    assert {name: node.parent for name, node in model.nodes.items()} == parents
    assert model.nodes["muzzle"].pivot.tolist() == [5, 0, -3]
    assert model.pose(turns={"gun": turn})[model.nodes["muzzle"].index][:3, 3].tolist() == [2, 0, 0]
    assert middle(model, turns={"gun": turn}) == pytest.approx([5, 0, 0], abs=0.2)


def test_normals_stay_upright_on_a_squashed_face():
    gltf = Gltf()
    gltf.showing({"POSITION": gltf.accessor(np.eye(3))})
    triangles, normals = model_of(add_clip(gltf, "go", (0, "scale", [0], [(1, 0.2, 1.4)], "STEP")).files()).posed("go")
    assert np.abs((triangles[0, 1:] - triangles[0, 0]) @ normals[0].T).max() < 1e-3 < normals.min()


def test_a_wrong_name_is_answered_with_the_right_ones():
    files = moving(("rotation", [0], [QUARTER_TURN], "LINEAR"))
    with pytest.raises(KeyError, match=r"no clip 'Go'. It has: go"):
        model_of(files).posed("Go")
    with pytest.raises(KeyError, match=r"no node 'lid'. It has: box"):
        model_of(files).posed(turns={"lid": np.eye(4)})
    with pytest.raises(InputError, match=r"(?s)names `goo`.*Did you mean `go`"):
        model_of(files, clips=["goo"])


def test_moving_shape_keys_are_refused_unless_their_clip_is_left_out():
    gltf = Gltf()
    gltf.showing(targets=[{"POSITION": gltf.accessor(CORNERS)}])
    add_clip(gltf, "still", (0, "weights", [0, 1], [0, 0], "LINEAR"))
    add_clip(gltf, "smile", (0, "weights", [0, 1], [0, 1], "LINEAR"))
    with pytest.raises(InputError, match="clip `smile` animates shape keys"):
        model_of(gltf.files())
    assert model_of(gltf.files(), clips=["still"]).clips == {"still": 1}


def web(gap):
    """Two squares on two joints, and between them a strip that is only `gap` wide until the clip pulls them apart."""
    rows = np.array([(x, y, 0) for x in (-1, 0, gap, 1) for y in (0, 1)])
    faces = np.array([(0, 2, 3, 0, 3, 1)]) + np.array([[0], [2], [4]])
    gltf = Gltf(skins=[{"joints": [1, 2]}])
    attributes = {"POSITION": gltf.accessor(rows), "WEIGHTS_0": gltf.accessor([(1, 0, 0, 0)] * 8)}
    attributes["JOINTS_0"] = gltf.accessor([(at // 4, 0, 0, 0) for at in range(8)], "u1")
    gltf.showing(attributes, {"mesh": 0, "skin": 0}, {}, {}, indices=gltf.accessor(faces.ravel(), "u1"))
    return add_clip(gltf, "go", (2, "translation", [0], [(1, 0, 0)], "STEP")).files()


def test_a_face_that_only_a_clip_opens_is_not_lost():
    assert len(model_of(web(0.002)).triangles) == 6
    with pytest.raises(InputError, match="no area when the skin is bound"):
        model_of(web(0))


@pytest.mark.parametrize(
    ("track", "cause"),
    [
        (("translation", [1, 0], [(0, 0, 0)] * 2, "LINEAR"), "out of order"),
        (("translation", [0, 1], [(0, 0, 0)] * 3, "LINEAR"), "3 values for 2 keys"),
        (("translation", [0], [(0, np.nan, 0)], "LINEAR"), "unusable number"),
        (("translation", [0], [(0, 0, 0)], "BEZIER"), "`BEZIER`"),
        (("rotation", [0], [(0, 0, 0, 0)], "LINEAR"), "all zeros"),
        (("translation", [0, 1e6], [(0, 0, 0)] * 2, "LINEAR"), "too long"),
    ],
)
def test_a_bad_clip_is_refused_with_its_cause(track, cause):
    with pytest.raises(InputError, match=cause):
        model_of(moving(track))


def test_too_many_keys_or_nodes_are_refused_before_they_are_read():
    gltf = Gltf().showing()
    add_clip(gltf, "go", (0, "translation", [0], [(0, 0, 0)], "LINEAR")).tree["accessors"][-1]["count"] = 10**9
    with pytest.raises(InputError, match="more than 2,000,000 keys"):
        model_of(gltf.files())
    with pytest.raises(InputError, match="more than 10,000 nodes"):
        model_of(Gltf().showing({}, {"mesh": 0}, *[{}] * 10_000).files())


def test_a_part_that_grows_from_nothing_leaves_the_rest_its_grid():
    points, gltf = np.random.default_rng(0).uniform(size=(30, 3)), Gltf()
    gltf.showing({"POSITION": gltf.accessor(points)}).showing({}, {"mesh": 1, "scale": [0, 0, 0]})
    model = model_of(add_clip(gltf, "go", (1, "scale", [0, 1], [(0, 0, 0), (30, 30, 30)], "LINEAR")).files())
    assert farthest_stray([model.posed()[0]], [points]) <= 1 / 255


def test_a_small_thing_can_fly_far_and_fast():
    model = model_of(moving(("translation", [0, 1 / 3], [(0, 0, 0), (3000, 0, 0)], "LINEAR")))
    assert [middle(model, "go", time)[0] for time in (0.1, 0.25)] == pytest.approx([900, 2250], abs=0.02)


@pytest.mark.soak
def test_simplifying_keeps_the_rings_that_a_straight_limb_bends_at():
    points, corners = np.unique(sheet(8).reshape(-1, 3), axis=0, return_inverse=True)
    share, gltf = points[:, :1] ** 2, Gltf(skins=[{"joints": [1, 2]}])
    attributes = {"POSITION": gltf.accessor(points), "JOINTS_0": gltf.accessor([(0, 1, 0, 0)] * len(points), "u1")}
    attributes["WEIGHTS_0"] = gltf.accessor(np.hstack([1 - share, share, 0 * share, 0 * share]))
    gltf.showing(attributes, {"mesh": 0, "skin": 0}, {}, {}, indices=gltf.accessor(corners.ravel(), "u1"))
    files = add_clip(gltf, "go", (2, "translation", [0], [(0, 0, 1)], "STEP")).files()
    x, _, z = model_of(files, error=0.01).posed("go")[0].mean(1).T
    assert np.abs(z - x**2).max() < 0.02
    assert whole_of(files, triangles=12).drift > 0.02
