"""A project builds alike however and wherever it was saved, and any console can show what is said of it."""

import codecs
import os
import sys
import unicodedata

import pytest

from py13k_builder.project.project import open_project
from py13k_builder.tools.watch.inputs import resolved
from py13k_compressor.text import decode_text
from tests.harness.project import CASES, TRIANGLE, Project, cli, py13k

FILES = {
    "pyproject.toml": '# Réglages\n[tool.py13k]\nname = "café"\ninclude = []\n'
    '[tool.py13k.models]\n"modèles/l épée.obj" = { bits = 5 }\n',
    "py13k-tuning.json": (CASES / "tuning" / "format-1.json").read_text(),
    "modèles/l épée.obj": "mtllib été.mtl\nusemtl rosé\n" + TRIANGLE,
    "modèles/été.mtl": "newmtl rosé\nKd 1 0.5 0.25\n",
    "lumière.frag": '#version 330\n#include "côté.glsl" // à côté\nout vec4 o;\nvoid main() { o = vec4(K); }\n',
    "côté.glsl": "#define K \\\n 0.5\n",
}
MAIN = (
    'from py13k import mesh, shader\nprint(mesh("modèles/l épée.obj")[0].colours, shader("lumière.frag"), """\n""")\n'
)
SAVES = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "ANSI": lambda text: text.rstrip("\n").encode("cp1252"),
    "converted twice": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\r\n").encode("utf-8-sig"),
}


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def built(folder, files, main=MAIN):
    game = Project(folder)
    game.write(files | {"main.py": main})
    result = game.build("--fast", "-o", folder / "a.zip")
    assert (result.exit_code, result.stderr) == (0, "")
    return (folder / "a.zip").read_bytes()


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return built(tmp_path_factory.mktemp("plain"), FILES)


@pytest.mark.parametrize("editor", SAVES)
def test_the_editor_changes_no_byte(plain, tmp_path, editor):
    files = {name: SAVES[editor](text) for name, text in FILES.items()}
    assert built(tmp_path / "mon jeu é", files, SAVES["Notepad"](MAIN)) == plain


def test_accents_as_macos_stores_them_change_no_byte(plain, tmp_path):
    files = {decomposed(name): text for name, text in FILES.items()}
    assert built(tmp_path, files | {"pyproject.toml": decomposed(FILES["pyproject.toml"])}) == plain


@pytest.mark.parametrize(("on_disk", "typed"), [(decomposed, str), (str, decomposed)])
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("pyproject.toml", "[tool.py13k]\nexclude = ['privé/']"),
        ("pyproject.toml", "[tool.py13k]\ninclude = ['été/']"),
        (".gitignore", "privé/"),
    ],
)
def test_patterns_match_however_accents_are_encoded(project, on_disk, typed, file, text):
    files = {on_disk("privé/a"): "x", on_disk("été/b"): "x", file: typed(text)}
    parts = project(files, main=typed("open(input())")).built("--fast")["parts"]
    assert [decomposed(part["name"]) for part in parts if part["kind"] == "data"] == [decomposed("été/b")]


def test_a_file_is_watched_under_its_name_on_disk(project):
    game = project({decomposed("é.frag"): ""}, main="")
    assert resolved(open_project(game.root), ["é.frag"]) == {decomposed("é.frag")}


def test_the_name_of_the_players_folder_has_one_spelling(project):
    game = project({"pyproject.toml": decomposed('[tool.py13k]\nname = "café"')}, main="print(1)")
    assert game.built("--fast")["artifact"].endswith("café.zip")


def test_a_models_name_is_packed_in_one_spelling(tmp_path):
    packed = set()
    for name in "épée", decomposed("épée"):
        (tmp_path / f"{name}.obj").write_text(TRIANGLE)
        assert cli("mesh", "pack", tmp_path / f"{name}.obj", "-o", tmp_path / "a").exit_code == 0
        packed.add((tmp_path / "a").read_bytes())
    assert len(packed) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems read it")
def test_a_path_in_the_wrong_case_is_told_its_right_one(project):
    result = project({"Models/Ship.obj": TRIANGLE}, main="import py13k\npy13k.mesh('models/ship.obj')").build()
    assert result.exit_code == 3
    assert "main.py:2: cannot read models/ship.obj: letter case matters here, and the file is Models/Ship.obj" in (
        result.stderr
    )


def test_every_kind_of_line_end_is_one_line_end():
    assert decode_text(b"a\r\nb\r\r\nc\rd\r\re\n\r", "a") == "a\nb\nc\nd\n\ne\n\n"


def test_a_console_without_unicode_is_shown_escapes(tmp_path):
    (tmp_path / "剣.obj").write_text("mtllib 色.mtl\n" + TRIANGLE, "utf-8")
    result = py13k("mesh", "pack", "剣.obj", "-o", "a", cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert (result.returncode, "\\u5263" in result.stdout, "\\u8272.mtl" in result.stderr) == (0, True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always use Unicode for names")
def test_a_locale_that_cannot_spell_a_name_is_explained(project):
    game = project(FILES, main=MAIN)
    for words in ("glsl", "lumière.frag"), ("build", "--fast"):
        result = py13k(*words, cwd=game.root, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"})
        assert (result.returncode, "PYTHONUTF8=1" in result.stderr, "Traceback" in result.stderr) == (3, True, False)
