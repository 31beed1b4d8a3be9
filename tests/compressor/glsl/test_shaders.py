import re

import moderngl
import pytest

from py13k_builder.assets.shader.load import DRIVER_ERROR
from py13k_compressor.glsl.include import expand_includes
from py13k_compressor.glsl.minify import check_syntax, minify, parse_stage
from py13k_compressor.glsl.strip import strip
from py13k_compressor.problems import InputError
from tests.harness.project import CASES
from tests.harness.shaders import picture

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


@pytest.mark.parametrize("name", SOURCES)
def test_a_stripped_or_minified_shader_draws_the_same_picture(gl, name):
    shader = expand(SOURCES[name])
    check_syntax(shader)
    before = picture(gl, SOURCES[name])
    assert before.any()
    for text in strip(shader.text), minify(shader), minify(shader, searches_names=True):
        assert (picture(gl, text) == before).all(), text


@pytest.mark.parametrize("condition", ["ifndef __AIR_GLSL__", "if !defined(__AIR_GLSL__)"])
@pytest.mark.parametrize("function", ["haze", "shadow"])
def test_a_guard_or_a_function_is_not_taken_for_the_drivers(condition, function):
    air = f"float {function}(float depth) {{ return depth * depth; }}"
    text = f'#version 330\n#include "air"\nout vec4 c; void main() {{ c = vec4({function}(gl_FragCoord.x)); }}'
    guarded = expand(text, fx_air=f"#{condition}\n#define __AIR_GLSL__\n{air}\n#endif")
    assert minify(guarded) == minify(expand(text, fx_air=air)) and function not in minify(guarded)
    assert "__AIR_GLSL__" in minify(guarded, is_open=lambda name: name == "__AIR_GLSL__")


def test_only_the_spaces_that_matter_stay():
    assert strip("# version 330  core\n\n vec3 a = b - -c + ++d; // why\n/* not */ int\te;") == (
        "#version 330 core\nvec3 a=b- -c+ ++d;int e;"
    )


def test_includes_are_found_beside_the_file_then_from_the_project():
    text = '#include "a" /* two\nlines */\n# include <b>\n// #include "absent"\n/*\n#include "absent"\n*/'
    shader = expand(text, fx_a='A\n#include "../lib/c"', a="wrong", b="B", lib_c="\nC")
    assert strip(shader.text) == "A C B"
    assert [str(line.origin) for line in shader.lines if line.text in ("A", "B", "C")] == ["fx/a:1", "lib/c:2", "b:1"]


@pytest.mark.parametrize(
    ("last", "limit"), [("\n" * 99, "100,000 lines"), (" " * 9999, "2,000,000 characters")], ids=["tall", "wide"]
)
def test_includes_that_multiply_are_refused(last, limit):
    files = {f"fx_n{n}": f'#include "n{n + 1}"\n' * 10 for n in range(4)} | {"fx_n4": last}
    with pytest.raises(InputError, match=f"over {limit}"):
        expand('#include "n0"', **files)


def test_an_include_that_is_commented_out_is_not_obeyed_by_moderngl(gl):
    assert picture(gl, expand(AWKWARD + '\n// #include "old.glsl"').text).any()


def test_a_drivers_line_is_found_in_a_file_that_starts_with_blank_lines(gl):
    shader = expand("\n \n#version 330\nvoid main() {\n    nonsense;\n}")
    with pytest.raises(moderngl.Error) as raised:
        gl.program(shader.text)
    assert shader.line(int(DRIVER_ERROR.search(str(raised.value))[2])).origin.line == 5


def test_a_variable_is_not_renamed_to_a_macro_of_the_hosts(gl):
    """The shader is long enough for a copy under each outcome to be smaller than its own text."""
    sums = "".join(f"float long_name_{n * 7919} = level * {n}.; tone += long_name_{n * 7919}; // \n" for n in range(40))
    text = "#version 330\nuniform float level; out vec4 colour;\nvoid main() { float tone = level;\n#ifdef HOST\n"
    text += f"tone *= 2.;\n#endif\n{sums}colour = vec4(fract(tone), sin(tone), 0, 1); }}"
    plain = minify(expand(text), is_open="HOST".__eq__)
    (name,) = re.findall(r"#else\n.*\{float (\w)=", plain)
    result = minify(expand(text.replace("HOST", name)), is_open=name.__eq__)
    before, after = (each.replace("\n", f"\n#define {name} 1\n", 1) for each in (text.replace("HOST", name), result))
    assert (picture(gl, after) == picture(gl, before)).all()


@pytest.mark.parametrize(
    "code", ["".join(f"float a{n};" for n in range(3000)), "float a" + ";" * 50_000], ids=["names", "tokens"]
)
def test_a_huge_shader_only_loses_its_spaces(code):
    assert minify(expand(f"#version 330\n{code}\nvoid main() {{ }}")) == f"#version 330\n{code}void main(){{}}"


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
        ('\n#include "lib"', "2: the includes go round in a circle"),
        ('#include "gone"', "1: cannot include gone"),
        (
            "float speed;\nfloat f() { return sped; }",
            "2: `sped` is not declared\n    float f() { return sped; }\nDid you",
        ),
        ("float f() { { float a; }\n return a; }", "2: `a` is not declared"),
        ("\nfloat a = noise(1.);", "2: `noise` is not declared"),
        ("flaot a;", "1: `flaot` is not declared"),
        ("vec2 a; float b = a.z;", "1: `vec2` has no `.z`"),
        ("struct S { int a; };\nS s; int b = s.c;", "2: `c` is not declared"),
        ("#define F(a, b) a\nint a = F(1);", "2: `F` takes 2 arguments, but is given 1"),
        ("#define F(a) a\nint a = F(1;", "2: the arguments of `F` never end"),
        ("#if 1 +\n#endif", "1: the preprocessor cannot read this condition"),
        ("#error no", "1: the shader stops itself"),
        ("#define F(a) a a a a\nint a = " + "F(" * 30 + "1" + ")" * 30, "2: macros expand to over 200,000 tokens"),
        ("#define F(a) a\nint a = " + "F(" * 99 + "1" + ")" * 99, "2: macros nest more than 64 deep"),
        ("#define F(a) " + "a " * 500 + "\nint a = F(" + "1 " * 500 + ")", "2: macros expand to over 200,000 tokens"),
        ("".join(f"#define A{n} A{n + 1}\n" for n in range(99)) + "int A0;", "100: macros nest more than 64 deep"),
        ("#define D(a) a##a\n#define F(a) D(a)\nint " + "F(" * 11 + "a" + ")" * 11, "3: `##` makes a name of over"),
        ("#ifdef GL_a\n" * 101, "101: conditions nest more than 100 deep"),
        ("int a = ((1" + ("+ 1" * 600 + ")") * 2 + ";", "1: this expression has over 1,000 operators"),
        ("vec2 a = vec2(1)" + ".xy" * 1100 + ";", "1: this expression has over 1,000 operators"),
        ("void f() {" + ("if (true); else " * 300 + "{") * 2, "1: this chain has over 500 `else if`"),
        ("int a = " + "(" * 5000, "1: this code nests more than 100 deep"),
        ("void f() " + "{" * 5000, "1: this code nests more than 100 deep"),
        ("int a = " + "1 + " * 5000 + "1;", "1: this expression has over 1,000 operators"),
    ],
    ids=lambda text: text[:30],
)
def test_a_syntax_error_names_the_included_file_and_its_line(code, message):
    with pytest.raises(InputError) as raised:
        minify(expand('#version 330\nvoid main() {}\n#include "lib"', fx_lib=code))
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
    assert parse_stage(expand(code), "fx/main")
    with pytest.raises(InputError, match="no main function"):
        parse_stage(expand(code.replace("main", "mian")), "fx/main")
