import json
import os
import random
import re
import zipfile
from itertools import pairwise

import pytest

from tests.harness.project import TRIANGLE, cli, py13k, python

VERTEX = '#version 330 core\n#include "size.glsl"\nvoid main() {\n    gl_Position = vec4(SIZE); // why\n}\n'
FRAGMENT = "#version 330 core\nout vec4 pixel;\nvoid main() {\n    pixel = vec4(1);\n}\n"
MAIN = """
    import rules, sys
    from py13k import mesh, program
    def draw():
        return mesh("ship.obj"), program("a.vert", "a.frag")
    print(draw() if sys.argv[1:] else rules.LIVES)
"""
FILES = {"ship.obj": TRIANGLE, "a.vert": VERTEX, "a.frag": FRAGMENT, "size.glsl": "#define SIZE 1.\n"}


@pytest.fixture
def game(project):
    return project(FILES, main=MAIN, rules="LIVES = 3")


def test_the_zip_runs_under_any_name_and_unzipped(game, tmp_path):
    game.built()
    renamed = game.zip.rename(tmp_path / "spielé 1.bin")
    with zipfile.ZipFile(renamed) as archive:
        assert archive.testzip() is None
        archive.extractall(tmp_path / "folder")
    assert python(renamed).stdout == python(tmp_path / "folder").stdout == "3\n"


def test_json_accounts_for_every_byte(game):
    report = game.built("--budget", "4 KiB")
    size = game.zip.stat().st_size
    parts = {part["name"]: part for part in report.pop("parts")}
    assert report == {
        "format": 1,
        "bytes": size,
        "budget": 4096,
        "fits": True,
        "artifact": str(game.zip),
        "packer": "deflate",
        "startup_seconds": 0,
        "requires": ["moderngl", "numpy"],
        "contents": {},
        "left_out": {},
    }
    assert sum(part["packed_bytes"] for part in parts.values()) == size
    kinds = {"main.py": "python", "ship.obj": "model", "a.frag": "shader", "py13k/gpu.py": "kit", "zip headers": "zip"}
    assert {name: parts[name]["kind"] for name in kinds} == kinds
    assert parts["ship.obj"]["source_bytes"] == len(TRIANGLE)
    assert parts["zip headers"]["packed_bytes"] in (120, 121)


def test_a_part_is_charged_what_it_costs_after_compression(project):
    noise = random.Random(1).randbytes(500).hex()
    game = project(main="import noisy, dull", noisy=f"print('{noise}')", dull=f"print('{'z' * 1000}')")
    costs = {part["name"]: part["packed_bytes"] for part in game.built()["parts"]}
    assert 500 < costs["noisy.py"] < 580
    assert costs["dull.py"] < 30


def test_the_table_shows_parts_and_what_is_left(game):
    result = game.build()
    size = game.zip.stat().st_size
    assert "ship.obj" in result.stdout
    assert f"{size:,} bytes, {13312 - size:,} bytes left of a budget of 13,312" in result.stdout
    assert "\x1b" not in result.output


def test_a_budget_is_met_to_the_byte(game):
    size = game.built()["bytes"]
    assert game.build("--budget", size).exit_code == 0
    assert game.build("--budget", size - 1).exit_code == 1


def test_over_budget_says_by_how_much_and_keeps_the_last_zip(game):
    report = game.built()
    last = game.zip.read_bytes()
    game.write({"rules.py": "LIVES = 4"})
    result = game.build("--budget", "200", "--json")
    over = json.loads(result.stdout)
    assert (result.exit_code, over["fits"], over["artifact"]) == (1, False, None)
    assert f"{over['bytes'] - 200:,} bytes over the budget of 200" in result.stderr
    own = [part for part in report["parts"] if part["kind"] not in ("kit", "startup", "zip")]
    assert max(own, key=lambda part: part["packed_bytes"])["name"] in result.stderr
    assert game.zip.read_bytes() == last


def config(text):
    return {"pyproject.toml": f"[project]\nname = 'x'\n[tool.py13k]\n{text}"}


@pytest.mark.parametrize(
    ("files", "flags", "status", "message"),
    [
        ({}, ["--budget", "lots"], 2, "--budget: `lots` is not a size"),
        ({}, ["--budget", "0"], 2, "--budget: `0` is not a size"),
        (config("budget = -5"), [], 2, "pyproject.toml:4: `-5` is not a size"),
        (config("budget = 13k"), [], 2, "pyproject.toml:4: not valid TOML"),
        (config("budgit = '13k'"), [], 2, "pyproject.toml:4: [tool.py13k] has no setting `budgit`"),
        ({"pyproject.toml": "[tools.py13K]\nbudget = 1"}, [], 2, "pyproject.toml:1: py13k would not read this table"),
        (config("name = 7"), [], 2, "pyproject.toml:4: `name` must be text"),
        (config("name = '../x'"), [], 2, "pyproject.toml:4: `../x` cannot be the name of a file"),
        (config("novel = 1\nformat = 2"), [], 2, "pyproject.toml:5: these settings are format 2"),
        (config("include = 'art'"), [], 2, "pyproject.toml:4: `include` must be a list of texts"),
        (config("exclude = ['../art']"), [], 2, "pyproject.toml:4: `../art` leads out of the project"),
        (config("include = ['[z-a]']"), [], 2, "pyproject.toml:4: `[z-a]` is not a pattern"),
        (config("keep = ['on load']"), [], 2, "pyproject.toml:4: `on load` is not a name"),
        (config("safe = 'yes'"), [], 2, "pyproject.toml:4: `safe` must be true or false"),
        (config("startup = nan"), [], 2, "pyproject.toml:4: `startup` must be a number of seconds"),
        (config("packer = 'zip'"), [], 2, "pyproject.toml:4: there is no packer `zip`"),
        (config("entry = 'play.py'"), [], 2, "pyproject.toml:4: the project has no file play.py"),
        ({}, ["--entry", "play"], 2, "--entry: the project has no module `play`"),
        ({}, ["--entry", "rules:play"], 2, "--entry: rules.py has no function `play`"),
        ({}, ["--entry", "a b"], 2, "--entry: `a b` cannot be an entry"),
        ({"ship.obj": TRIANGLE + "f 1 2 19"}, [], 3, "ship.obj:5: face uses vertex 19, but the file has only 3"),
        ({"ship.obj": b"\x00\x01\x02"}, [], 3, "ship.obj: this is not a text file"),
        ({"ship.obj": ""}, [], 3, "ship.obj: the model has no faces"),
        (
            {"main.py": MAIN.replace("ship.obj", "boat.obj")},
            [],
            3,
            "main.py:4: cannot read boat.obj: there is no such file",
        ),
        (
            {"main.py": MAIN.replace("ship.obj", "../ship.obj")},
            [],
            3,
            "main.py:4: cannot read ../ship.obj: it is outside",
        ),
        ({"main.py": MAIN.replace("ship.obj", "a.vert")}, [], 3, "a.vert: this kind of file is not read as a model"),
        ({"main.py": MAIN.replace('"ship.obj"', "rules.NAME")}, [], 3, "main.py:4: mesh() needs one path written out"),
        ({"main.py": MAIN + "    load = mesh"}, [], 3, "main.py:6: mesh must be called directly"),
        ({"a.frag": FRAGMENT.replace("(1);", "(1)")}, [], 3, "a.frag:4: expected `;`, but found `}`"),
        ({"a.frag": ""}, [], 3, "a.frag: the shader has no main function"),
        ({"size.glsl": '\n\n#include "a.vert"'}, [], 3, "size.glsl:1: the includes go round in a circle"),
        ({"a.vert": VERTEX.replace("size", "sise")}, [], 3, "a.vert:2: cannot include sise.glsl"),
        ({"rules.py": "A = 1\ndef f(:"}, [], 3, "rules.py:2: invalid syntax"),
        ({"rules.py": "A = 1\nreturn A"}, [], 3, "rules.py:2: 'return' outside function"),
        ({"rules.py": b"A = 1\n\n\nB = '\xe9'"}, [], 3, "rules.py:4: this line is not valid utf-8"),
        ({"rules.py": "A = 1".encode("utf-16")}, [], 3, "rules.py: Python cannot read this file"),
    ],
)
def test_bad_input_is_explained_and_the_last_zip_stays(game, files, flags, status, message):
    game.built()
    last = game.zip.read_bytes()
    game.write(files)
    result = game.build(*flags)
    assert result.stderr.startswith(message)
    assert result.stderr.endswith(".\n") and result.stderr.count("\n") >= 2, "it should end by saying what to do"
    assert (result.exit_code, result.stdout) == (status, "")
    assert (game.zip.read_bytes(), os.listdir(game.zip.parent)) == (last, [game.zip.name])


def test_an_error_is_one_json_object_too(game):
    game.write({"rules.py": "A = 1\ndef f(:"})
    error = json.loads(game.build("--json").stdout)["error"]
    assert (error["file"], error["line"], error["cause"]) == ("rules.py", 2, "invalid syntax")


@pytest.mark.parametrize("names", [["level.txt"], ["__main__.py", "rules.py"]])
def test_the_output_never_replaces_a_zip_of_the_users_own(project, tmp_path, names):
    with zipfile.ZipFile(backup := tmp_path / "backup.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "")
    before, result = backup.read_bytes(), project(main="pass").build("-o", backup)
    assert (result.exit_code, "not a game" in result.stderr, backup.read_bytes()) == (2, True, before)


def test_the_output_never_replaces_source(game):
    assert game.build("-o", game.root / "rules.py").exit_code == 2
    assert game.build("-o", game.root).exit_code == 2
    assert game.build("-o", f"{game.root}/out/").exit_code == 2
    assert (game.root / "rules.py").read_text() == "LIVES = 3"
    with zipfile.ZipFile(game.root / "essay.docx", "w") as essay:
        essay.writestr("words.xml", "")
    assert game.build("-o", game.root / "essay.docx").exit_code == 2
    assert game.built("-o", game.root / "game.bin") == game.built("-o", game.root / "game.bin")


def test_naming_the_entry_package_builds_its_project(project):
    game = project({"app/__init__.py": "", "app/__main__.py": "import app.rules", "app/rules.py": "print(1)"})
    assert "Build the folder above it, with --entry app" in cli("build", game.root / "app").stderr
    game.write(config("entry = 'app'"))
    assert cli("build", game.root / "app").exit_code == 0
    assert python(game.zip).stdout == "1\n"


def test_a_write_that_fails_keeps_the_last_zip(game, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    game.built()
    last = game.zip.read_bytes()
    game.write({"rules.py": "LIVES = 4"})
    monkeypatch.setattr(os, "fsync", full_disk)
    result = game.build()
    assert result.exit_code == 3
    assert "No space left on device" in result.stderr
    assert (game.zip.read_bytes(), os.listdir(game.zip.parent)) == (last, [game.zip.name])


def test_a_link_that_leaves_the_project_is_refused(game, tmp_path):
    (game.root / "ship.obj").rename(tmp_path / "ship.obj")
    (game.root / "ship.obj").symlink_to(tmp_path / "ship.obj")
    assert "cannot read ship.obj: it is outside the project" in game.build().stderr


def test_the_build_never_runs_the_game(project, tmp_path):
    trap = f"import pathlib\npathlib.Path({str(tmp_path / 'ran')!r}).touch()"
    game = project(main=f"from trap import *\nfrom json import *\n{trap}", trap=trap)
    assert py13k("build", cwd=game.root).returncode == 0
    assert not (tmp_path / "ran").exists()


def test_flags_override_settings(project, tmp_path):
    settings = config("name = 'one'\nentry = 'a.py'\nbudget = 100\noutput = 'out/a.zip'")
    game = project(settings, a="print('a')", b="print('b')")
    assert game.build().exit_code == 1
    assert game.built("--budget", "1k")["artifact"] == str(game.root / "out" / "a.zip")
    assert game.packed("--budget", "1k", "--entry", "b.py", "-o", tmp_path / "b.zip").stdout == "b\n"


@pytest.mark.parametrize(
    ("entry", "printed"),
    [
        ("app", "init\n__main__ 1\n"),
        ("app.start:go", "init\ngone\n"),
        ("app.start", "init\nscript\n"),
        ("bin/go.py", "2\n"),
    ],
)
def test_each_form_of_entry_builds_and_runs_alike(project, entry, printed):
    files = {
        "src/app/__init__.py": "print('init')",
        "src/app/__main__.py": "from .start import N\nprint(__name__, N)",
        "src/app/start.py": "N = 1\ndef go(): print('gone')\nif __name__ == '__main__': print('script')",
        "bin/go.py": "import near\nprint(near.N)",
        "bin/near.py": "N = 2",
    }
    game = project(files | config(f"entry = '{entry}'"))
    assert game.packed().stdout == py13k("run", game.root).stdout == printed


def test_one_file_is_a_project_and_leaves_its_neighbours_zip_alone(project):
    game = project(config("name = 'big'\noutput = 'big.zip'"), main="print(1)", toy="print(2)")
    assert cli("build", game.root / "toy.py").exit_code == 0
    assert python(game.root / "dist" / "toy.zip").stdout == "2\n"
    assert not (game.root / "big.zip").exists()


def test_no_entry_and_no_project_are_usage_errors(project, tmp_path):
    assert "no main.py or __main__.py" in project().build().stderr
    assert cli("build", tmp_path / "absent").exit_code == 2


def test_assets_can_be_named_in_any_way_that_python_allows(project):
    main = """
        import py13k as kit
        from py13k import *
        def late():
            from py13k import mesh as load
            return load("./ship.obj")
        def unrelated(mesh):
            return mesh("no file")
        ship = kit.mesh("ship.obj")[0]
        print(isinstance(ship, Part), ship.name, late()[0].triangles.tolist(), ship.colours.tolist(), unrelated(len))
        print("SIZE" in shader("a.vert"))
    """
    assert project(FILES, main=main).output().startswith("True ship [[[0.0, 0.0, 0.0], [0.99")


def test_a_game_carries_only_the_kit_that_it_uses(project):
    game = project(FILES, main="from py13k import shader\nprint(shader('a.vert'))")
    assert game.packed().stdout == "#version 330\nvoid main(){gl_Position=vec4(1);}\n"
    assert "import" not in game.code()


@pytest.mark.soak
def test_the_packer_is_the_smallest_that_starts_in_time(project):
    words = random.Random(1).choices(dir(os) + dir(json), k=1500)
    game = project(main="".join(f"print('{a}', {len(b)}, '{b}')\n" for a, b in pairwise(words)))
    sizes = {packer: game.built("--packer", packer)["bytes"] for packer in ("deflate", "lzma", "mix")}
    assert (game.built()["packer"], game.zip.stat().st_size) == ("mix", min(sizes.values()))
    assert game.built("--fast")["packer"] != "mix"
    game.write(config("startup = 0.02"))
    hurried = game.built()
    assert hurried["packer"] != "mix"
    assert hurried["startup_seconds"] <= 0.02


def test_version():
    assert cli("--version").stdout == "py13k 0.1.0\n"


def test_a_long_path_breaks_between_its_words(project, monkeypatch):
    name = "assets/characters/forest_creatures/walking_animation_frames.txt"
    monkeypatch.setenv("COLUMNS", "56")
    table = project({name: "a"}, main=f"open({name!r})").build("--fast").stdout
    assert name not in table and all(word in table for word in re.findall("[a-z]+", name))
