import numpy as np
import pytest

from compressor.glsl.include import expand_includes
from compressor.glsl.strip import strip
from compressor.glsl.syntax import check_syntax
from compressor.problems import InputError
from tests.harness.project import CASES

FULL_SCREEN = (
    "#version 330 core\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
)
AWKWARD = """#version 330 core
#define NEGATIVE -0.25
#define TWICE( v )  \\
    ((v) /* a comment
    in a directive */ * 2.0)
#define ONE (1.0)
uniform vec2 resolution;
out vec4 color;
void main() {
    vec2 uv = gl_FragCoord.xy / /* */ resolution;
    color = vec4(uv.x - NEGATIVE, TWICE(uv.y) * ONE, float(0xE + 1) / 32.0, 1.0);
#ifdef ONE
}
#endif"""
SOURCES = {path.name: path.read_text() for path in sorted((CASES / "glsl").iterdir())} | {
    "awkward": AWKWARD,
    "line number": AWKWARD.replace("0xE", "__LINE__"),
}


def expand(text, **others):
    def read(name):
        if name.replace("/", "_") not in others:
            raise FileNotFoundError(2, "there is no such file")
        return others[name.replace("/", "_")].encode()

    return expand_includes(text.encode(), "fx/main", read)


def picture(gl, fragment):
    program, target = gl.program(FULL_SCREEN, fragment), gl.simple_framebuffer((64, 64))
    if "resolution" in program:
        program["resolution"] = 64, 64
    window = gl.fbo
    target.use()
    gl.enable_only(0)
    gl.vertex_array(program, []).render(vertices=3)
    window.use()
    return np.frombuffer(target.read(), np.uint8)


@pytest.mark.parametrize("name", SOURCES)
def test_a_stripped_shader_draws_the_same_picture(gl, name):
    shader = expand(SOURCES[name])
    check_syntax(shader, name, needs_main=True)
    before = picture(gl, SOURCES[name])
    assert before.any()
    assert (picture(gl, strip(shader.text)) == before).all()


def test_only_the_spaces_that_matter_stay():
    assert strip("# version 330  core\n\n vec3 a = b - -c + ++d; // why\n/* not */ int\te;") == (
        "#version 330 core\nvec3 a=b- -c+ ++d;int e;"
    )


def test_includes_are_found_beside_the_file_then_from_the_project():
    text = '#include "a" /* two\nlines */\n# include <b>\n// #include "absent"\n/*\n#include "absent"\n*/'
    shader = expand(text, fx_a='A\n#include "../lib/c"', a="wrong", b="B", lib_c="\nC")
    assert strip(shader.text) == "A C B"
    assert [str(line.origin) for line in shader.lines if line.text in ("A", "B", "C")] == ["fx/a:1", "lib/c:2", "b:1"]


def test_includes_that_multiply_are_refused():
    files = {f"fx_n{n}": f'#include "n{n + 1}"\n' * 10 for n in range(9)} | {"fx_n9": "int a;"}
    with pytest.raises(InputError, match="over 100,000 lines"):
        expand('#include "n0"', **files)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("float a = 1.\nfloat b;", "1: expected `;`, but found `float`"),
        ("uniform float a\nuniform float b;", "1: expected `;`, but found `uniform`"),
        ("void f() {\n  f(1, 2;\n}", "2: expected `)`, but found `;`"),
        ("void f() {\n  int a = 1 + ;\n}", "2: expected a value, but found `;`"),
        ("void f() {\n  if (true) {\n}", "1: this `{` is never closed"),
        ("void f() {}\n}", "2: expected a name, but found `}`"),
        ("int a = 1 @ 2;", "1: expected `;`, but found `@`"),
        ("#define BAD 1 +\n\nint a = BAD;", "3: expected a value"),
        ("int a;\n/* open", "2: this comment never ends"),
        ("\n#ifdef A\nint a;", "2: this condition never ends"),
        ("#endif", "1: #endif has no #if before it"),
        ("#ifdef\n#endif", "1: the preprocessor"),
        ("#defin A", "1: GLSL has no such directive"),
        ("#version 330", "1: #version must come before everything else"),
        ("#include", "1: #include names no file"),
    ],
)
def test_a_syntax_error_names_the_included_file_and_its_line(code, message):
    with pytest.raises(InputError) as raised:
        check_syntax(expand('#version 330\nvoid main() {}\n#include "lib"', fx_lib=code), "fx/main", needs_main=True)
    assert str(raised.value).startswith(f"fx/lib:{message}")


def test_the_rarer_corners_of_the_grammar_are_accepted():
    code = """#version 460
        #extension GL_EXT_nonuniform_qualifier : enable
        precision highp float;
        layout(local_size_x = 8, local_size_y = 2 * 4) in;
        layout(std430, binding = 0) readonly buffer Lights { vec4 colours[]; } lights[2];
        struct Ray { vec3 from, to[2]; } one, two;
        invariant gl_Position;
        const float[2] SIZES = float[2](1., 2.e-3lf), MORE[] = {{1., 2.}, {3., 4.},};
        float area(void); int file = __FILE__;
        float[2] pair(const in float[2], out Ray rays[3]);
        void main() {
            Ray[2] rays; rays[0].to[1].x += SIZES.length() > 1 ? 1. : -1., one = two;
            for (;;) break;
            for (int i = 0, j; bool go = i < 3; i++, --j) continue;
            do ; while (false ^^ !true);
            switch (1u) { case 1u: case 2u: default: return; }
        #if 0
            anything (
            #region
        #endif
        }"""
    check_syntax(expand(code), "fx/main", needs_main=True)
    with pytest.raises(InputError, match="no main function"):
        check_syntax(expand(code.replace("main", "mian")), "fx/main", needs_main=True)
