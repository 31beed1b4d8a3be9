"""Each page of docs/guides, followed step by step."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

from benchmarks.standalone import environment
from scripts.desktop import game_window
from tests.harness.project import CHECKOUT

GUIDES = {path.stem: path.read_text(encoding="utf-8") for path in sorted((CHECKOUT / "docs" / "guides").glob("*.md"))}
QUICK = {"ci"}
PROGRAMS = {"py13k": [sys.executable, "-P", "-m", "py13k_builder"], "python": [sys.executable]}
WORDS_IN_TWENTY_MINUTES = 20 * 150


class Reader:
    def __init__(self, folder):
        self.folder, self.printed = folder, ""

    def run(self, line):
        program, *words = shlex.split(line, comments=True)
        if program == "cd":
            self.folder /= words[0]
        elif words[0] == "run" or words[0].endswith(".zip"):
            self.play(PROGRAMS[program] + words)
        else:
            words, target = (words[:-2], words[-1]) if ">" in words else (words, os.devnull)
            command = PROGRAMS[program]
            if "--standalone" in words:  # the page says to install that extra first
                command = [environment(self.folder.parent / "tools", f"{CHECKOUT}[standalone]") / program]
            result = subprocess.run(command + words, cwd=self.folder, capture_output=True, encoding="utf-8")
            self.printed = result.stdout + result.stderr
            assert result.returncode == int(line.partition("# exits with ")[2] or 0), self.printed
            assert "warning" not in self.printed
            Path(self.folder, target).write_text(result.stdout, encoding="utf-8")

    def play(self, command):
        # SDL would scale a window through OpenGL 1, which the tests do not have.
        with game_window(command, self.folder, SDL_RENDER_DRIVER="software") as window:
            first = window.wait_for(lambda picture: len(picture.getcolors(2**24)) > 4, "a picture")
            window.xdotool("key", "Return", "keydown", "Right")
            time.sleep(1)
            window.wait_for(lambda picture: picture != first, "anything move")
            window.xdotool("keyup", "Right", "key", "Escape")
            assert window.process.wait(60) == 0

    def edit(self, name, lines):
        before, after = ("".join(line[1:] + "\n" for line in lines if line[0] != sign) for sign in "+-")
        text = (self.folder / name).read_text(encoding="utf-8")
        assert text.count(before) == 1
        (self.folder / name).write_text(text.replace(before, after), encoding="utf-8")

    def write(self, name, lines):
        """Settings join the table that is there."""
        there = (self.folder / name).read_text(encoding="utf-8").splitlines() if name == "pyproject.toml" else []
        (self.folder / name).write_text("\n".join([*there, *lines, ""]), encoding="utf-8")

    def sees(self, line):
        """Sizes differ by a few bytes between Pythons and libraries."""
        shown, printed = (re.sub(r"\d[\d,.]*|\s", "", each) for each in (line, self.printed))
        assert shown in printed, self.printed


def copy_aliens(folder):
    examples = Path(pygame.__file__).with_name("examples")
    (folder / "data").mkdir(parents=True)
    code = Path(shutil.copy(examples / "aliens.py", folder / "main.py")).read_text(encoding="utf-8")
    for name in re.findall(r'"(\w+\.(?:gif|wav))"', code):
        shutil.copy(examples / "data" / name, folder / "data")


@pytest.mark.parametrize(
    "name", [pytest.param(each, marks=() if each in QUICK else pytest.mark.soak) for each in GUIDES]
)
def test_every_step_does_what_the_page_says(x11, tmp_path, name):
    page, reader = GUIDES[name], Reader(tmp_path)
    copy_aliens(tmp_path / "my_game")
    for block in re.finditer(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        language, lines = block[1], block[2].splitlines()
        if language in ("sh", "text"):
            for line in lines:
                (reader.run if language == "sh" else reader.sees)(line)
        else:
            file = re.findall(r"`([\w./]+)`:$", page[: block.start()], re.MULTILINE)[-1]
            (reader.edit if language == "diff" else reader.write)(file, lines)
    assert list((reader.folder / "dist").rglob("*.zip"))


def test_the_guides_can_be_read_in_twenty_minutes():
    assert len(GUIDES) > 1 and sum(len(page.split()) for page in GUIDES.values()) < WORDS_IN_TWENTY_MINUTES
