import shutil
import struct
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from py13k_compressor.glsl.include import expand_includes
from py13k_compressor.glsl.minify import minify_whole
from py13k_compressor.glsl.numbers import write_float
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
        "C = vec4(u); switch (int(w)) { case 1: C.x = 0.; break; default: float a = 1.; }",
        "C = vec4(0); { struct A { float x; } s; s.x = u; C.x = s.x; } { struct B { float y; } s = B(w); C.y = s.y; }",
        "float f(float a) { return .2; } float g() { return f(1) + f(2); } float f(int a) { return .9; } "
        "void main() { C = vec4(g(), f(1), f(2), 1); }",
        "float a = .1; struct S { float x; }; float b = S(.3).x; void main() { a += u; b += w; C = vec4(a, b, 0, 1); }",
        "float a = .1; vec2 b = vec2(a); float c = a++; void main() { C = vec4(a, b, c); }",
        "float[] a = float[](u, w); float[] b = float[](w, u, .2); C = vec4(a[0], a[1], b[2], b[0]);",
        "ivec2 v = ivec2(5); int zero = 0, far = -1; if (u > 9.) v.x %= zero, v.y <<= far; C = vec4(v, v) / 9.;",
        "C = vec4(int(mix(1, 2, u > 0.)) / 3, 1, 0, 1);",
        "float f() { if (false) return u; discard; } void main() { C = vec4(u); if (u > 9.) C.x = f() * f(); }",
        "struct S { float x;\n#ifdef GL_nothing\n#endif\n}; C = vec4(S(u).x);",
        "#if 4294967295 > 0\nfloat; C = vec4(u);\n#endif",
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
    "real.frag": "#version 120\nuniform int n; void main() { int index = int(max(n, 2)); gl_FragColor[index] = 1.; }",
    "words.frag": "#version 110\nuniform float uint, lowp; void main() { float mat2x3 = uint, centroid = lowp; "
    "gl_FragColor = vec4(mat2x3, centroid, 0, 1); }",
    "size.comp": "#version 430\nconst uint A = 4u % 3u + 0u % 7u; layout(local_size_x = 8) in; const uint "
    "B = gl_WorkGroupSize.x; "
    "shared float s[B * B * B * B + A], t[B][B]; void main() { s[B + B] = t[A][A]; }",
    "wide.comp": "#version 450\n#extension GL_ARB_gpu_shader_int64 : require\nlayout(local_size_x = 1) in; "
    "buffer B { int64_t n; }; void f(int64_t a) { a++; n += a; } void main() { const int64_t k = 1l; f(k); }",
    "const.frag": "#version 450\nout vec4 C; void main() { int far = 5; const int index = far; "
    "if (gl_FragCoord.x < 0.) C[index] = C[true ? 7 : int(C.x)]; }",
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


def test_a_product_of_an_extensions_types_keeps_its_order():
    head = "#version 450\n#extension GL_AMD_gpu_shader_half_float : require\nuniform f16mat2 m; out f16vec2 v;"
    assert "v=m*v" in minified(head + "void main() { v = m * v; }")


def test_a_literal_does_not_take_the_precision_of_the_other_branch():
    head = "#version 100\nuniform lowp float a; void main() { "
    assert "?" not in minified(head + "if (a > 0.) gl_PointSize = a; else gl_PointSize = 100.; }")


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
