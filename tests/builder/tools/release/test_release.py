"""`py13k release`, short of freezing. tests/soak/test_standalone.py has that."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from py13k_builder.project.release_record import RECORD_FILE
from py13k_builder.tools.release import standalone
from py13k_builder.tools.release.names import Names
from tests.harness.project import Project, cli, shipped
from tests.harness.replay import script

GAME = script("""
    print("playing", sys.argv[1:])
    for shade in range(0, 240, 20):
        pygame.event.get()
        show(shade)
""")
ODD_NAME = "-Zoë's $(touch x) {{ 7 }} `y` #1"
PAGE = {"project.zip", "project.pyz", "play-project.py", "README.txt", "cover.png", "icon.png", "animation.gif"}


def release(game, *flags):
    with game.hurrying():
        return cli("release", game.root, *flags)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def frozen(monkeypatch):
    """An archive that says which zip it is of, in place of a minute of PyInstaller."""
    monkeypatch.setattr(standalone, "check_installed", lambda: None)
    monkeypatch.setattr(standalone, "standalone", lambda built, *_: b"archive of " + built.archive)
    return Names("project").archive


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    game = Project(tmp_path_factory.mktemp("odd") / "game")
    game.write({"main.py": GAME, "pyproject.toml": f"[tool.py13k]\nname = {json.dumps(ODD_NAME)}"})
    result = release(game)
    assert result.exit_code == 0, result.output
    return game, game.root / "dist" / "release", ODD_NAME.lstrip("-")


def test_the_zip_is_the_one_that_build_makes(odd):
    game, folder, stem = odd
    assert [path.name for path in (game.root / "dist").iterdir()] == ["release"]
    assert (folder / f"{stem}.zip").read_bytes() == Path(game.artifact()).read_bytes()
    assert (folder / f"{stem}.pyz").read_bytes().endswith((folder / f"{stem}.zip").read_bytes())


@pytest.mark.skipif(sys.platform == "win32", reason="runs the lines for macOS and Linux")
def test_the_instructions_play_the_game_whatever_its_name(odd, tmp_path):
    _, folder, _ = odd
    # The uv that stands in here installs nothing.
    for name, words in ("python3", ""), ("uv", "shift\n"):
        (tmp_path / name).write_text(f'#!/bin/sh\n{words}exec "{sys.executable}" "$@"')
        (tmp_path / name).chmod(0o755)
    text, before = (folder / "README.txt").read_text("utf-8"), files_in(folder)
    lines = dict.fromkeys(re.findall(r"^    ((?:uv run '[^\n]*\"'\"|python3 '|chmod).*)", text, re.MULTILINE))
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    played = [subprocess.check_output(f"{line} one", shell=True, cwd=folder, env=os.environ | path) for line in lines]
    assert played == [b"playing ['one']\n"] * 3
    assert files_in(folder) == before
    assert "py 'Zoë''s $(touch x) {{ 7 }} `y` #1.zip'" in text
    assert ("pip install pygame\n" in text, "numpy" in text, "OpenGL" in text) == (True, False, False)
    assert all(os.access(each, os.X_OK) for each in folder.glob("*.py*") if each.name != RECORD_FILE)


def test_the_launcher_declares_its_libraries_as_pep_723_has_it(odd):
    (launcher,) = odd[1].glob("play-*.py")
    (block,) = re.findall(r"(?m)^# /// script$\s((?:^#(?:| .*)$\s)+)^# ///$", launcher.read_text("ascii"))
    metadata = tomllib.loads(re.sub(r"(?m)^# ?", "", block))
    assert {each.partition(">")[0] for each in metadata["dependencies"]} | {"pygame"} == {"pygame", "pygame-ce"}
    assert metadata["requires-python"].startswith(f">=3.{sys.version_info.minor},")


def test_the_pictures_are_of_the_play_and_no_file_names_the_developers_folder(odd):
    game, folder, _ = odd
    with Image.open(folder / "cover.png") as cover, Image.open(folder / "animation.gif") as animation:
        assert (cover.size, animation.size, animation.n_frames > 2) == ((630, 500), (640, 480), True)
        assert cover.getpixel((90, 20))[0] > 150  # the square at its brightest, and not the first frame's black
    assert [name for name, data in files_in(folder).items() if os.fsencode(game.root.parent) in data] == []


@pytest.mark.parametrize(
    ("code", "flags", "status", "words"),
    [
        (GAME, ["--budget", "200"], 1, "over the budget of 200"),
        (script("show(99 * PACKED + 9)"), [], 1, "The zip differs from its source"),
        (script("show(1); show(2); sys.exit(4)"), [], 3, "add --no-verify"),
        (script("show(1); show(2); sys.exit(4)"), ["--no-verify"], 3, "The zip ended with status 4"),
        ("print(1)", ["--no-verify"], 3, "drew nothing"),
        (GAME, ["--icon", __file__], 3, "it is not a picture"),
        (GAME, ["--cover", "none.png"], 3, "none.png: cannot read it"),
        (GAME, ["--reuse"], 2, "needs --standalone"),
        (GAME, ["-o", f"{__file__}/in"], 2, "this is not a folder"),
    ],
    ids=range(9),
)
def test_what_cannot_be_released_is_refused_and_nothing_is_written(project, code, flags, status, words):
    result = release(game := project(main=code), *flags)
    assert (result.exit_code, words in result.stderr) == (status, True), result.output
    assert not (game.root / "dist").exists()


def test_without_pyinstaller_standalone_says_what_to_install(project, monkeypatch):
    monkeypatch.setattr(standalone, "find_spec", lambda name: None)
    result = release(project(main=GAME), "--standalone")
    assert (result.exit_code, '".[standalone]"' in result.stderr) == (2, True)


@pytest.mark.parametrize("name", sorted(PAGE))
def test_a_file_of_the_users_is_never_replaced(project, name):
    game = project({f"out/{name}": "mine"}, main=GAME)
    result = release(game, "-o", game.root / "out")
    assert (result.exit_code, f"{name}: the release would replace" in result.stderr) == (2, True)
    assert files_in(game.root / "out") == {name: b"mine"}


def test_a_later_release_replaces_its_own_files_and_removes_an_archive_of_an_older_zip(project, frozen, tmp_path):
    game, out = project(main=GAME), tmp_path / "out"
    Project(out).write({"notes.txt": "mine"})
    assert release(game, "-o", out, "--no-verify").exit_code == 0
    assert release(game, "-o", out, "--standalone", "--reuse").exit_code == 0
    first = files_in(out)
    assert first.keys() == PAGE | {frozen, "notes.txt", RECORD_FILE}
    assert first[frozen] == b"archive of " + first["project.zip"]
    assert frozen.encode() in first["README.txt"]

    game.write({"main.py": GAME + "print(2)"})
    assert "is of another zip" in release(game, "-o", out, "--standalone", "--reuse").stderr
    assert files_in(out) == first
    assert f"Removed {frozen}" in release(game, "-o", out, "--no-verify").stdout
    later = files_in(out)
    assert later.keys() == first.keys() - {frozen}
    assert (later["project.zip"] != first["project.zip"], frozen.encode() in later["README.txt"]) == (True, False)

    (out / "README.txt").write_text("Edited")
    assert "README.txt: the release would replace this file, which has been changed" in release(game, "-o", out).stderr


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ('{"format": 2}', "for a newer py13k"),
        ('{"format": 1, "name": "project", "zip": "", "files": {"../main.py": ""}}', "is damaged"),
        ('{"format": 1, "name": "other", "zip": "", "files": {"a": "%s"}}', "the release of another game, other"),
    ],
)
def test_a_record_of_format_1_is_read_and_no_other(project, tmp_path, record, words):
    empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    Project(tmp_path / "out").write({RECORD_FILE: record.replace("%s", empty), "a": ""})
    result = release(project(main=GAME), "-o", tmp_path / "out")
    assert (result.exit_code, words in result.stderr) == (2, True), result.output


def test_a_release_inside_the_project_does_not_get_into_the_next_one(project):
    code = script("""
        import glob
        for shade, name in enumerate(sorted(glob.glob("**/*.png", recursive=True)) * 2):
            pygame.image.load(name)
            show(50 + 50 * shade)
    """)
    game = project({"pyproject.toml": "[tool.py13k]\nname = 'project'"}, main=code)
    Image.new("RGB", (2, 2)).save(game.root / "art.png")
    assert release(game, "-o", game.root / "page", "--no-verify").exit_code == 0
    first = files_in(game.root / "page")
    assert shipped(game) == {"art.png"}
    result = release(game, "-o", game.root / "page")
    assert (result.exit_code, files_in(game.root / "page") == first) == (0, True), result.output
    Image.new("RGB", (2, 2)).save(game.root / "page" / "icon.png")
    assert shipped(game) == {"art.png", "page/icon.png"}


def test_the_icon_is_the_games_own_and_a_cover_that_is_given_loses_its_notes(project, tmp_path):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Kim Private")
    Image.new("RGB", (100, 50), "blue").save(tmp_path / "mine.png", pnginfo=notes)
    icon = "icon = pygame.Surface((2, 2)); icon.set_at((0, 0), 'green'); icon.set_colorkey(0)"
    game = project(main=script(f"{icon}\npygame.display.set_icon(icon)\nshow(9)"))
    assert release(game, "--no-verify", "--cover", tmp_path / "mine.png").exit_code == 0
    folder = game.root / "dist" / "release"
    with Image.open(folder / "icon.png") as made, Image.open(folder / "cover.png") as cover:
        assert (made.getpixel((60, 60)), made.getpixel((200, 200))[3]) == ((0, 255, 0, 255), 0)
        assert cover.getcolors() == [(630 * 500, (0, 0, 255))]
    assert b"Kim" not in (folder / "cover.png").read_bytes()


def test_a_library_that_may_be_a_strangers_on_an_index_gets_no_launcher(project):
    game = project(main=GAME + "if len(sys.argv) > 5:\n    import my_own_engine")
    result = release(game, "--no-verify")
    assert "no launcher, since `my_own_engine`" in result.stderr
    written = files_in(game.root / "dist" / "release")
    assert (PAGE - written.keys(), b"uv" in written["README.txt"]) == ({"play-project.py"}, False)
