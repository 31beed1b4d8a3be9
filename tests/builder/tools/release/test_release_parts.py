"""What goes into a release's pictures and archives."""

import io
import os
import shutil
import sys
import tarfile
import zipfile

import numpy as np
import pytest
from PIL import Image

from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from py13k_builder.tools.release import animation, archive, artwork
from py13k_builder.tools.release.film import CLIP_TIME, Film, Shot
from py13k_builder.tools.release.libraries import dependencies, libraries_of
from py13k_builder.tools.release.licences import licences
from py13k_builder.tools.release.names import Names, names_of
from py13k_compressor.problems import InputError


def noise(seed, size=(64, 48)):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 3), np.uint8))


def libraries(game):
    return libraries_of(pipeline.build(open_project(game.root), Options(fast=True)))


def test_the_film_keeps_the_action_and_not_the_menu_or_the_flash():
    film = Film()
    for time in range(0, 20_000, 250):
        flat = Image.new("RGB", (64, 48), "white" if time % 1000 else "black")
        film.add(noise(time) if 9000 <= time < 9000 + CLIP_TIME else flat, time)
    assert [shot.time for shot in film.clip] == list(range(9000, 9000 + CLIP_TIME, 250))
    assert film.still.time in range(9000, 9000 + CLIP_TIME)


def test_an_animation_shrinks_to_fit_and_keeps_the_games_pace(monkeypatch):
    monkeypatch.setattr(animation, "MOST_BYTES", 9000)
    monkeypatch.setattr(animation, "CLIP_SIZE", (64, 48))
    data = animation.animation([Shot(noise(time), time, 0) for time in (0, 50, 200, 250)])
    with Image.open(io.BytesIO(data)) as gif:
        durations = [gif.seek(at) or gif.info["duration"] for at in range(gif.n_frames)]
        assert (len(data) <= 9000, gif.width < 64, durations) == (True, True, [50, 150, 50, 50])


@pytest.mark.parametrize(("name", "size"), [("w" * 90, (300, 1)), ("彗星", (30, 900))])
def test_any_name_and_window_give_a_cover_whose_title_is_inside_it(name, size):
    cover = np.asarray(artwork.cover(Image.new("RGB", size), name))
    assert (cover.shape, cover[:, :20].any(), cover[:, -20:].any()) == ((500, 630, 3), False, False)
    assert cover.any() == name.isascii()  # the font would give boxes for the other


@pytest.mark.parametrize(("name", "stem"), [("NUL", "game-NUL"), ("licences", "game-licences"), ("--x. ", "x")])
def test_a_name_that_no_program_could_have_is_changed(name, stem):
    assert Names(name).stem == stem


def test_a_release_has_the_games_name_whatever_the_zip_is_called(project):
    game = project({"pyproject.toml": "[tool.py13k]\nname = 'comet'\noutput = 'out/a.zip'"}, main="", tool="")
    assert [names_of(open_project(path)).game for path in (game.root, game.root / "tool.py")] == ["comet", "tool"]


def test_a_game_of_plain_pygame_gets_no_numpy(project):
    found = libraries(project(main="import pygame, sqlite3\ndef unused():\n    import numpy\nprint(pygame, sqlite3)"))
    assert (found.packages, "sqlite3" in found.imported, "numpy" in found.unwanted) == (("pygame",), True, True)


@pytest.mark.parametrize(
    ("modules", "wanted"),
    [
        ({"main": "import moderngl\nprint(moderngl)"}, {"moderngl", "_moderngl", "glcontext"}),
        ({"main": "import pygame\nprint(pygame.surfarray)"}, {"numpy"}),
        ({"main": "try:\n    from PIL import Image\n    print(Image)\nexcept ImportError:\n    pass"}, {"PIL"}),
        (
            {"main": "import importlib\nfor name in 'yaml', 'mido':\n    importlib.import_module(name)"},
            {"yaml", "mido"},
        ),
        ({"main": "import hud\nprint(vars(hud))", "hud": "def show():\n    import pytmx"}, {"pytmx"}),
        ({"main": "import runpy\nrunpy.run_path('level.py')", "level": "import tomlkit"}, {"tomlkit"}),
    ],
    ids=["its dependencies", "through pygame", "optional", "by a string", "unhoisted", "in a script"],
)
def test_a_library_that_only_packed_code_imports_is_found(project, modules, wanted):
    found = libraries(project(**modules))
    assert wanted <= set(found.packages) - set(found.unwanted)
    assert "rich" in found.unwanted


def test_a_library_that_is_not_installed_cannot_be_bundled(project):
    with pytest.raises(InputError, match="needs `my_own_engine`, which is not installed"):
        libraries(project(main="import my_own_engine\nmy_own_engine.start()"))


def test_the_launcher_asks_for_the_verified_version_up_to_the_next_major_one():
    major, minor = map(int, np.__version__.split(".")[:2])
    assert list(dependencies(["numpy"])) == [f"numpy>={major}.{minor},<{major + 1}"]


def test_the_licences_are_those_that_the_libraries_came_with():
    found = licences(["moderngl"], [("libx.so.1", __file__, "BINARY")])
    assert b"MIT License" in found["moderngl/LICENSE"]
    assert any(b"PYTHON SOFTWARE FOUNDATION" in text for name, text in found.items() if name.startswith("Python/"))
    assert all(word in found["README.txt"] for word in (b"moderngl 5.", b"libx.so.1"))


@pytest.mark.skipif(sys.platform == "win32", reason="has links and modes")
def test_an_archive_keeps_links_and_modes_and_nothing_of_its_maker(tmp_path):
    (top := tmp_path / "été" / "in").mkdir(parents=True)
    (top / "program").touch(0o700)
    (top / "link").symlink_to("program")
    tar, zipped = archive.as_tar(top.parent), archive.as_zip(top.parent)
    with tarfile.open(fileobj=io.BytesIO(tar)) as opened:
        seen = [(each.name, each.linkname, each.mode, each.uname) for each in opened]
    assert seen == [("été/in/link", "program", 0o755, ""), ("été/in/program", "", 0o755, "")]
    with zipfile.ZipFile(io.BytesIO(zipped)) as opened:
        assert [each.external_attr >> 16 for each in opened.infolist()] == [0o120755, 0o100755]
    again = shutil.copytree(top.parent, tmp_path / "later" / "été", symlinks=True)
    os.utime(again / "in" / "program", (5, 5))
    assert (archive.as_tar(again), archive.as_zip(again)) == (tar, zipped)
