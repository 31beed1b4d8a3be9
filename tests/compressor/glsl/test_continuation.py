import pytest

from py13k_compressor.glsl.include import expand_includes
from py13k_compressor.glsl.minify import minify
from py13k_compressor.problems import InputError
from tests.harness.shaders import picture

BODY = "out vec4 p;\nvoid main() {\n    p = vec4(0, 0, 0, 1); // art \\\\\n    p.x = .75;\n}\n"
PACK = "#extension GL_ARB_shading_language_420pack : {}\n"


def expand(text, included=""):
    return expand_includes(text.encode(), "a.frag", lambda name: included.encode())


@pytest.mark.parametrize(
    ("head", "continues"),
    [
        ("", False),
        ("#version 330 core\n", False),
        ("#version 410\n", False),
        ("#version 100\n", False),
        ("#version 330\n" + PACK.format("disable"), False),
        ("#version 330\n// " + PACK.format("enable"), False),
        ("#version 420\n", True),
        ("// #version 330\n#version 460 core\n", True),
        ("#version 300 es\n", True),
        ("#version 330\n" + PACK.format("require"), True),
    ],
)
def test_a_backslash_continues_a_comment_only_in_a_version_that_has_continuation(head, continues):
    shaders = expand(head + BODY), expand(head + '#include "body"', BODY), expand('#include "head"\n' + BODY, head)
    for shader in (*shaders, expand((head + BODY).replace("\n", "\r\n"))):
        assert (".75" not in minify(shader)) == continues
        assert "\\\n" not in shader.text


def test_the_driver_draws_from_source_what_the_specification_says(gl):
    shader = expand("#version 330\n" + BODY)
    assert picture(gl, shader.text)[0] == picture(gl, minify(shader))[0] == 191


@pytest.mark.parametrize("version", [330, 420])
def test_code_is_continued_in_every_version_and_later_lines_keep_their_numbers(version):
    text = f"#version {version}\n#define A \\\n .7\\\n5\nout vec4 p; /\\\n* note */\nvoid main() {{ p = vec4(A); }}"
    assert "vec4(.75)" in minify(expand(text))
    with pytest.raises(InputError, match=r"a\.frag:7: `B` is not declared"):
        minify(expand(text.replace("(A)", "(B)")))


def test_a_shader_that_the_game_compiles_itself_is_left_for_the_driver_to_read(project):
    game = project(main=f"print({'#version 330' + chr(10) + BODY!r})")
    assert game.output("--packer", "deflate") == "#version 330\n" + BODY + "\n"
