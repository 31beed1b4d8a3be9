import pytest

VERTEX = """#version 330 core
#include "shared.glsl"
in vec2 placement, spare;
uniform float zooming;
out vec2 gradient;
out float neglected;
void main() { gradient = halved(placement); neglected = cosh(zooming); gl_Position = vec4(placement * zooming, 0, 1); }
"""
FRAGMENT = """#version 330 core
#include "shared.glsl"
in vec2 gradient;
in float neglected;
uniform float brightness;
out vec4 outcome;
void main() { outcome = vec4(halved(gradient) + .5, brightness, 1); }
"""
FILES = {
    "a.vert": VERTEX,
    "a.frag": FRAGMENT,
    "shared.glsl": "uniform float forgotten;\nvec2 halved(vec2 value) { return value * .5; }",
}
WINDOW = """
import zlib
import numpy as np
from py13k import program, shader
from py13k.window import open_window

gl = open_window("a", (32, 32))
target = gl.simple_framebuffer((32, 32))
target.use()
corners = gl.buffer(np.array([-1, -1, 3, -1, -1, 3], "f4"))
"""
SHOW = "\narray.render()\nprint(zlib.crc32(target.read()), target.read()[2])\n"
PROGRAM = 'paint = program("a.vert", "a.frag")\n'
ARRAY = 'array = paint.vertices(corners, "2f", "placement")\n'
SECOND_BUFFER = 'array = paint.vertices(corners, "2f", "spare", instances=%s)\npaint.set(zooming=1, brightness=.2)'
NAMES = {"placement", "zooming", "brightness"}
ALL = NAMES | {"forgotten"}
COMMON = "common = {'zooming': 1, 'brightness': .2}\n"
SPREAD = "\npaint.set(**common)"


def names_left(game):
    """Having checked that source and zip draw the same, with the brightness that was set."""
    assert game.output("--packer", "deflate").split()[1] == "51"
    code = game.code()
    return {
        name for name in (*NAMES, "gradient", "neglected", "cosh", "outcome", "halved", "forgotten") if name in code
    }


@pytest.mark.parametrize(
    ("code", "left"),
    [
        (ARRAY + "common = {'zooming': 1}\npaint.set(brightness=.2, **common)", set()),
        (ARRAY + "def light(any):\n    any.set(brightness=.2)\nlight(paint)\npaint.set(zooming=1)", {"brightness"}),
        (ARRAY + "paint.set(zooming=1, brightness=.2)  # py13k: keep zooming", {"zooming"}),
        (ARRAY + "paint.set(**{'bright' + 'ness': .2}, zooming=1)", ALL),
        (ARRAY + "a = {'zooming': 1}\na['brightness'] = .2\npaint.set(**a)", ALL),
        (ARRAY + "paint.compiled['brightness'] = .2\npaint.set(zooming=1)", ALL),
        (ARRAY + "array.program['brightness'] = .2\npaint.set(zooming=1)", ALL),
        (ARRAY + "send = paint.set\nsend(zooming=1, brightness=.2)", ALL),
        (
            "array = paint.vertices(corners, *'2f placement'.split())\npaint.set(zooming=1, brightness=.2)",
            ALL,
        ),
        (SECOND_BUFFER % '(corners, "2f", "placement")', set()),
        ('feed = corners, "2f", "placement"\n' + SECOND_BUFFER % "feed", ALL),
        (ARRAY + COMMON + "def draw(zooming, brightness): print(end='')\ndraw(**common)" + SPREAD, ALL),
        (ARRAY + COMMON + "globals()['common']['brightness'] *= 1" + SPREAD, ALL),
        (ARRAY + "getattr(array, 'program')['brightness'] = .2\npaint.set(zooming=1)", ALL),
        (
            ARRAY + "class A:\n    program = program('a.vert', 'a.frag')\ndef light(raw):\n    raw['brightness'] = .2\n"
            "light(array.program)\npaint.set(zooming=1)",
            ALL,
        ),
        (
            "def feed(any):\n    make = any.vertices\n    return make(corners, '2f', 'placement')\n"
            "array = feed(paint)\npaint.set(zooming=1, brightness=.2)",
            ALL,
        ),
        (
            ARRAY + "from types import SimpleNamespace as Bag\nbag = Bag(paint=Bag(set=lambda brightness: 0))\n"
            "bag.paint.set(brightness=1)\npaint.set(zooming=1, brightness=.2)",
            {"brightness"},
        ),
    ],
    ids=[
        *("proved", "unknown owner", "kept", "computed", "dict", "compiled", "array", "handed on", "starred"),
        *("second buffer", "second buffer unseen"),
        *("function", "globals", "getattr", "array passed", "vertices handed on", "namespace"),
    ],
)
def test_names_change_in_both_languages_only_where_that_is_proved(gl, project, code, left):
    assert names_left(project(FILES, main=WINDOW + PROGRAM + code + SHOW)) == left


def test_the_build_says_which_line_keeps_the_names(project):
    result = project(FILES, main=WINDOW + PROGRAM + "paint.set(**vars())").build("--packer", "deflate")
    assert "main.py:11: the names in this dict are not all written out" in result.stderr


def test_a_stage_that_is_not_understood_keeps_its_partner_in_step(gl, project):
    files = FILES | {"a.frag": FRAGMENT.replace("+ .5", "+ float(__LINE__ > 0) * .5")}
    game = project(files, main=WINDOW + PROGRAM + ARRAY + "paint.set(zooming=1, brightness=.2)" + SHOW)
    assert {"gradient", "brightness", "zooming"} & names_left(game) == {"gradient", "brightness"}


OWN_VERTEX = "#version 330\nin vec2 placement;\nvoid main() { gl_Position = vec4(placement, 0, 1); }"
OWN_FRAGMENT = """#version 330
#define GAIN 1.0
uniform float brightness;
out vec4 outcome;
void main() {
    float lengthy = brightness * GAIN;  // a remark
#ifdef DOUBLED
    lengthy *= 2.0;
#endif
    outcome = vec4(0, 0, lengthy, 1);
}"""


@pytest.mark.parametrize(
    ("source", "level", "is_minified"),
    [
        (repr(OWN_FRAGMENT), 0.2, True),
        ("open('own.frag').read()", 0.2, True),
        ("shader('own.frag')", 0.2, True),
        ("open('own.frag').read().replace('GAIN 1.0', 'GAIN 2.0')", 0.1, False),
        (f"{OWN_FRAGMENT!r}.replace('\\n', '\\n#define DOUBLED\\n', 1)", 0.1, False),
        (f"{OWN_FRAGMENT.replace('GAIN 1.0', 'GAIN %s')!r} % 2.", 0.1, False),
        ("__import__('re').sub(r'(GAIN\\s+)1', r'\\g<1>2', open('own.frag').read())", 0.1, False),
        (f"{OWN_FRAGMENT.replace('GAIN 1.0', 'GAIN (8. / 4.)')!r}.replace('8', '16')", 0.05, False),
    ],
    ids=["literal", "file", "shader()", "edited", "added to", "template", "pattern", "number"],
)
def test_a_games_own_shader_is_minified_unless_it_may_be_edited(gl, project, source, level, is_minified):
    code = f"own = gl.program({OWN_VERTEX!r}, {source})\nown['brightness'] = {level}\n"
    game = project(
        {"own.frag": OWN_FRAGMENT}, main=WINDOW + code + "array = gl.vertex_array(own, corners, 'placement')" + SHOW
    )
    assert game.output("--packer", "deflate").split()[1] == "51"
    assert ("lengthy" not in game.code()) == is_minified


EDITING = f"""
def doubled(text):
    at = text.index("1")
    return text[:at] + "2" + text[at + 1 :]
def show(fragment):
    own = gl.program({OWN_VERTEX!r}, fragment)
    own["brightness"] = 0.1
    gl.vertex_array(own, corners, "placement").render()
    print(target.read()[2])
"""


@pytest.mark.parametrize(
    ("flag", "texts"),
    [
        (
            "--packer=deflate",
            ["doubled(open('own.frag').read())", "doubled(shader('own.frag'))", f"doubled({OWN_FRAGMENT!r})"],
        ),
        (
            "--fast",
            [
                "shader('own.frag').replace('// a remark', 'lengthy *= 2.;')",
                "shader('template.frag') % 2.",
                "shader('head.glsl') + shader('tail.glsl')",
            ],
        ),
    ],
    ids=["by position", "as text"],
)
def test_a_shader_that_is_changed_on_its_way_to_the_compiler_stays_as_it_was(gl, project, flag, texts):
    files = {
        "own.frag": OWN_FRAGMENT,
        "template.frag": OWN_FRAGMENT.replace("GAIN 1.0", "GAIN %s"),
        "head.glsl": "#version 330\nuniform float other;  // a directive comes next\n\n",
        "tail.glsl": "#define DOUBLED\n" + OWN_FRAGMENT.partition("\n")[2],
    }
    game = project(files, main=WINDOW + EDITING + "".join(f"show({text})\n" for text in texts))
    assert game.output(flag).split() == ["51"] * 3
