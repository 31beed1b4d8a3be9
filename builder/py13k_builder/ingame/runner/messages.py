"""What a player is told when the game cannot go on."""

import sys
from contextlib import suppress
from typing import NamedTuple

from py13k_builder.ingame.window_guard import Version, shortfall

MISSING_PACKAGES = "This game needs: pip install "  # as bundle/boot/package_check.py puts it
DRIVER_ADVICE = "Update the graphics driver. In a virtual machine or over remote desktop, turn on 3D acceleration."
MESA_ADVICE = (
    "\nOn Debian or Ubuntu, the packages libgl1 and libgl1-mesa-dri give an OpenGL that needs no graphics card."
)


class Message(NamedTuple):
    """`report` is the path of a crash report."""

    heading: str
    cause: str
    advice: str = ""
    report: str = ""

    def echo(self) -> None:
        """For a terminal, if there is one. On Windows, a process with no console hands on a broken standard error."""
        with suppress(Exception):
            print(*filter(None, self), sep="\n", file=sys.stderr, flush=True)


def no_display() -> Message:
    advice = "Start it from a desktop.\nIf you have set SDL_VIDEODRIVER, unset it."
    return Message("The game found no display", "There is no screen that it can open its window on.", advice)


def old_opengl(version: Version | None, wanted: Version) -> Message:
    advice = DRIVER_ADVICE + MESA_ADVICE if sys.platform == "linux" else DRIVER_ADVICE
    return Message("The game cannot draw on this computer", shortfall(version, wanted), advice)


def damaged(name: str) -> Message:
    advice = "Download the game again, and extract all of it before you start it."
    return Message("The game is damaged", f"{name} is missing, cut short or changed.", advice)


def not_a_game(name: str) -> Message:
    advice = "If it is a download that has a game inside, extract it first."
    return Message("This zip is not a game", f"{name} has no program that can be played here.", advice)


def lacking(libraries: list[str]) -> Message:
    cause = f"It uses {' and '.join(libraries)}, which this program was made without."
    return Message("This game needs a program of its own", cause, "Look on its page for a download for your system.")


def stopped(last_words: str) -> Message:
    """The game, or its unpacker, called `sys.exit` with a text."""
    if last_words.startswith(MISSING_PACKAGES):
        return lacking(last_words.removeprefix(MISSING_PACKAGES).split())
    return Message("The game has stopped", last_words)


def crashed(error: str, report: str) -> Message:
    advice = "Its author can find the cause from this report, so please send it:"
    return Message("The game has crashed", error, advice if report else "No report could be saved.", report)
