"""What `verify` concludes."""

import os
from pathlib import Path

import pytest
from PIL import Image

from py13k_builder.bundle import pipeline
from py13k_builder.tools.verify import inventory
from tests.harness.project import TRIANGLE, Project
from tests.harness.replay import assert_says, printed, replay_text, script, verify

COUNTING = script("for shade in range(1, 999): show(shade)")
OPENGL = """
    import os, pygame
    from py13k.window import open_window
    context = open_window("test", (64, 48))
    other = context.simple_framebuffer((8, 8))
    for number in range(1, 99):
        context.screen.clear(number / 99)
        if number == 4 and "PY13K_PROJECT" not in os.environ:
            context.screen.clear(1, 1, 1, viewport=(0, 0, 3, 2))
        other.use()
        pygame.display.flip()
"""


def test_a_faithful_zip_passes_whatever_the_budget_and_nothing_is_written(project):
    game = project({"pyproject.toml": '[tool.py13k]\nbudget = "1"'}, main=COUNTING)
    assert_says(verify(game.root, "--frames", 20), 0, "the same 20 frames (20 distinct).")
    assert sorted(os.listdir(game.root)) == ["main.py", "pyproject.toml"]


def test_a_build_that_changes_a_number_is_caught(project, monkeypatch):
    game, build = project(main=COUNTING), pipeline.build

    def faulty_build(*args, **kwargs):
        game.write({"main.py": COUNTING.replace("% 256", "% 7")})
        built = build(*args, **kwargs)
        game.write({"main.py": COUNTING})
        return built

    monkeypatch.setattr(pipeline, "build", faulty_build)
    monkeypatch.setattr("tempfile.tempdir", str(game.root.parent))
    result = verify(game.root)
    assert_says(result, 1, "Frame 7 differs: 64 of 3,072 pixels")
    assert [Path(line.strip()).is_file() for line in result.stderr.splitlines()[-3:]] == [True] * 3


def test_one_pixel_in_one_frame_is_found_and_shown(project, tmp_path):
    main = """
        for shade in range(1, 999):
            screen.set_at((40, 30), (0, 0, PACKED and shade == 5))
            show(shade)
    """
    result = verify(project(main=script(main)).root, "--pictures", tmp_path / "out")
    assert_says(result, 1, "Frame 5 differs: 1 of 3,072 pixels, from (40, 30) to (40, 30), by up to 1 of 255")
    for name, colour in ("source", (0, 0, 0)), ("zip", (0, 0, 1)), ("difference", (255, 0, 255)):
        with Image.open(tmp_path / "out" / f"frame-5-{name}.png") as picture:
            assert picture.convert("RGB").getpixel((40, 30)) == colour


def test_opengl_frames_are_read_from_the_window_the_right_way_up(project, gl, tmp_path):
    result = verify(project(main=OPENGL).root, "--pictures", tmp_path / "out")
    assert_says(result, 1, "Frame 4 differs: 6 of 3,072 pixels, from (0, 46) to (2, 47)")


def test_a_renderers_frames_are_compared(project, home):
    main = """
        from pygame._sdl2.video import Renderer, Window
        renderer = Renderer(Window(size=(20, 10)))
        for shade in range(99):
            renderer.draw_color = shade + (PACKED and shade == 3), 0, 0, 255
            renderer.clear()
            renderer.present()
    """
    assert_says(verify(project(main=script(main)).root, "--pictures", home), 1, "Frame 4 differs: 200 of 200")


def test_a_window_of_another_size_differs(project, tmp_path):
    main = script("screen = pygame.display.set_mode((48, 64) if PACKED else (64, 48))\nshow(1)")
    assert_says(verify(project(main=main).root, "--pictures", tmp_path), 1, "one is 64x48 and the other 48x64")


@pytest.mark.parametrize(
    ("fault", "phrases"),
    [
        ("1 / 0", ["the zip crashed after frame 2", "Traceback", "ZeroDivisionError"]),
        ("os.abort()", ["the zip crashed after frame 2", "Aborted"]),
        ("sys.exit()", ["The source drew frame 3, but the zip quit after frame 2"]),
        ("while True: pass", ["the zip hung after frame 2", "most recent call first", "--timeout"]),
        ("while True: pygame.event.wait()", ["the zip stopped drawing after frame 2"]),
    ],
)
def test_a_zip_that_ends_early_differs(project, fault, phrases):
    main = script(f"show(1)\nshow(2)\nif PACKED:\n    {fault}\nshow(3)")
    assert_says(verify(project(main=main).root, "--timeout", 5 if "pass" in fault else 60), 1, *phrases)


def test_a_zip_that_crashes_on_the_way_out_differs(project):
    main = script("show(1)\nshow(2)\n1 / (not PACKED)")
    assert_says(verify(project(main=main).root, "--frames", 2), 1, "source quit after frame 2, but the zip crashed")


def test_both_may_quit_at_the_same_frame(project):
    assert_says(verify(project(main=script("show(1)\nshow(2)")).root), 0, "same 2 frames", "Then both quit")


def test_a_source_that_does_not_repeat_is_not_the_zips_fault(project, tmp_path):
    main = script("show(1)\nscreen.fill(os.getpid())\nshow(2)")
    result = verify(project(main=main).root, "--pictures", tmp_path)
    assert_says(result, 3, "The source does not repeat", "Frame 2 differs", "frame-2-source-again.png")


def test_a_source_that_crashes_is_shown_by_its_own_lines(project):
    game = project(main=script("show(1)\nshow(2)\n1 / 0"))
    assert_says(verify(game.root), 3, "source itself crashed after frame 2", f'{game.root / "main.py"}", line 10')


@pytest.mark.parametrize(
    ("main", "code", "phrase"),
    [
        ("print('hello')", 3, "Nothing was drawn"),
        (script("while True: pygame.event.wait()"), 3, "Nothing was drawn"),
        (script("while True: show(0)"), 3, "the window was blank for 5 frames"),
        (script("while True: show(9)"), 0, "warning: every frame was the same picture"),
        (script("show(1)\nshow(2)\nwhile True: pygame.event.wait()"), 0, "warning: both then stopped drawing"),
    ],
    ids=["no window", "no frame", "blank", "still", "stuck"],
)
def test_it_says_when_little_or_nothing_is_proved(project, main, code, phrase):
    assert_says(verify(project(main=main).root, "--frames", 5), code, phrase)


def test_a_replay_sets_the_length_unless_frames_does(project, tmp_path):
    (tmp_path / "play").write_text(replay_text("[]", "[]", "[]", "[]"))
    game = project(main=COUNTING)
    assert_says(verify(game.root, "--replay", tmp_path / "play"), 0, "same 3 frames")
    assert_says(verify(game.root, "--replay", tmp_path / "play", "--frames", 9), 0, "same 9 frames")


@pytest.mark.parametrize("entry", ["game/play.py", "game.play", "game.play:main"])
def test_every_form_of_entry_is_started(project, entry):
    play = script("def main(): show(1); show(2)\nif __name__ == '__main__': main()")
    game = project({"game/__init__.py": "", "game/play.py": play})
    assert_says(verify(game.root, "--entry", entry), 0, "same 2 frames")


@pytest.mark.fresh_processes
def test_a_game_may_name_its_modules_like_the_toolchains_own(project):
    names = "builder", "compressor", "queue", "events"
    main = script("import builder, compressor, queue, events\nshow(builder.A + compressor.A + queue.A + events.A)")
    assert_says(verify(project(main=main, **dict.fromkeys(names, "A = 1")).root), 0)


def test_the_source_runs_without_asserts_only_if_the_zip_does(project):
    game = project(main=script("import hud\nshow(1 if PACKED else hud.SHADE)"), hud="SHADE = 2 if __debug__ else 1")
    assert_says(verify(game.root), 1)
    game.write({"pyproject.toml": "[tool.py13k]\nasserts = false"})
    assert_says(verify(game.root), 0)


def test_the_first_look_at_the_events_finds_one_as_in_a_real_window(project):
    main = "import pygame\nscreen = pygame.display.set_mode((8, 8))\nfor frame in range(9):\n"
    main += "    for event in pygame.event.get(): pass\n    screen.set_at((frame, 0), event.type)\n"
    assert_says(verify(project(main=main + "    pygame.display.flip()").root), 0)


def test_every_run_has_a_fresh_copy_and_home_and_the_users_are_untouched(project, tmp_path, monkeypatch):
    main = """
        names = "HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"
        for number, folder in enumerate([".", os.path.expanduser("~"), *(os.environ[name] for name in names)]):
            open(os.path.join(folder, f"save{number}"), "x").close()
            show(number)
    """
    game, home = project(main=script(main)), tmp_path / "home"
    home.mkdir()
    for name in "HOME", "XDG_DATA_HOME":
        monkeypatch.setenv(name, str(home))
    assert_says(verify(game.root), 0, "same 7 frames")
    assert (os.listdir(game.root), os.listdir(home)) == (["main.py"], [])


def test_a_save_at_an_absolute_path_is_read_but_never_changed(project, home):
    Project(home).write({"saves/slot": "7", "saves/old/slot": "1", "saves/spare": "2"})
    main = f"""
        import pathlib, shutil, sqlite3
        saves = pathlib.Path({str(home)!r}, "saves")
        (saves / "draft").write_text((saves / "slot").read_text() + "8")
        os.replace(saves / "draft", saves / "slot")
        shutil.rmtree(saves / "old")
        os.remove(saves / "spare")
        os.makedirs(saves / "new/deep")
        pygame.image.save(screen, saves / "new/shot.png")
        sqlite3.connect(saves / "scores").execute("create table best (score)")
        print((saves / "slot").read_text(), *os.listdir(saves), *os.listdir(saves / "new"))
    """
    before = {path: path.is_file() and path.read_bytes() for path in home.rglob("*")}
    assert printed(project(main=script(main))) == ["78 new scores slot deep shot.png"]
    assert {path: path.is_file() and path.read_bytes() for path in home.rglob("*")} == before


def test_a_hidden_folder_that_the_game_names_is_in_the_copy(project):
    game = project({".art/ship": "", ".notes/plan": ""}, main="import os\nprint(*os.listdir('.art'), *os.listdir())")
    assert printed(game) == ["ship .art main.py"]


def test_the_zip_cannot_lean_on_the_sources_files(project, monkeypatch):
    main = script("show(1 + any(os.path.exists(os.path.join(each, 'level')) for each in ['.', *sys.path]))")
    game = project({"level": "", "pyproject.toml": "[tool.py13k]\nexclude = ['level']"}, main=main)
    monkeypatch.chdir(game.root)
    monkeypatch.setenv("PYTHONPATH", ".")
    assert_says(verify(".", "--pictures", "../out"), 1, "Frame 1 differs")


def test_the_copy_leaves_out_tools_folders_and_never_writes_through_a_link(project, tmp_path):
    main = """
        open("score", "w").close()
        if not PACKED and sorted(os.listdir()) != ["empty", "main.py", "score"]:
            sys.exit(str(os.listdir()))
        show(1)
    """
    game = project({".git/HEAD": "", "env/pyvenv.cfg": "", "node_modules/a.js": ""}, main=script(main))
    (game.root / "empty").mkdir()
    (game.root / "real").write_text("900")
    (game.root / "real").rename(game.root / ".git" / "real")
    (game.root / "score").symlink_to(game.root / ".git" / "real")
    (game.root / "empty" / "circle").symlink_to(game.root)
    assert_says(verify(game.root), 0)
    assert (game.root / "score").read_text() == "900"


def test_a_lone_script_in_a_big_folder_takes_what_it_names(project, monkeypatch):
    monkeypatch.setattr(inventory, "MOST_BYSTANDERS", 3)
    main = script("import levels\nshow(1 if PACKED else levels.count() == 9 > len(os.listdir()))")
    files = {f"{folder}{number}.txt": "" for folder in ("clutter", "zones/") for number in range(9)}
    game = project(files, toy=main, levels="import os\ndef count(): return len(os.listdir('zones'))")
    assert_says(verify(game.root / "toy.py"), 0, "only part of it was copied")


def test_a_replay_that_the_game_has_outgrown_is_pointed_out(project, tmp_path):
    (tmp_path / "play").write_text(replay_text("[]", "[]", "[]", "[]"))
    game = project(main=script("show(1)\nshow(2)"))
    assert_says(verify(game.root, "--replay", tmp_path / "play"), 0, "the recorded play went on for longer")


def test_a_library_that_needs_a_display_is_not_the_games_fault(project):
    assert_says(verify(project(main="raise SystemExit('freeglut: failed to open display')").root), 3, "`xvfb-run`")


def test_neither_cache_makes_a_difference(project, monkeypatch):
    """The source writes a simplified model as it runs, and the zip its unpacked code."""
    monkeypatch.setattr("py13k_compressor.pack.choose.LEAST_TO_CACHE", 0)
    settings = "[tool.py13k]\npacker = 'mix'\nmodels = { 'a.obj' = { triangles = 5 } }"
    code = "from py13k import mesh\nmesh('a.obj')\nfor _ in range(3): show(os.urandom(1)[0])"
    game = project({"a.obj": TRIANGLE, "pyproject.toml": settings}, main=script(code))
    assert_says(verify(game.root), 0, "the same 3 frames")


def test_a_missing_file_is_shown_without_the_harness(project):
    result = verify(project(main=script("pygame.image.load('lost.png')")).root)
    assert ("FileNotFoundError" in result.output, "overlay.py" in result.output) == (True, False)


def test_a_pool_of_processes_lets_the_game_end(project):
    main = "import multiprocessing\nif __name__ == '__main__':\n    pool = multiprocessing.Pool(1)\n"
    play = "    import game\n    for shade in pool.map(abs, [1, 2]): game.show(shade)"
    result = verify(project(main=main + play, game=script("")).root, "--timeout", 20)
    assert_says(result, 0, "the same 2 frames", "both quit")
