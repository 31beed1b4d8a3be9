"""Whole models: made up, read from memory, and as a game would get them."""

import numpy as np

from py13k_compressor.mesh.recipe import Recipe
from py13k_compressor.model.features import assembled
from py13k_compressor.model.quantise import quantise_whole
from py13k_compressor.model.read import read_source
from tests.harness.gltf import Gltf
from tests.harness.gltf_player import Player
from tests.harness.models import cube, png, read_files, sheet

PATHS = "translation", "rotation", "scale"
INTERPOLATIONS = "STEP", "LINEAR", "CUBICSPLINE"


def whole_of(files, **choices):
    return quantise_whole(read_files(files, read_source)[0], Recipe().with_choices(choices))


def model_of(files, **choices):
    """Each texture is its pixels."""
    return assembled(whole_of(files, **choices), lambda texture: texture.pixels)


def player_of(files):
    return Player(files["a.gltf"].encode(), files.__getitem__)


def values_for(path, rng, count):
    if path == "rotation":
        turns = rng.normal(size=(count, 4))
        return turns / np.linalg.norm(turns, axis=1, keepdims=True)
    return rng.uniform(-1, 1, (count, 3)) if path == "translation" else rng.uniform(0.7, 1.3, (count, 3))


def add_clip(gltf, name, *tracks):
    """A track is a node, a path, times, values and an interpolation."""
    samplers = [
        {"input": gltf.accessor(times), "output": gltf.accessor(values), "interpolation": interpolation}
        for _, _, times, values, interpolation in tracks
    ]
    channels = [{"sampler": at, "target": {"node": each[0], "path": each[1]}} for at, each in enumerate(tracks)]
    gltf.tree.setdefault("animations", []).append({"name": name, "samplers": samplers, "channels": channels})
    return gltf


def random_track(rng, node, path, interpolation, is_on_frames):
    count = rng.integers(1, 5)
    times = np.sort(rng.choice(20, count, replace=False)) / 24 if is_on_frames else np.sort(rng.uniform(0, 0.8, count))
    values = values_for(path, rng, count)
    if interpolation == "CUBICSPLINE":
        values = np.stack([rng.normal(size=values.shape), values, rng.normal(size=values.shape)], 1)
    return node, path, times, values.reshape(-1, 4 if path == "rotation" else 3), interpolation


def random_rig(seed, interpolation=None):
    """Five nodes that turn, stretch and mirror, with rigid meshes, and up to two skins bound in other poses."""
    rng = np.random.default_rng(seed)
    nodes = [{"name": f"n{at}", **{path: values_for(path, rng, 1)[0].tolist() for path in PATHS}} for at in range(5)]
    nodes[rng.integers(5)]["scale"][0] *= rng.choice((1, -1))
    for child in range(1, 5):
        nodes[rng.integers(child)].setdefault("children", []).append(child)
    nodes[2]["mesh"] = nodes[4]["mesh"] = 0
    gltf = Gltf(skins=[])
    gltf.showing({"POSITION": gltf.accessor(cube().reshape(-1, 3) * rng.uniform(0.3, 0.6, 3))}, *nodes)
    for skin in range(seed % 3):
        points, corners = np.unique(sheet(2).reshape(-1, 3) * 2 + skin, axis=0, return_inverse=True)
        weights = rng.dirichlet(np.full(8, 0.5), len(points)) * (np.arange(8) < rng.integers(1, 9))
        weights, joints = weights / weights.sum(1, keepdims=True), rng.integers(5, size=weights.shape)
        attributes = {"POSITION": gltf.accessor(points)}
        for at in range(2):
            attributes[f"JOINTS_{at}"] = gltf.accessor(joints[:, 4 * at :][:, :4], "u1")
            attributes[f"WEIGHTS_{at}"] = gltf.accessor(weights[:, 4 * at :][:, :4])
        gltf.showing(attributes, {"mesh": skin + 1, "skin": skin}, indices=gltf.accessor(corners.ravel(), "u2"))
        bound = Gltf(nodes=[each | {"rotation": values_for("rotation", rng, 1)[0].tolist()} for each in nodes])
        inverses = np.linalg.inv(player_of((bound if rng.random() < 0.6 else gltf).files()).matrices()[:5])
        matrices = gltf.accessor(inverses.swapaxes(1, 2).reshape(-1, 16))
        gltf.tree["skins"].append({"joints": list(range(5)), "inverseBindMatrices": matrices})
    targets = [(at // 3, PATHS[at % 3]) for at in rng.choice(15, 4, replace=False).tolist()]
    modes = (interpolation or str(rng.choice(INTERPOLATIONS)) for _ in targets)
    return add_clip(gltf, "go", *(random_track(rng, *each, next(modes), seed % 2) for each in targets))


def textured_sheet(image, uvs, cuts=2, material=(), **sampler):
    """The unit square. `uvs` maps its points, and `image` is pixels or a file."""
    points = sheet(cuts).reshape(-1, 3)
    surface = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, **dict(material)}
    gltf = Gltf(
        materials=[surface], textures=[{"source": 0, "sampler": 0}], samplers=[sampler], images=[{"uri": "a.png"}]
    )
    gltf.showing({"POSITION": gltf.accessor(points), "TEXCOORD_0": gltf.accessor(uvs(points[:, :2]))}, material=0)
    return gltf.files() | {"a.png": image if isinstance(image, bytes) else png(image)}


def noise(height, width, channels=3, seed=0):
    return np.random.default_rng(seed).integers(256, size=(height, width, channels))


def with_normals(triangles, normals, **node):
    gltf = Gltf()
    attributes = {"POSITION": triangles, "NORMAL": normals}
    return gltf.showing(
        {name: gltf.accessor(each.reshape(-1, 3)) for name, each in attributes.items()}, {"mesh": 0, **node}
    )


def pipe():
    """A smooth one of 64 slivers, and the matrix that has turned it off the Z axis."""
    angles = np.arange(65) * np.pi / 32
    rim = np.column_stack([np.cos(angles), np.sin(angles), angles * 0])
    outward = np.concatenate([np.stack([rim[:-1], rim[1:], rim[at:][:64]], 1) for at in (1, 0)])
    heights = np.repeat([(0, 0, 2), (0, 2, 2)], 64, 0)[..., None] * (0, 0, 1)
    turn = np.linalg.qr([(1, 0.3, 0.5), (0.2, 1, 0.4), (0.3, -0.6, 1)])[0]
    return with_normals((outward * 0.2 + heights) @ turn, outward @ turn).files(), turn
