"""What a program refuses from source and in the build, and that what it accepts reaches OpenGL."""

import runpy
from fractions import Fraction

import numpy as np
import pygame
import pytest

from py13k.gpu import Program
from py13k_builder.assets.packing import pack_assets
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from py13k_compressor.problems import InputError

VERTEX = """#version 330 core
#define FEW 2
const int MANY = FEW * 2;
struct Light { vec3 colour; float reach[FEW];
#ifdef SPOT
    float cone;
#endif
};
uniform Light sun, lamps[2];
uniform Frame { float time; };
uniform float level, weights[MANY], idle;
uniform int count; uniform uint seed; uniform bool lit;
uniform vec3 colour, spots[3]; uniform ivec2 cell; uniform uvec2 key; uniform bvec2 flips;
uniform mat3 turn; uniform mat2x3 lift; uniform mat2[2] twists;
uniform sampler2D picture; uniform samplerCubeShadow shadows;
#if 0
uniform vec2 debugging;
in vec2 extra;
#endif
#ifdef GL_no_such_extension
uniform vec3 either;
#else
uniform vec2 either;
#endif
in vec2 place, spare; in int kind; in mat2 skew;
void main() {
    vec3 a = turn * colour + lift * vec2(cell) + spots[0] + spots[1] + sun.colour + lamps[1].colour * lamps[1].reach[1];
    vec2 b = skew * twists[0] * twists[1] * (place + vec2(key) + vec2(flips) + either.xy) + texture(picture, place).xy;
    float c = level + weights[3] + count + float(seed) + float(lit) + time + kind + gl_VertexID;
    gl_Position = vec4(a.xy + b, a.z, c + texture(shadows, vec4(1)));
}"""
FRAGMENT = "#version 330 core\nuniform float glow; out vec4 pixel; void main() { pixel = vec4(glow); }"
OTHER = "#version 330 core\nuniform float tint; in vec3 normal; void main() { gl_Position = vec4(normal, tint); }"
FILES = {"a.vert": VERTEX, "a.frag": FRAGMENT, "b.vert": OTHER, "pyproject.toml": ""}
OPENING = """import moderngl, numpy as np
from pygame import Vector2, Vector3
from py13k import program, shader
from py13k.gpu import Program
from py13k.particles import Particles
paint = program("a.vert", "a.frag")
data = moderngl.get_context().buffer(reserve=96)
"""
SECOND = 'other = program("b.vert", "a.frag")\n'

# Each with what OpenGL then holds.
VALUES = [
    ("level", 2, 2),
    ("level", Fraction(1, 4), 0.25),
    ("level", [True], 1),
    ("count", -(2**31), -(2**31)),
    ("count", 3.0, 3),
    ("seed", 0x9E3779B9, 2654435769),
    ("seed", np.uint64(2**32 - 1), 2**32 - 1),
    ("key", (2**31, 1), (2**31, 1)),
    ("lit", np.True_, 1),
    ("flips", (False, True), (0, 1)),
    ("cell", pygame.Vector2(-1, 2), (-1, 2)),
    ("colour", pygame.Vector3(1, 2, 3), (1, 2, 3)),
    ("lift", [[1, 2], [3, 4], [5, 6]], (1, 3, 5, 2, 4, 6)),
    ("twists", np.arange(8).reshape(2, 2, 2), [(0, 2, 1, 3), (4, 6, 5, 7)]),
    ("weights", range(4), [0, 1, 2, 3]),
    ("either", (1, 2), (1, 2)),
    ("picture", 3, 3),
    ("lamps[1].colour", (4, 5, 6), (4, 5, 6)),
    ("lamps[1].reach", (7, 8), [7, 8]),
]


@pytest.fixture(scope="module")
def paint(gl):
    return Program(VERTEX, FRAGMENT)


@pytest.mark.parametrize(("name", "value", "held"), VALUES)
def test_a_value_of_every_type_reaches_opengl(paint, name, value, held):
    paint.set(**{name: value})
    assert paint.compiled[name].value == held


@pytest.mark.parametrize("spots", [np.arange(9), np.arange(9).reshape(3, 3)])
def test_an_array_of_vectors_may_be_flat_and_the_driver_may_shorten_it(paint, spots):
    paint.set(spots=spots)
    assert paint.compiled["spots"].value[:2] == [(0, 1, 2), (3, 4, 5)]


def test_an_attribute_that_the_driver_dropped_leaves_no_error(gl, paint):
    paint.vertices(gl.buffer(reserve=48), "2f 2f", "place", "spare")
    assert gl.error == "GL_NO_ERROR"


def test_the_zip_gives_opengl_what_the_source_does(gl, project):
    code = """
from py13k.window import open_window
context = open_window("a", (8, 8))
paint = program("a.vert", "a.frag")
paint.set(seed=0x9E3779B9, key=(2**31, 1), lit=True, lift=[[1, 2], [3, 4], [5, 6]], debugging=(1, 2), idle=1)
paint.vertices(context.buffer(reserve=48), "2f 2f", "place", "spare")
print([paint.compiled[name].value for name in ("seed", "key", "lit", "lift")], context.error)
"""
    game = project(FILES, main="from py13k import program" + code)
    assert game.output("--fast") == "[2654435769, (2147483648, 1), 1, (1.0, 3.0, 5.0, 2.0, 4.0, 6.0)] GL_NO_ERROR\n"
    assert "checks" not in game.code("--fast")


def play(game):
    runpy.run_path(str(game.root / "main.py"))


def check(game):
    """The step of a build that reads the shaders."""
    opened = open_project(game.root)
    pack_assets(opened, Options(fast=True))


PROVABLE = [
    (
        "paint.set(color=(1, 0, 0))",
        "declares a uniform `color`\n    paint.set(color=(1, 0, 0))\nDid you mean `colour`?",
    ),
    ("paint.quad(glo=1)", "declares a uniform `glo`"),
    ("common = {'levle': 1}; paint.set(**common)", "declares a uniform `levle`"),
    ("same = paint; same.set(levle=1)", "declares a uniform `levle`"),
    ("Program(shader('a.vert'), shader('a.frag')).set(levle=1)", "declares a uniform `levle`"),
    (SECOND + "paint.set(tint=1)", "declares a uniform `tint`"),
    (SECOND + "for each in paint, other: each.set(tnit=1)", "declares a uniform `tnit`"),
    ("paint.set(place=(1, 2))", "`place` is an attribute"),
    ("paint.set(time=1)", "`time` is in the uniform block `Frame`"),
    ("paint.set(Frame=1)", "`Frame` is a uniform block"),
    (
        "paint.set(sun=(1, 2, 3))",
        '`sun` is Light\n    paint.set(sun=(1, 2, 3))\nSet each of its parts, as in `set(**{"sun.c',
    ),
    ("paint.set(**{'sun.color': (1, 2, 3)})", "there is no `sun.color`"),
    ("paint.set(**{'lamps[2].colour': (1, 2, 3)})", "`lamps` is Light[2], so there is no"),
    ("paint.set(**{'lamps[0].reach': 1})", "is float[2], but is given one number"),
    ("paint.set(**{'weights[1]': 1})", "one element of an array"),
    ("paint.set(turn=np.eye(4))", "`turn` is mat3, but is given numbers of shape (4, 4)"),
    ("paint.set(turn=np.ones(9))", "`turn` is mat3, but is given 9 numbers"),
    ("paint.set(lift=np.ones((2, 3)))", "Give it numbers of shape (3, 2)"),
    ("paint.set(twists=np.eye(2))", "`twists` is mat2[2]"),
    ("paint.set(colour=1)", "`colour` is vec3, but is given one number"),
    ("paint.set(colour=(1, 1, 1, data.size))", "`colour` is vec3, but is given 4"),
    ("paint.set(colour=Vector2())", "`colour` is vec3, but is given 2 numbers"),
    ("PAIR = 1, 2; paint.set(level=PAIR)", "`level` is float, but is given 2 numbers"),
    ("paint.set(idle=(1, 2))", "`idle` is float"),
    ("paint.set(weights=[1, 2, 3, 4, 5])", "`weights` is float[4], but is given 5 numbers"),
    ("paint.set(spots=np.zeros((2, 3)))", "`spots` is vec3[3]"),
    ("paint.set(spots=[(1, 2, 3), (1, 2), (1, 2, 3)])", "`spots` is vec3[3]"),
    ("paint.set(either=(1, 2, 3, 4))", "`either` is vec"),
    ("paint.set(level=None)", "is given None"),
    ("paint.set(level='1')", "is given '1'"),
    ("paint.set(count=1.5)", "`count` is int, but is given 1.5"),
    ("paint.set(count=2147483648)", "from -2147483648 to 2147483647"),
    ("paint.set(cell=np.array([1, 0.5]))", "`cell` is ivec2, but is given 0.5"),
    ("paint.set(seed=-1)", "`seed` is uint, but is given -1"),
    ("paint.set(key=(1, 4294967296))", "from 0 to 4294967295"),
    ("paint.set(lit=0.5)", "True or False"),
    ("paint.set(picture=-1)", "`picture` is sampler2D, but is given -1"),
    ("paint.set(shadows=1)", "which moderngl cannot set"),
    ("paint.vertices(data, '2f', 'plaec')", "declares no attribute `plaec`"),
    ("paint.vertices(data, '2f', 'place', instances=(data, 'i/i', 'knid'))", "Did you mean `kind`?"),
    ("paint.vertices(data, 'f', 'level')", "`level` is a uniform"),
    ("paint.vertices(data, '2f x4 2f', 'place')", "is for 2 attributes, and not 1"),
    ("paint.vertices(data, '3f', 'place')", "`place` is vec2, but is fed `3f`"),
    ("paint.vertices(data, 'f', 'kind')", "Feed it `1i`"),
    ("paint.vertices(data, '3f', 'skew')", "Feed it `4f`"),
]
SPARKS = f"sparks = Particles(Program({OTHER.replace('normal', 'colour')!r}, {FRAGMENT!r}), 9)\n"
PROVABLE += [(SPARKS + "sparks.draw(copies=2, tnit=1)", "declares a uniform `tnit`")]
COMPUTED = [
    ("def feed(any): any.set(levle=1)\nfeed(paint)", "declares a uniform `levle`"),
    ("paint.set(**{'lev' + 'le': 1})", "declares a uniform `levle`"),
    ("paint.set(count=float('nan'))", "is given nan"),
    ("paint.set(picture=data)", "a texture unit's number"),
    ("Particles(program('b.vert', 'a.frag'), 9)", "an attribute `normal`, which particles do not have"),
    (SPARKS + "sparks.spawn(np.ones((13, 2)), (0, 0, 0), (1, 1, 1), 1, 1)", "`position` is given numbers of shape"),
    (SPARKS + "sparks.add(np.ones((13, 12)))", "Give 13 numbers for each"),
]


@pytest.mark.parametrize(("code", "message"), PROVABLE + COMPUTED, ids=lambda text: text[-30:])
def test_a_wrong_name_or_shape_is_refused_at_its_line(gl, project, code, message):
    game = project(FILES, main=OPENING + code)
    line = OPENING.count("\n") + code.removesuffix("\nfeed(paint)").count("\n") + 1
    for step in (play, check) if (code, message) in PROVABLE else (play,):
        with pytest.raises(InputError) as raised:
            step(game)
        assert str(raised.value).startswith(f"main.py:{line}: ") and message in str(raised.value)


@pytest.mark.parametrize("flags", [(), ("--fast",), ("--safe",)])
def test_every_kind_of_build_stops(project, flags):
    result = project(FILES, main=OPENING + "paint.set(color=1)").build(*flags)
    assert result.exit_code == 3 and "main.py:8: no stage of this program declares a uniform `color`" in result.stderr


@pytest.mark.parametrize(
    "code",
    [
        "paint.set(idle=1, debugging=(1, 2), glow=1, shadows=0, **{'sun.reach': (1, 2), 'sun.cone': 1})",
        "paint.vertices(data, 'f 2f 2f u1 4f', 'place', 'spare', 'extra', 'kind', 'skew')",
        SECOND + "for each in paint, other: each.set(tint=1, level=1)",
        SECOND + "for each in paint, other: each.vertices(data, '2f 3f', 'place', 'normal')",
        SECOND + "common = {'tint': 1, 'level': 2}\npaint.set(**common)\nother.set(**common)",
        "def tinted(any): any.set(tint=1)\ntinted(paint)\ndef later(): return program('b.vert', 'a.frag')",
        "if data.size < 1: paint = program('b.vert', 'a.frag')\npaint.set(tint=1)",
        "spots = [1]\nspots += range(8)\npaint.set(spots=spots, colour=(Vector3(),), weights=(*'', 1, 2, 3, 4))",
        "level = None\ndef choose():\n    global level\n    level = 1\nchoose()\npaint.set(level=level)",
        SPARKS + "sparks.spawn(np.ones((2, 3)), Vector3(), (1, 1, 1), 1, np.ones((2,)))\nsparks.add([])",
    ],
    ids=["unused", "layouts", "loop", "one buffer", "dict", "made later", "either", "grown", "set later", "particles"],
)
def test_what_a_shader_declares_or_several_programs_share_is_accepted(gl, project, code):
    game = project(FILES, main=OPENING + code + "\npaint.set(count=7)")
    check(game)
    assert runpy.run_path(str(game.root / "main.py"))["paint"].compiled["count"].value == 7
