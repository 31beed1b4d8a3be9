import shutil
import struct
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressor.glsl.include import expand_includes
from compressor.glsl.minify import minify_whole
from compressor.glsl.numbers import write_float
from tests.conftest import unavailable
from tests.harness.shaders import minified, picture

HEAD = "#version 330 core\nuniform float u, w; uniform sampler2D tex; out vec4 C;\n#define P (gl_FragCoord.xy / 32.)\n"


def shader(code):
    """Code with no `main` of its own becomes the body of one."""
    return HEAD + (code if "main(" in code else f"void main() {{ {code} }}")


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("C = vec4(0.50, 1.0, 2.5e-1, 1000.0 * u / 3.14159265358979);", "vec4(.5,1,.25,1e3*u/3.1415927)"),
        ("C = vec4(2. * .25 * u);", "vec4(.5*u)"),
        ("C = vec4(u * .3 * 2.);", "vec4(u*.3*2)"),
        ("const float K = .5; float a = u * K; C = vec4(a);", "{C=vec4(u*.5);}"),
        ("float a = u; a *= w; a = a + .5; C = vec4(a);", "{C=vec4(u*w+.5);}"),
        (
            "float f(float a) { return a * .5; } float g() { return 1.; } void main() { C = vec4(f(u)); }",
            "{C=vec4(u*.5);}",
        ),
        ("void f(out vec4 c) { c = vec4(u); } void main() { vec4 c = vec4(0); f(c); C = c; }", "{C=vec4(u);}"),
        ("if (u > w) { C = vec4(u); } else { C = vec4(w); }", "C=u>w?vec4(u):vec4(w);"),
        ("C = vec4(0); if (u > 0.) { if (w > 0.) { C.x = u; C.y = w; } }", "if(u>0&&w>0)C.x=u,C.y=w;"),
        ("C = vec4(u); C = C * w; C.x = w + C.x;", "C*=w;C.x+=w;"),
        (
            "C = vec4(vec3(gl_FragCoord.r, gl_FragCoord.g, u), 1.) * vec4(.02, .02, .02, .02);",
            "vec4(gl_FragCoord.xy,u,1)*.02",
        ),
        ("C = vec4(u * (w / 3.));", "vec4(w/3*u)"),
        ("C = vec4(u - -w * 1.);", "vec4(u+w)"),
        ("C = vec4(u); if (1 > 2) C.x = 0.; return; C.y = 0.;", "{C=vec4(u);}"),
    ],
)
def test_a_rewrite_is_made_and_changes_no_pixel(gl, code, wanted):
    result = minified(shader(code))
    assert wanted in result
    assert (picture(gl, result) == picture(gl, shader(code))).all()


@pytest.mark.parametrize(
    "code",
    [
        "float a = 0.; C = vec4(u); switch (int(u * 9.)) { case 1: a = 1.; break; default: a = 1.; } a = 1.;",
        "bool a = u > 0.; C = vec4(u); if (w > 0.) { a = false; }",
        "float v[2] = float[](u, w); int i = 2; float x = 3.; C = vec4(u > 9. ? v[i] + v[int(x)] : .5);",
        "float f() { if (u < 9.) return w; discard; return 0.; } void main() { C = vec4(f() * f()); }",
        "const int N = 2; const int M = N + 1; float v[M]; for (int i = 0; i < M; i++) v[i] = u; C = vec4(v[N]);",
        "const ivec2 K = ivec2(-1, 1); C = textureOffset(tex, P, K) + textureOffset(tex, P * .5, K) * vec4(K, K);",
        "float d = dFdx(P.x * P.x); C = vec4(.1); if (int(gl_FragCoord.x) % 2 == 0) C = vec4(d * 9.);",
        "float f() { return step(.5, P.x); } uniform float step; void main() { C = vec4(f() * step); }",
        "float mod(int a) { return .3; } void main() { C = vec4(mod(1) + mod(2)); }",
        "float f(float); void main() { C = vec4(f(u) * f(w)); } float f(float a) { return a * .9; }",
        "mat2 m = mat2(u, w, 0, 1); vec2 v = P; v = m * v; v = v * m; C = vec4(v, P * (m * m));",
        "struct A { float x, y; }; struct B { A a, b; }; B b = B(A(u, w), A(w, .2)); b.a.y *= .5; "
        "C = vec4(b.a.y, b.b.x, b.b.y, 1);",
        "C = vec4(float(0xFFFFFFFE + 1 & 3) / 4., vec2(ivec2(vec2(2.7, 1.5))) / 4., 1);",
        "C = vec4(vec2(ivec2(P * 3.)) / 3., 1. / (0. * -1.) < 0., 1. / -0. < 0.);",
        "int i = 0; C = vec4(0); do { C.x += .1; i++; } while (i < 3); while (i > 0) i--, C.y += .2;",
        "#define J(a, b) a ## b\n#define SELF SELF2\nfloat SELF2 = u; C = J(vec, 4)(SELF);\n",
        "\n#if defined(GL_ARB_nothing) || __VERSION__ < 130\nC = vec4(0);\n#else\nC = vec4(u);\n#endif\n",
    ],
)
def test_a_tempting_rewrite_is_held_back(gl, code):
    source = shader(code if "main(" in code else f"\n{code}\n")
    before = picture(gl, source)
    assert before.any()
    assert (picture(gl, minified(source)) == before).all(), minified(source)


STAGES = {
    "old.vert": "#version 110\nattribute vec4 place; varying vec2 uv; void main() { uv = place.xy * 2.0; "
    "gl_Position = gl_ModelViewProjectionMatrix * place; }",
    "es.frag": "#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\n"
    "precision mediump float;\n"
    "#endif\nvarying vec2 uv; uniform sampler2D image; void main() { lowp vec4 total = vec4(0.0); "
    "for (int index = 0; index < 3; index += 1) { total += texture2D(image, uv * 2.0); } gl_FragColor = total; }",
    "es3.frag": "#version 310 es\nprecision highp float; layout(location = 0) out vec4 colour; "
    "uniform Look { float gain; };"
    "void main() { float doubled = gain * 2.0; colour = vec4(doubled); }",
    "a.geom": "#version 330\nlayout(points) in; layout(line_strip, max_vertices = 2) out; "
    "in Data { vec2 size; } data[];"
    "out float shade; void main() { shade = 1.; for (int index = 0; index < 2; index++) { float before = shade; "
    "gl_Position = gl_in[0].gl_Position + data[0].size.xyxy; EmitVertex(); shade = before; } EndPrimitive(); }",
    "a.tesc": "#version 410\nlayout(vertices = 3) out; patch out float middle; void main() { middle = 1.; barrier(); "
    "gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position; gl_TessLevelOuter[0] = 4.0; }",
    "a.tese": "#version 410\nlayout(triangles, equal_spacing) in; invariant gl_Position; void main() { "
    "double weight = 1.5lf; gl_Position = vec4(gl_TessCoord * float(weight), 1.0); }",
    "a.comp": "#version 460\nconst int SIDE = 8; layout(local_size_x = SIDE) in; struct Body { vec3 place; "
    "float mass; };"
    "layout(std430, binding = 0) buffer Bodies { Body bodies[]; }; shared float tile[SIDE]; "
    "layout(r32f) uniform image2D field; void main() { float weights[2] = {1., 2.}; "
    "uint index = gl_LocalInvocationIndex;"
    "tile[index] = bodies[index].mass; float before = tile[0]; barrier(); "
    "imageStore(field, ivec2(index), vec4(before * weights[index & 1u], bodies.length(), 0, 0)); }",
}


@pytest.mark.parametrize("name", STAGES)
def test_every_stage_and_version_stays_valid(tmp_path, name):
    if not shutil.which("glslangValidator"):
        unavailable("no glslangValidator")
    result = minified(STAGES[name])
    assert "index" not in result
    for text in STAGES[name], result:
        (tmp_path / name).write_text(text)
        checked = subprocess.run(["glslangValidator", tmp_path / name], capture_output=True, text=True)
        assert checked.returncode == 0, text + checked.stdout


@pytest.mark.parametrize(
    ("name", "first", "then"), [("a.geom", "=shade;", "EmitVertex"), ("a.comp", "[0];", "barrier")]
)
def test_a_read_does_not_move_past_what_may_change_it(name, first, then):
    result = minified(STAGES[name])
    assert 0 < result.index(first) < result.index(then)


def test_a_branch_that_only_the_driver_can_choose_stays():
    assert "#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\n" in minified(STAGES["es.frag"])
    text = shader("\n#ifdef FOG\nC = vec4(u);\n#else\nC = vec4(w);\n#endif\n")
    assert minified(text).endswith("{C=vec4(w);}")
    assert "FOG" in minified(text, is_open="FOG".__eq__)


@pytest.mark.parametrize("defines", ["", "#define FOG\n", "#define LIGHTS 3\n", "#define FOG\n#define LIGHTS 1\n"])
def test_open_conditions_still_follow_the_hosts_macros(gl, defines):
    text = shader(
        """
        #ifdef FOG
        #define THICKNESS .5
        #else
        #define THICKNESS 1.
        #endif
        #define MANY 2
        float brightness_of_the_surface = u * THICKNESS; C = vec4(brightness_of_the_surface);
        #if LIGHTS > MANY
        C.x = 0.;
        #elif !defined(FOG)
        C.y = 0.;
        #endif
        """
    )
    result = minify_whole(expand_includes(text.encode(), "a", None))
    assert "brightness" not in result
    before, after = (picture(gl, each.replace("\n", "\n" + defines, 1)) for each in (text, result))
    assert (before == after).all()


@given(st.floats(2**-126, 2**127, width=32) | st.floats(1e-30, 1e30))
def test_a_literal_is_the_same_32_bit_float(value):
    assert struct.pack("f", float(write_float(value))) == struct.pack("f", value)
    assert not write_float(value).isdigit()
