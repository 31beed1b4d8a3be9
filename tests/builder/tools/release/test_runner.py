"""The runner, run by this Python. tests/soak/test_standalone.py has it frozen."""

import io
import os
import shutil
import ssl
import sys
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image

from py13k_builder.cli.main import main
from py13k_builder.ingame.runner import unfreeze
from py13k_builder.ingame.runner.attendant import native_crash
from py13k_builder.ingame.runner.crash_report import native_traceback, without_folder
from py13k_builder.tools.release.standalone import SCRIPT
from scripts.desktop import Window, desktop, pixels_near, started
from tests.harness.project import python
from tests.harness.windows import window_where

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="hides the display and sets Mesa's version")

WINDOW = "import pygame\npygame.display.init()\npygame.display.set_mode((64, 48))\n"
CRASH = WINDOW + "def share(loot, crew):\n    return loot / len(crew)\nprint(share(5, []))\n"
FAULT = "import ctypes\ndef draw():\n    return ctypes.string_at(0)\nprint(draw(), draw())\n"
OPENGL = "from py13k.window import open_window\nopen_window('test', (64, 64))"
SPLASH, BUTTON = (10, 200, 90), (255, 180, 84)
REPORT_1 = """py13k crash report, format 1
Game: project
System: Windows-10-10.0.19045-SP0, Python 3.11.9

Traceback (most recent call last):
  File ".\\project.zip\\__main__.py", line 1, in <module> at 6-1:9
ZeroDivisionError: division by zero
"""


def plain_zip(path, code, name="__main__.py"):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(name, code)
    return path


class Runner:
    def __init__(self, folder):
        self.zip, self.script = folder / "py13k-game" / "cométe.zip", folder / "py13k_runner.py"
        self.zip.parent.mkdir(parents=True)
        self.script.write_text(SCRIPT % 0)
        Image.new("RGB", (90, 70), SPLASH).save(self.zip.with_name("splash.png"))

    def holding(self, game, *flags):
        shutil.copy(game.artifact("--packer", "deflate", *flags), self.zip)
        return self

    def run(self, *arguments, **options):
        return python(self.script, *arguments, **options)

    def shown(self, display, **variables):
        command = ["sh", "-c", '"$@" 2>&1', "sh", sys.executable, str(self.script)]
        return started(command, on_desktop(DISPLAY=display, **variables))


def on_desktop(**variables):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"
    return {name: value for name, value in os.environ.items() if name not in hidden} | variables


@pytest.fixture
def runner(home):
    return Runner(home / "Mes jeux été")


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("no Xvfb or xdotool")
    with desktop() as name:
        yield name


def assert_told(result, words):
    assert (result.returncode, words in result.stderr, "Traceback" in result.stderr) == (1, True, False), result.stderr


def trace(game, text):
    return CliRunner().invoke(main, ["trace", str(game.root)], input=text)


def reports(home):
    return sorted((home / ".py13k" / "crash-reports").glob("*"))


def test_a_game_sees_what_it_would_under_python_and_shares_its_saves(runner, project):
    code = """
        import os, sys
        plays = open("plays").read() + "I" if os.path.exists("plays") else "I"
        left_open = open("plays", "w")
        left_open.write(plays)
        print(plays, __name__, sys.argv[1:], "pygame" in sys.modules)
        exit(7)
    """
    runner.holding(project(main=code))
    results = [python(runner.zip, "-x"), runner.run("-x"), python(runner.zip, "-x")]
    assert [(each.stdout, each.stderr, each.returncode) for each in results] == [
        (f"{plays} __main__ ['-x'] False\n", "", 7) for plays in ("I", "II", "III")
    ]


def test_a_zip_that_is_dropped_on_it_plays_or_says_why_not(runner, project, tmp_path):
    plain_zip(runner.zip, "print('own')")
    other = plain_zip(tmp_path / "Other.ZIP", "import sys; print('other', sys.argv[1:])")
    assert runner.run(other, "easy").stdout == "other ['easy']\n"
    assert_told(runner.run(plain_zip(other, "", "photo.png")), "This zip is not a game")
    assert_told(runner.run(project(main="import cv2\ncv2.start()").artifact()), "It uses opencv-python, which this")
    assert_told(runner.run(plain_zip(other, "import cv2.data")), "It uses cv2, which this")


@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda data: data.replace(b"(5)", b"(6)"), None])
def test_a_damaged_zip_is_not_run(runner, damage):
    data = plain_zip(runner.zip, "print(5)").read_bytes()
    runner.zip.unlink()
    if damage:
        runner.zip.write_bytes(damage(data))
    assert_told(runner.run(), "The game is damaged")


def test_with_no_display_it_says_so_and_does_not_play_unseen(runner, project):
    assert_told(runner.holding(project(main=WINDOW + "print('unseen')")).run(env=on_desktop()), "found no display")


def test_a_text_that_the_game_exits_with_is_shown(runner):
    plain_zip(runner.zip, "raise SystemExit('Cannot unpack the game: disk full')")
    assert_told(runner.run(), "The game has stopped\nCannot unpack the game: disk full")


@pytest.mark.parametrize(
    ("code", "packer", "told", "traced"),
    [
        (CRASH, "lzma", "ZeroDivisionError: division by zero", 'File "main.py", line 5, in share'),
        (FAULT, "deflate", "segmentation fault", 'File "main.py", line 3, in draw'),
    ],
    ids=["exception", "native"],
)
def test_a_crash_leaves_a_report_that_trace_reads(runner, project, home, code, packer, told, traced):
    result = runner.holding(game := project(main=code), "--packer", packer).run()
    (report,) = reports(home)
    assert (result.returncode != 0, told in result.stderr, str(report) in result.stderr) == (True, True, True)
    text = report.read_text("utf-8")
    assert (home.name in text, "Mes jeux" in text, "py13k_builder" in text) == (False, False, False)
    with game.hurrying():
        assert traced in trace(game, text).stdout


def test_a_fault_is_also_reported_by_an_attendant_that_is_spawned_as_on_windows_and_macos(runner, home):
    runner.script.write_text("from py13k_builder.ingame.runner import line\nline.FORKS = False\n" + SCRIPT % 0)
    plain_zip(runner.zip, FAULT)
    assert ("segmentation fault" in runner.run().stderr, len(reports(home))) == (True, 1)


def test_a_broken_standard_error_does_not_keep_a_message_from_its_window(monkeypatch):
    monkeypatch.setattr(sys, "stderr", broken := io.StringIO())
    broken.close()
    assert native_crash("game.zip", "Fatal Python error: Aborted")[0] == "The game has crashed"


def test_a_game_that_leaves_abruptly_has_not_crashed(runner, home):
    plain_zip(runner.zip, "import os; os._exit(0)")
    result = runner.run()
    assert (result.returncode, result.stderr, reports(home)) == (0, "", [])


def test_a_report_of_format_1_is_read_and_a_newer_one_is_refused(project):
    (game := project(main="print(1 / 0)")).built("--fast")
    assert 'File "main.py", line 1' in trace(game, REPORT_1).stdout
    assert "for a newer py13k" in trace(game, REPORT_1.replace("format 1", "format 2")).stderr


def test_a_report_hides_a_folder_however_it_is_spelt():
    text = "/home/zoë/a '/home/zo\\xeb/b' /home/zoëlle /mnt/home/zoë"
    assert without_folder(text, "/home/zoë", "~") == "~/a '~/b' /home/zoëlle /mnt/home/zoë"
    assert native_traceback("a driver's chatter") == ""


def test_started_by_its_own_game_it_acts_as_python_and_does_not_start_the_game_again(runner, tmp_path):
    plain_zip(runner.zip, "print('the game')")
    (tmp_path / "tool.py").write_text("import sys; print(__name__, sys.argv[1:])")
    variables = os.environ | {"PY13K_RUNNER": sys.executable}
    for words in ["tool.py"], ["-X", "utf8", "-B", "-m", "tool"], ["-I", "-c", (tmp_path / "tool.py").read_text()]:
        assert runner.run(*words, "a", env=variables, cwd=tmp_path).stdout == "__main__ ['a']\n"


def test_the_splash_is_up_while_the_game_unpacks_and_gone_when_it_plays(runner, display, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    plain_zip(runner.zip, f"open({str(gate)!r}).read()\n{WINDOW}print(1, flush=True)\nopen({str(gate)!r}).read()")
    with runner.shown(display, LC_ALL="C.UTF-8") as process:
        splash = Window(display, process)
        splash.wait_for(lambda picture: len(pixels_near(picture, SPLASH)) > 5000, "the splash")
        gate.write_text("")
        process.stdout.readline()
        while splash.id in (windows := splash.xdotool("search", "--onlyvisible", "--class", ".").split()):
            assert process.poll() is None
        assert [splash.xdotool("getwindowname", each) for each in windows] == ["cométe\n"]
        gate.write_text("")
        assert process.wait() == 0


@pytest.mark.parametrize(
    ("code", "variables", "words"),
    [
        (OPENGL, {"MESA_GL_VERSION_OVERRIDE": "3.1"}, b"needs OpenGL 3.3, but this computer offers only 3.1"),
        pytest.param(WINDOW, {"SDL_VIDEODRIVER": "wayland"}, b"found no display", marks=pytest.mark.soak),
        pytest.param(CRASH, {}, b"has crashed", marks=pytest.mark.soak),
        (FAULT, {}, b"has crashed"),
        (None, {}, b"is damaged"),
    ],
    ids=["opengl", "display", "crash", "native", "damage"],
)
def test_each_failure_is_shown_in_a_window_until_that_is_closed(runner, project, display, code, variables, words):
    if code:
        runner.holding(project(main=code), "--fast")
    with runner.shown(display, **variables) as process:
        assert any(words in line for line in process.stdout)
        with window_where(display, lambda window: len(pixels_near(window.picture(), BUTTON)) > 2000) as window:
            x, y = pixels_near(window.picture(), BUTTON).max(0) - 12
            window.xdotool("mousemove", x, y, "click", 1, "mousemove", 900, 800)
        assert b"Traceback" not in process.stdout.read()  # which ends when both processes have


def test_https_trusts_the_players_own_certificates_unless_the_player_names_others(tmp_path, monkeypatch):
    (store := tmp_path / "ca-bundle.crt").touch()
    monkeypatch.setattr(unfreeze, "CERTIFICATES", (str(tmp_path / "another system's"), str(store)))
    monkeypatch.setenv("SSL_CERT_FILE", "chosen.pem")
    unfreeze.use_systems_certificates()
    assert os.environ.pop("SSL_CERT_FILE") == "chosen.pem"
    unfreeze.use_systems_certificates()
    assert ssl.get_default_verify_paths().cafile == str(store)
