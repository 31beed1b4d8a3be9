import os
import sys
import zipfile

import pytest

from py13k_builder.tools.run import how_it_ended
from scripts.desktop import desktop
from tests.harness.project import TRIANGLE, cli, py13k, python

WINDOW = "from py13k.window import open_window\nopen_window('test', (64, 64))\nprint('playing')"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="hides the display and sets Mesa's version")


def run(target, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER") if variables else ()
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return py13k("run", target, env=environment | variables)


def assert_explained(result, message):
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert (result.returncode, result.stdout) == (3, "")


def test_a_project_and_its_zip_both_play(project, gl):
    game = project(main=WINDOW)
    game.built()
    for target in game.root, game.root / "main.py", game.zip:
        result = run(target)
        assert (result.stdout, result.stderr, result.returncode) == ("playing\n", "", 0)


def test_a_game_may_have_its_own_builder_and_compressor(project):
    main = "from py13k import mesh\nimport builder, compressor\nprint(builder.A, compressor.A, len(mesh('a.obj')))"
    assert run(project({"a.obj": TRIANGLE}, main=main, builder="A = 1", compressor="A = 2").root).stdout == "1 2 1\n"


def test_a_games_folders_are_not_hidden_by_the_checkouts(project):
    files = {"game/player.py": "print('mine')", "scripts/desktop.py": "print('mine')"}
    assert run(project(files, main="import game.player, scripts.desktop").root).stdout == "mine\nmine\n"


def test_a_misspelt_import_is_shown_by_its_line(project):
    result = run(project(main="pass\nimport helpr").root)
    assert_explained(result, "main.py:2: the game needs `helpr`")
    assert "check its spelling" in result.stderr


def test_a_missing_package_comes_with_the_command_that_installs_it(project):
    game = project(main="import OpenGL.GL, numpy\nimport hud", hud="import cv2\ntry: import glm\nexcept: pass")
    game.built()
    assert_explained(run(game.root), "-m pip install PyOpenGL opencv-python\n")
    assert_explained(run(game.zip), "pip install PyOpenGL opencv-python\n")


def test_the_games_own_crash_handler_is_called(project):
    result = run(project(main="import sys\nsys.excepthook = lambda kind, *_: print(kind.__name__)\n1 / 0").root)
    assert (result.returncode, result.stdout) == (3, "ZeroDivisionError\n")


@on_linux
@pytest.mark.parametrize("variables", [{"LANG": "C"}, {"SDL_VIDEODRIVER": "x11"}])
def test_a_missing_display_is_explained(project, variables):
    assert_explained(run(project(main=WINDOW).root, **variables), "There is no display")


@on_linux
@pytest.mark.parametrize("version", ["2.1", "3.1"])
def test_an_old_opengl_is_explained(project, x11, version):
    game = project(main=WINDOW)
    with desktop() as display:
        result = run(game.root, DISPLAY=display, MESA_GL_VERSION_OVERRIDE=version)
    assert_explained(result, f"needs OpenGL 3.3, but this computer offers only {version}")


@on_linux
def test_an_old_opengl_is_explained_to_a_game_that_asks_for_no_version(project, gl):
    main = """
        import moderngl, pygame
        pygame.display.set_mode((64, 64), pygame.OPENGL)
        moderngl.get_context().program("#version 330\\nvoid main() {}")
    """
    result = run(
        project(main=main).root,
        SDL_VIDEODRIVER="offscreen",
        MESA_GL_VERSION_OVERRIDE="3.0",
        MESA_GLSL_VERSION_OVERRIDE="130",
    )
    assert_explained(result, "offers only 3.0")


def test_the_dummy_driver_is_explained(project):
    assert_explained(run(project(main=WINDOW).root, SDL_VIDEODRIVER="dummy"), "dummy video driver has no OpenGL")


def test_a_games_own_fault_shows_its_own_lines(project):
    result = run(project(main="def f():\n    1 / 0\nf()").root)
    assert result.returncode == 3
    assert 'main.py", line 2, in f' in result.stderr
    assert "launcher" not in result.stderr and "runpy" not in result.stderr


def test_what_is_not_a_game_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("cat.png", "")
    assert_explained(run(tmp_path / "notes.txt"), "this is not a zip")
    assert_explained(run(tmp_path / "photos.zip"), "no __main__.py")


def test_from_source_a_bad_model_ends_with_the_builds_message(project):
    game = project({"a.obj": TRIANGLE + "f 1 2 4"}, main="from py13k import mesh\nmesh('a.obj')")
    assert_explained(python(game.root / "main.py"), game.build().stderr)


def test_from_source_a_drivers_error_names_the_included_file(project, gl):
    files = {
        "a.vert": "#version 330 core\nvoid main() {}",
        "a.frag": '#version 330 core\n#include "lib/light.glsl"\nvoid main() {}',
        "lib/light.glsl": "// Light.\nfloat light() {\n    return nonsense;\n}",
    }
    main = "from py13k import program\n" + WINDOW.replace("print('playing')", "program('a.vert', 'a.frag')")
    assert_explained(run(project(files, main=main).root), "lib/light.glsl:3: ")


def test_the_entry_can_be_given_as_it_is_to_build(project):
    game = project({"app/__init__.py": "", "app/play.py": "def main(): print('playing')"})
    assert py13k("run", game.root, "--entry", "app.play:main").stdout == "playing\n"
    game.write({"game.zip": ""})
    assert cli("run", game.root / "game.zip", "--entry", "app").exit_code == 2


def test_a_crash_on_windows_is_named_as_windows_names_it():
    assert "0xC0000005" in how_it_ended(3221225477)


def test_an_old_opengl_on_macos_is_put_down_to_the_profile():
    code = "import sys, py13k_builder.ingame.launcher as l; sys.platform = 'darwin'; l.old_opengl((2, 1), (3, 3))"
    assert_explained(python("-c", code), "core profile")
