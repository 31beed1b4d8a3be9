"""`run --record`."""

import os
import signal
import subprocess
import sys

import pytest

from py13k_builder.tools.verify.format import read_replay
from scripts.desktop import game_window
from tests.harness.project import cli, py13k
from tests.harness.replay import printed, replay_text, script, verify

# It draws all that it can sense, and at the end prints a hash of every frame as the window itself holds it.
SENSITIVE = """
    import hashlib, random, time, pygame
    pygame.init()
    {opening}
    pygame.time.set_timer(pygame.USEREVENT, 30)
    clock, frames, names, beep = pygame.time.Clock(), hashlib.sha256(), set(), pygame.mixer.Sound(bytes(9000))
    while "Escape" not in names:
        events = pygame.event.get()
        for event in events:
            names.add(pygame.event.event_name(event.type))
            if event.type == pygame.KEYDOWN:
                beep.play()
                names.add(pygame.key.name(event.key).title())
        sensed = (
            [(event.type, event.dict) for event in events], clock.tick(60), time.time(), random.Random().random(),
            pygame.key.get_pressed()[pygame.K_a], pygame.mouse.get_pos(), pygame.mouse.get_rel(),
            pygame.mouse.get_pressed(), pygame.mixer.get_busy(),
        )
        colour = [*hashlib.sha256(repr(sensed).encode()).digest()[:2], 255 * ("VideoResize" in names)]
        size = pygame.display.get_window_size()
        {drawing}
        pygame.display.flip()
    print(frames.hexdigest(), size)
    print(*sorted(name for name in names if "Window" not in name))
"""
SOFTWARE = {
    "opening": "screen = pygame.display.set_mode((200, 100), pygame.RESIZABLE)",
    "drawing": "screen.fill(colour); frames.update(pygame.image.tobytes(screen, 'RGB'))",
}
# A real OpenGL window grows at the driver's own moment, so only the colours and the last far corner are hashed.
OPENGL = {
    "opening": "from py13k.window import open_window; gl = open_window('test', (200, 100))",
    "drawing": "gl.screen.viewport = gl.screen.scissor = (0, 0, *size); gl.clear(*(c / 255 for c in colour)); "
    "frames.update(bytes(colour) + gl.screen.read((size[0] - 2, size[1] - 2, 2, 2)) * ('Escape' in names))",
}


def recorder(target, file):
    return [sys.executable, "-P", "-m", "py13k_builder", "run", str(target), "--record", str(file)]


@pytest.mark.parametrize(("style", "packed"), [(SOFTWARE, False), (OPENGL, True)], ids=["software", "opengl zip"])
def test_a_real_play_replays_to_the_same_frames(project, x11, tmp_path, style, packed):
    game, file = project(main=SENSITIVE.format(**style)), tmp_path / "play.replay"
    with game_window(recorder(game.built()["artifact"] if packed else game.root, file)) as window:
        window.wait_for(lambda picture: picture.getbbox(), "the game draw")
        window.xdotool("mousemove", 20, 30, "keydown", "a", "click", 1, "sleep", 0.1, "mousemove", 90, 50, "click", 4)
        window.xdotool("keyup", "a", "key", "shift+b", "windowsize", "--sync", window.id, 300, 150)
        window.wait_for(lambda picture: picture.getpixel((299, 149))[2] == 255, "the game fill a larger window")
        window.xdotool("key", "Escape")
        played = window.process.communicate(timeout=60)[0].decode().splitlines()
        assert window.process.returncode == 0
    assert all(word in " ".join(played) for word in ("(300, 150) A ", "MouseButtonDown", "MouseWheel", "TextInput"))
    assert printed(game, read_replay(file)) == played
    assert "Then both quit" in verify(game.root, "--replay", file).stdout


def test_a_wait_without_drawing_replays_to_the_same_readings(project, tmp_path):
    main = """
        show(1)
        spins, start = 0, time.perf_counter()
        while time.perf_counter() < start + 0.3:
            spins += len([pygame.event.get()])
        pygame.event.wait(50)
        print(spins, time.time())
    """
    game = project(main=script(main))
    played = py13k("run", game.root, "--record", tmp_path / "play").stdout
    assert printed(game, read_replay(tmp_path / "play")) == played.splitlines()


def test_each_recording_has_its_own_luck_and_starts_without_saves(project, tmp_path):
    game = project(main=script("import random\nopen('save', 'x').close()\nshow(1)\nprint(random.random())"))
    first, second = (py13k("run", game.root, "--record", tmp_path / "new" / "play") for _ in range(2))
    assert (first.returncode, second.returncode, os.listdir(game.root)) == (0, 0, ["main.py"])
    assert [first.stdout.strip()] != [second.stdout.strip()] == printed(game, read_replay(tmp_path / "new" / "play"))


@pytest.mark.parametrize(("fault", "trace"), [("1 / 0", 'project/main.py", line 10'), ("os.abort()", "signal 6")])
def test_a_play_that_crashes_is_saved_and_crashes_again(project, tmp_path, fault, trace):
    game = project(main=script(f"show(1)\nshow(2)\n{fault}"))
    result = py13k("run", game.root, "--record", tmp_path / "play")
    assert result.returncode == 3
    assert trace in result.stderr and "Recorded 2 frames" in result.stderr
    assert "crashed after frame 2" in verify(game.root, "--replay", tmp_path / "play").stderr


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["ctrl-c", "kill"]
)
def test_a_play_that_is_interrupted_is_saved(project, tmp_path, send, number):
    game = project(main=script("show(1)\nshow(2)\nprint(flush=True)\nwhile True: pygame.event.wait()"))
    command = recorder(game.root, tmp_path / "play")
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        send(process.pid, number)
        assert process.wait(60) == 130
    assert read_replay(tmp_path / "play").length == 2


@pytest.mark.parametrize("name", ["main.py", "empty", ".", "main.py/play"])
def test_nothing_but_a_replay_is_replaced_and_the_player_is_told_first(project, name):
    game = project({"empty": ""}, main="print('playing')")
    result = py13k("run", game.root, "--record", game.root / name)
    assert (result.returncode, result.stdout) == (2, "")
    assert (game.root / "main.py").read_text() == "print('playing')"


def test_a_play_that_draws_nothing_leaves_the_old_replay(project, tmp_path):
    (tmp_path / "play").write_text(old := replay_text("[]", "[]"))
    result = cli("run", project(main="pass").root, "--record", tmp_path / "play")
    assert (result.exit_code, (tmp_path / "play").read_text()) == (3, old)
    assert "drew nothing" in result.stderr


def test_with_no_sound_card_the_game_still_has_the_mixer_that_its_replay_will(project, tmp_path):
    game = project(main=script("show(1)\nprint(bool(pygame.mixer.get_init()))"))
    result = py13k("run", game.root, "--record", tmp_path / "play", env=os.environ | {"SDL_AUDIODRIVER": "absent"})
    assert result.stdout == "True\n"
