import json
import tracemalloc

import numpy as np
import pytest

from py13k_compressor.problems import InputError
from tests.harness.gltf import CORNERS, Gltf
from tests.harness.models import area, cube, read_files, volume
from tests.harness.project import CASES

EXPECTED = json.loads((CASES / "gltf" / "expected.json").read_text())
QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about z
HIDDEN = {"extensions": {"KHR_node_visibility": {"visible": False}}}


def box(triangles):
    return [tuple(corner.round(4).tolist()) for corner in (triangles.min((0, 1)), triangles.max((0, 1)))]


def middles(model):
    return [model.triangles[model.parts == part].mean((0, 1)).round(4).tolist() for part in np.unique(model.parts)]


def instanced(**attributes):
    return {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_exporters_write_them(name):
    model, warnings = read_files({name: (CASES / "gltf" / name).read_bytes()})
    assert (area(model.triangles), warnings) == (pytest.approx(EXPECTED[name]["area"]), ())


def test_nodes_are_placed_parts_and_a_mirrored_one_still_faces_outward():
    nodes = [
        {"name": "ship", "translation": [10, 0, 0], "rotation": QUARTER_TURN, "children": [1, 2]},
        {"name": "left\nwing", "mesh": 0, "translation": [3, 0, 0], "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
    ]
    model = Gltf().showing({}, *nodes).model()
    wing, other = model.triangles[model.parts == 0], model.triangles[model.parts == 1]
    assert model.part_names == ("left wing", "a")
    assert (box(wing), box(other)) == ([(9, 1, -1), (11, 5, 1)], [(9, -1, 4), (11, 1, 6)])
    assert [volume(wing), volume(other)] == pytest.approx([16, 8])


@pytest.mark.parametrize(("tree", "names"), [({}, ("first",)), ({"scene": 1}, ("second",))])
def test_only_the_default_scene_is_read(tree, names):
    gltf = Gltf(scenes=[{"nodes": [0]}, {"nodes": [1]}], **tree)
    assert gltf.showing({}, {"mesh": 0, "name": "first"}, {"mesh": 0, "name": "second"}).model().part_names == names


@pytest.mark.parametrize("hidden", [HIDDEN, {"scale": [0, 0, 0]}])
def test_a_hidden_node_hides_all_that_is_inside_it(hidden):
    child = {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": True}}}
    gltf = Gltf(extensionsRequired=["KHR_node_visibility"])
    gltf.showing({}, {"mesh": 0, "children": [1], **hidden}, child, {"mesh": 0, "name": "seen"})
    assert gltf.model().part_names == ("seen",)


@pytest.mark.parametrize(("mode", "indices"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_keep_their_winding(mode, indices):
    gltf = Gltf()
    square = gltf.accessor([(0, 0, 3), (1, 0, 3), (1, 1, 3), (0, 1, 3)])
    assert (
        volume(gltf.showing({"POSITION": square}, mode=mode, indices=gltf.accessor(indices, "u1")).model().triangles)
        == 1
    )


def test_instances_move_before_their_node_does_and_face_outward():
    gltf = Gltf(extensionsRequired=["EXT_mesh_gpu_instancing"])
    node = instanced(
        TRANSLATION=gltf.accessor([(0, 0, 0), (10, 0, 0)]),
        ROTATION=gltf.accessor([(0, 0, 0, 127), (0, 0, 90, 90)], "i1", normalized=True),
        SCALE=gltf.accessor([(1, 1, 1), (-3, 1, 1)]),
    )
    model = gltf.showing({}, node | {"scale": [2, 1, 1], "children": [1]}, {"mesh": 0}).model()
    assert model.parts.tolist() == [0] * 24 + [1] * 12
    assert box(model.triangles[12:24]) == [(18, -3, -1), (22, 3, 1)]
    assert [volume(each) for each in np.split(model.triangles, 3)] == pytest.approx([16, 48, 16])


def test_a_nodes_weights_override_its_meshs():
    gltf = Gltf()
    targets = [{"POSITION": gltf.same((4, 0, 0))}, {}, {"POSITION": gltf.same((0, -128, 0), "i1", normalized=True)}]
    nodes = {"mesh": 0}, {"mesh": 0, "weights": [0, 0, 0]}, {"mesh": 0, "weights": [-1, 0, 0], "scale": [2, 2, 2]}
    gltf.showing({}, *nodes, mesh={"weights": [0.5, 1, 3]}, targets=targets)
    assert middles(gltf.model()) == [[2, -3, 0], [0, 0, 0], [-8, 0, 0]]


@pytest.mark.parametrize("has_base", [True, False])
def test_a_sparse_accessor_replaces_some_rows(has_base):
    gltf = Gltf()
    indices = {"bufferView": gltf.view([0, 2], "u2"), "componentType": 5123}
    sparse = {"count": 2, "indices": indices, "values": {"bufferView": gltf.view([(1, 2, 3), (4, 5, 6)])}}
    points = gltf.accessor([(7, 7, 7)] * 3, sparse=sparse, **({} if has_base else {"bufferView": None}))
    assert gltf.showing({"POSITION": points}).model().triangles.tolist() == [[[1, 2, 3], [7 * has_base] * 3, [4, 5, 6]]]


@pytest.mark.parametrize(("component", "normalized", "size"), [("i2", True, 100 / 32767), ("i1", False, 100)])
def test_a_quantised_and_padded_mesh_is_read(component, normalized, size):
    gltf = Gltf(extensionsRequired=["KHR_mesh_quantization"])
    stride = 4 * int(component[1])
    view = gltf.view(np.pad(CORNERS * 100, [(0, 0), (0, 1)]), component, byteStride=stride)
    points = gltf.accessor(CORNERS, component, bufferView=view, normalized=normalized)
    assert gltf.showing({"POSITION": points}).model().triangles == pytest.approx(cube() * size)


def test_a_skin_blends_every_set_of_joints_and_ignores_its_own_node():
    gltf = Gltf(skins=[{"joints": [1, 2]}], scenes=[{"nodes": [0, 1]}])
    attributes = {
        "JOINTS_0": gltf.same((0, 9, 9, 9), "u1"),
        "WEIGHTS_0": gltf.same((51, 0, 0, 0), "u1", normalized=True),
        "JOINTS_1": gltf.same((0, 1, 0, 0), "u2"),
        "WEIGHTS_1": gltf.same((0, 0.8, 0, 0)),
    }
    skinned = {"mesh": 0, "skin": 0, "translation": [99, 0, 0], "scale": [-1, 1, 1]}
    gltf.showing(
        attributes, skinned, {"translation": [5, 0, 0], "children": [2], **HIDDEN}, {"translation": [0, 10, 0]}
    )
    assert (middles(model := gltf.model()), volume(model.triangles)) == ([[5, 8, 0]], pytest.approx(8))


@pytest.mark.parametrize("weight", [1, 0.5, 0])
def test_a_skin_poses_the_morphed_mesh_from_its_bind_pose_and_faces_outward(weight):
    gltf = Gltf()
    inverse = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1]
    gltf.tree["skins"] = [{"joints": [1], "inverseBindMatrices": gltf.accessor([inverse])}]
    attributes = {"JOINTS_0": gltf.same((0, 0, 0, 0), "u1"), "WEIGHTS_0": gltf.same((weight, 0, 0, 0))}
    nodes = {"mesh": 0, "skin": 0, "weights": [1]}, {"scale": [-2, 1, 1], "rotation": QUARTER_TURN}
    model = gltf.showing(attributes, *nodes, targets=[{"POSITION": gltf.same((4, 0, 0))}]).model()
    assert (middles(model), volume(model.triangles)) == ([[0, -6, 0]], pytest.approx(16))


@pytest.mark.parametrize(
    ("tree", "primitive"),
    [
        ({"extensionsUsed": ["ACME_notes"], "extensions": {"ACME_notes": {}}}, {}),
        ({"extensionsRequired": ["KHR_materials_unlit", "KHR_lights_punctual", "KHR_animation_pointer"]}, {}),
        ({}, {"extensions": {"KHR_materials_variants": {}}}),
        ({"extensionsUsed": ["KHR_draco_mesh_compression"]}, {"extensions": {"KHR_draco_mesh_compression": {}}}),
    ],
)
def test_an_extension_that_leaves_the_shape_alone_is_passed_over(tree, primitive):
    assert np.array_equal(Gltf(**tree).showing(**primitive).model().triangles, cube())


def test_an_unknown_extension_of_a_node_is_named():
    _, (warning,) = read_files(Gltf().showing({}, *[{"mesh": 0, "extensions": {"ACME_tag": {}}}] * 2).files())
    assert "node 0 has the optional extension ACME_tag" in warning.cause


def draco(gltf):
    return gltf.showing(
        {"POSITION": gltf.accessor(CORNERS, bufferView=None)}, extensions={"KHR_draco_mesh_compression": {}}
    )


def meshopt(gltf):
    gltf.tree["buffers"] = [{"byteLength": 999}]
    view = gltf.view(CORNERS, buffer=1, extensions={"EXT_meshopt_compression": {}})
    return gltf.showing({"POSITION": gltf.accessor(CORNERS, bufferView=view)})


def skinned(gltf, joint, **node):
    gltf.tree["skins"] = [{"joints": [0]}]
    attributes = {"JOINTS_0": gltf.same([joint] * 4, "u1"), "WEIGHTS_0": gltf.same([0.25] * 4)}
    return gltf.showing(attributes, {"mesh": 0, "skin": 0, **node})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda _: Gltf(extensionsRequired=["ACME_hair"]).showing(), "needs ACME_hair"),
        (lambda _: Gltf(extensionsRequired=["KHR_draco_mesh_compression"]).showing(), "needs KHR_draco"),
        (lambda _: Gltf(extensionsUsed=["KHR_materials_displacement"]).showing(), "needs KHR_materials_displacement"),
        (lambda g: g.showing(extensions={"ACME_subdivision": {}}), "a mesh uses ACME_subdivision"),
        (lambda g: g.showing(mesh={"extensions": {"ACME_subdivision": {}}}), "a mesh uses ACME_subdivision"),
        (lambda g: g.showing({"POSITION": g.accessor(CORNERS, extensions={"ACME_delta": {}})}), "uses ACME_delta"),
        (draco, "needs KHR_draco_mesh_compression"),
        (meshopt, "needs EXT_meshopt_compression"),
        (lambda _: Gltf(asset={"version": "2.1", "minVersion": "2.1"}).showing(), r"needs version 2\.1"),
        (lambda g: g.showing({"POSITION": g.same((np.nan, 0, 0))}), "a vertex has `nan`"),
        (lambda g: g.showing(indices=g.accessor([0, 1, 36], "u1")), "a face uses vertex 36, but there are only 36"),
        (lambda g: g.showing({"POSITION": g.accessor(CORNERS, count=39)}), "does not fit in buffer view 0"),
        (lambda g: g.showing({"POSITION": g.same((0, 0))}), "holds VEC2, where VEC3 is needed"),
        (lambda g: g.showing(mode=1), "no faces"),
        (lambda g: g.showing({}, {"mesh": 0, **HIDDEN}), "no faces"),
        (lambda g: g.showing({}, {"mesh": 0, "children": [0]}), "node 0 has two parents, or is inside itself"),
        (lambda g: g.showing({}, {"mesh": 0, "children": [-1]}), "it uses number -1 of its `nodes`"),
        (lambda g: g.showing(mesh={"weights": [1] * 257}), "more than 256 shape keys"),
        (lambda g: skinned(g, 1), "a vertex uses joint 1, but skin 0 has only 1"),
        (lambda g: skinned(g, 0, **instanced(SCALE=g.same((1, 1, 1)))), "both a skin and EXT_mesh_gpu_instancing"),
        (lambda g: g.showing({}, instanced(SCALE=g.same((1, 1, 1)), _ID=g.accessor([1]))), "differ in length"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(make, cause):
    with pytest.raises(InputError, match=cause):
        make(Gltf()).model()


def test_a_missing_or_short_buffer_is_named():
    files = Gltf().showing().files()
    with pytest.raises(InputError, match=r"the data\.bin: the file is cut short"):
        read_files(files | {"the data.bin": b"x"})
    with pytest.raises(InputError, match=r"cannot read the%20data\.bin: there is no such file"):
        read_files({"a.gltf": files["a.gltf"]})


def test_a_count_that_takes_no_room_in_the_file_takes_no_memory():
    forest, lone = Gltf(), Gltf()
    forest.showing({}, instanced(TRANSLATION=forest.same((0, 0, 0), bufferView=None, count=10**7)))
    lone.showing(
        {"POSITION": lone.same((0, 0, 0), bufferView=None, count=10**7)}, indices=lone.accessor([0, 1, 2], "u1")
    )
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more than 200,000 triangles"):
            forest.model()
        assert len(lone.model().triangles) == 1
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()
