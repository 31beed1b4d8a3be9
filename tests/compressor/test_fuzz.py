"""Any input gives a result, or an error that names its file."""

import json
import math
import random
import struct
import zlib
from collections import Counter

import pytest

from py13k_compressor.glsl.include import expand_includes
from py13k_compressor.glsl.link import link_stages
from py13k_compressor.glsl.minify import minify, minify_whole
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.mesh.file.container import pack_file
from py13k_compressor.mesh.quantise.shape import shape_of
from py13k_compressor.model.file.container import pack_wholes
from py13k_compressor.model.file.export import unpacked_files
from py13k_compressor.problems import InputError
from tests.harness.meshes import model_of, unpack_file
from tests.harness.models import ball, cube, png, read_files
from tests.harness.mutations import mutated
from tests.harness.project import CASES
from tests.harness.shaders import generated_shader
from tests.harness.wholes import random_rig, textured_sheet, whole_of

OBJ = """mtllib a.mtl
o hull
v 0 0 0
v 2 0 0 1 0 0
v 2 2 0.5
v 1 .5 0
v 0 2 0
v 1 1 -3e0
vt 0 0
vt .9 .2
vn 0 0 1
usemtl red
f 1 2 3 4 5
g wing
usemtl skin
f 1/1 2/2 6/1
f -1/1/1 -4/2/1 -2/-1/1
usemtl plain
f 5//1 1//1 \\
6//1
"""
MTL = (
    "newmtl red\nKd 1 0 0\nnewmtl skin\nKd .5 .4 .3\nmap_Kd -s 2 2 1 -o .5 -clamp on -mm 0 1 a.png\nnewmtl plain\nKd .3"
)
IMAGE = png([[(255, 0, 0), (0, 9, 0)], [(0, 0, 255), (7, 7, 7)]])
OBJ_WORDS = (
    "v vt f fo o g usemtl mtllib surf newmtl Kd map_Kd -s -o -clamp -mm a.png a.mtl a.obj / // 1 2 6 7 -6 1e9 1e-9"
)
GLSL_WORDS = """( ) { } [ ] ; , . ? : = += ++ - ! << && ## /* // 1 1. 0x 1u 1e39 1.lf 4294967295 if else for while do
    switch case default return break discard struct const in out inout uniform flat layout precision invariant
    void float int bool vec2 vec4 mat3 sampler2D length xyz main gl_FragCoord texture mix true
    () [] [2] =0 defined __LINE__ GL_X"""
DIRECTIVES = (
    "#if",
    "#ifdef",
    "#elif",
    "#else",
    "#endif",
    "#define",
    "#undef",
    "#version",
    "#extension",
    "#include a.frag",
)
SHADERS = [path.read_text() for path in sorted((CASES / "glsl").iterdir())]
VERTEX = expand_includes(b"#version 330\nvoid main() { gl_Position = vec4(0); }", "a.vert", None)
PACKED = pack_file({"cube": shape_of(model_of(cube()), 8), "ball": shape_of(model_of(ball(2)), 6)}).data[:-4]
GLTFS = (
    random_rig(1).files(),
    random_rig(3).files(),
    textured_sheet(IMAGE, lambda xy: xy * 2, material={"alphaMode": "MASK"}, wrapS=33071),
)


def read_an_obj(chance):
    files = {"a.obj": OBJ, "a.mtl": MTL, "a.png": IMAGE}
    name = chance.choice(("a.obj", "a.obj", "a.mtl"))
    model, _ = read_files(files | {name: mutated(chance, files[name], OBJ_WORDS.split())})
    assert unpack_file(pack_file({"a": shape_of(model, chance.choice((4, 8, 16)))}).data, "packed")


def read_a_whole_obj(chance):
    files = {
        "a.obj": OBJ.replace("g wing", "g wing\ns 1"),
        "a.mtl": MTL.replace("-mm", "\nmap_d a.png\nmap_Kd -mm"),
        "a.png": IMAGE,
    }
    name = chance.choice(("a.obj", "a.obj", "a.mtl"))
    round_trip(chance, files | {name: mutated(chance, files[name], [*OBJ_WORDS.split(), "vn", "s", "map_d"])})


def read_a_whole_gltf(chance):
    """One value of its JSON is changed, or one number of its data."""
    files = chance.choice(GLTFS)
    tree, data = json.loads(files["a.gltf"]), bytearray(files["the data.bin"])
    if chance.random() < 0.3:
        at = chance.randrange(len(data) // 4) * 4
        data[at : at + 4] = struct.pack("<f", chance.choice((0, -1, 1e-30, 1e-6, 300, 1e9, 1e38, math.nan, math.inf)))
    else:
        owner = tree
        key = chance.choice([*tree, "nodes", "nodes"])
        while isinstance(inner := owner[key], dict | list) and inner and chance.random() < 0.9:
            owner, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        owner[key] = chance.choice(
            (0, 0, 1, 2, 5, -1, 1e-9, 1e4, 1e30, math.nan, "", "STEP", "scale", None, [], {}, [0])
        )
    round_trip(chance, files | {"a.gltf": json.dumps(tree), "the data.bin": bytes(data)})


def round_trip(chance, files):
    whole = whole_of(files, **chance.choice(({}, {}, {"palette": False}, {"bits": 4, "texture": 1}, {"error": 0.2})))
    assert unpacked_files(pack_wholes({"a": whole}).data, "packed", chance.choice(("glb", "obj")))


def read_a_shader(chance):
    sample = generated_shader(chance.random()) if chance.random() < 0.1 else chance.choice(SHADERS)
    data = mutated(chance, sample, [*GLSL_WORDS.split(), *(f"\n{each} " for each in DIRECTIVES)])

    def read(name):
        if name != "a.frag":
            raise FileNotFoundError(2, "there is no such file")
        return data

    shader = expand_includes(data, "a.frag", read)
    with deep_recursion():
        if chance.random() < 0.5:
            minify(shader)
        elif chance.random() < 0.5:
            minify_whole(shader)
        else:
            link_stages({"a.vert": VERTEX, "a.frag": shader}, [("a.vert", "a.frag")], bool, by_line=True)


def read_packed_models(chance):
    assert unpacked_files(damaged(chance, PACKED), "a.p13m", chance.choice(("glb", "obj")))


def read_packed_wholes(chance):
    packed = (CASES / "mesh" / "format3.p13m").read_bytes()[:-4]
    assert unpacked_files(damaged(chance, packed), "a.p13m", chance.choice(("glb", "obj")))


def damaged(chance, packed):
    """The checksum is made right, or nothing would get past it."""
    data, at = bytearray(packed), chance.randrange(5, len(packed))
    data[at] ^= 1 << chance.randrange(8) if chance.random() < 0.9 else 0
    if chance.random() < 0.7:
        data[at + 1 :] = chance.choice((chance.randbytes(200), bytes(200), b"\xff" * 200))
    return bytes(data + zlib.crc32(data).to_bytes(4))


def outcome(reader, seed):
    try:
        reader(random.Random(seed))
    except InputError as error:
        assert error.problem.origin.file.startswith(("a.", "the data.bin")), f"seed {seed}"
        return "refused"
    except Exception as error:
        error.add_note(f"seed {seed}")
        raise
    return "read"


READERS = {read_an_obj: 60, read_a_shader: 300, read_packed_models: 30}
READERS |= {read_a_whole_obj: 20, read_a_whole_gltf: 15, read_packed_wholes: 16}


@pytest.mark.parametrize("scale", [1, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("reader", "count"), READERS.items())
def test_damaged_input_is_read_or_refused(reader, count, scale):
    outcomes = Counter(outcome(reader, seed) for seed in range(count * scale))
    assert set(outcomes) == {"read", "refused"}


@pytest.mark.parametrize(("reader", "seed"), [(read_packed_models, 1434), (read_a_whole_gltf, 40)])
def test_a_file_of_no_models_and_a_node_that_is_absurdly_far_are_refused(reader, seed):
    assert outcome(reader, seed) == "refused"
