"""Small games, and what they do when run headless."""

import io
import textwrap
import wave

from click.testing import CliRunner

from py13k_builder.cli.main import main
from py13k_builder.project.project import open_project
from py13k_builder.tools.verify.playback import BUILT_IN, Ending, How, playing
from py13k_builder.tools.verify.stage import source_game

OPENING = """
import os, sys, time, pygame
PACKED = "PY13K_PROJECT" not in os.environ
pygame.init()
screen = pygame.display.set_mode((64, 48))
def show(shade):
    screen.fill((shade % 256, 0, 0), (0, 0, 8, 8))
    pygame.display.flip()
"""
HEADER = '{"py13k": "replay", "format": 1, "seed": 5, "start": 86400, "desktop": [800, 600], "frames": %d}\n'


def script(code):
    """A game that has a window, `show(shade)` to draw a frame, and `PACKED` to misbehave by."""
    return OPENING + textwrap.dedent(code)


def silence(milliseconds):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 44100, 0, "NONE", ""))
        sound.writeframes(bytes(milliseconds * 441 // 10 * 2))
    return file.getvalue()


def replay_text(*frames):
    return HEADER % (len(frames) - 1) + "".join(frame + "\n" for frame in frames)


def verify(target, *flags):
    """Unlike `cli`, it allows a traceback, since that may be the game's."""
    result = CliRunner().invoke(main, ["verify", *map(str, (target, *flags))], catch_exceptions=False)
    assert "fault in py13k" not in result.output, result.output
    return result


def assert_says(result, code, *phrases):
    assert result.exit_code == code, result.output
    for phrase in phrases:
        assert phrase in result.output


def printed(project, replay=BUILT_IN):
    """The lines that the source prints before it quits."""
    with playing(source_game(open_project(project.root)), replay) as playback:
        for _ in range(5000):
            if isinstance(ending := playback.next(), Ending):
                assert ending.how is How.QUIT, ending.details
                return ending.details.splitlines()
            playback.resume()
    raise AssertionError("the game never quit")


def save_frame(game, number, path, replay=BUILT_IN):
    with playing(game, replay) as playback:
        for _ in range(number - 1):
            playback.next()
            playback.resume()
        playback.next()
        playback.save(path)
