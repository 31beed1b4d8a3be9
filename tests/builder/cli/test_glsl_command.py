import pytest

from tests.harness.project import cli

SHADER = '#version 330 core\n#include "lib.glsl"\nuniform float level;\nout vec4 colour;\n'
SHADER += "void main() {\n#ifdef FOG\n    discard;\n#endif\n    colour = vec4(halved(level));\n}\n"
MINIFIED = "#version 330\nuniform float level;out vec4 colour;void main(){colour=vec4(level*.5);}"


@pytest.fixture(autouse=True)
def shaders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "fx", "other":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.frag").write_text(SHADER)
    (tmp_path / "fx" / "lib.glsl").write_text("float halved(float value) {\n    return value * 0.5;\n}\n")


def test_it_prints_or_writes_each_shader(tmp_path):
    assert cli("glsl", "fx/a.frag").stdout == MINIFIED + "\n"
    assert cli("glsl", "fx/a.frag", "fx/lib.glsl", "-o", "out").exit_code == 0
    assert (tmp_path / "out" / "a.frag").read_text() == MINIFIED
    assert (tmp_path / "out" / "lib.glsl").read_text() == "float halved(float value){return value*0.5;}"


def test_a_macro_of_the_hosts_stays_open():
    branches = cli("glsl", "fx/a.frag", "--open", "FOG").stdout.split("#")
    assert any("FOG" in branch and "discard" in branch for branch in branches)


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("fx/lib.glsl other/a.frag -o out", 3, "other/a.frag:2: cannot include lib.glsl"),
        ("gone.frag", 3, "gone.frag: cannot read it: there is no such file"),
        ("fx/a.frag -o fx", 2, "the output would replace this shader"),
        ("fx/a.frag other/a.frag -o out", 2, "it has the same name as"),
        ("fx/a.frag -o fx/lib.glsl", 2, "the output is not a folder"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(tmp_path, words, code, message):
    result = cli("glsl", *words.split())
    assert (result.exit_code, message in result.stderr) == (code, True), result.output
    assert not (tmp_path / "out").exists()
    assert (tmp_path / "fx" / "a.frag").read_text() == SHADER


def test_the_search_keeps_inputs_and_outputs_in_their_order(tmp_path):
    lines = [f"{word} vec{2 + at % 3} {word}{at};" for at in range(6) for word in ("in", "uniform", "out")]
    (tmp_path / "a.vert").write_text("#version 330\n" + "\n".join(lines) + "\nvoid main() { out0 = in0.yx; }")
    text = cli("glsl", "a.vert").stdout
    assert text.count("uniform ") == 3
    for word in "in", "out":
        places = [text.index(f"{word}{at}") for at in range(6)]
        assert places == sorted(places)


def test_only_a_minified_shader_is_replaced(tmp_path):
    text = "#version 330\nout vec4 pixel;\nvoid main() { pixel = vec4(1); }\n"
    for folder in "a", "b":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "sky.frag").write_text(text)
    codes = [cli("glsl", tmp_path / "a" / "sky.frag", "-o", tmp_path / out).exit_code for out in ("out", "out", "b")]
    assert (codes, (tmp_path / "b" / "sky.frag").read_text()) == ([0, 0, 2], text)
