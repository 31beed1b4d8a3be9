"""docs/tutorial.md, followed step by step."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.desktop import game_window, pixels_near
from tests.harness.project import CHECKOUT

PAGE = (CHECKOUT / "docs" / "tutorial.md").read_text(encoding="utf-8")
PROGRAMS = {"py13k": [sys.executable, "-P", "-m", "py13k_builder"], "python": [sys.executable]}


class Reader:
    def __init__(self, folder):
        self.folder, self.printed, self.commands = folder, "", []

    def run(self, line):
        program, *words = shlex.split(line, comments=True)
        if program == "cd":
            self.folder /= words[0]
            settings = self.folder / "pyproject.toml"  # its id is random, and goes into the zip
            settings.write_text(re.sub('id = "\\w+"', 'id = "mcrkubnd029"', settings.read_text()))
            return
        words, target = (words[:-2], words[-1]) if ">" in words else (words, os.devnull)
        self.commands.append(words[0])
        if words == ["run"]:
            self.play(PROGRAMS[program] + words)
            return
        result = subprocess.run(PROGRAMS[program] + words, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.printed = result.stdout + result.stderr
        assert result.returncode == int(line.partition("# exits with ")[2] or 0), self.printed
        assert "warning" not in self.printed
        Path(self.folder, target).write_text(result.stdout, encoding="utf-8")

    def play(self, command):
        with game_window(command, self.folder) as window:
            window.wait_for(lambda picture: len(pixels_near(picture, (255, 255, 255))) > 1000, "the title")
            window.xdotool("key", "Escape")
            assert window.process.wait(60) == 0

    def edit(self, name, lines):
        before, after = ("".join(line[1:] + "\n" for line in lines if line[0] != sign) for sign in "+-")
        text = (self.folder / name).read_text(encoding="utf-8")
        assert text.count(before) == 1
        (self.folder / name).write_text(text.replace(before, after), encoding="utf-8")

    def sees(self, line):
        free = r"\s" if sys.version_info[:2] == (3, 11) else r"[\s\d,.]"
        assert re.sub(free, "", line) in re.sub(free, "", self.printed), self.printed


@pytest.mark.soak
def test_every_step_does_what_the_page_says(x11, tmp_path):
    reader = Reader(tmp_path)
    for block in re.finditer(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL):
        language, lines = block[1], block[2].splitlines()
        file = [None, *re.findall(r"`([\w./]+)`:$", PAGE[: block.start()], re.MULTILINE)][-1]
        if language in ("sh", "text"):
            for line in lines:
                (reader.run if language == "sh" else reader.sees)(line)
        elif language == "diff":
            reader.edit(file, lines)
        else:
            (reader.folder / file).write_text(block[2], encoding="utf-8")
    assert {"init", "run", "build", "verify", "check"} <= set(reader.commands)
    assert (reader.folder / "dist" / "comet.zip").stat().st_size <= int(re.search(r"\+budget = (\d+)", PAGE)[1])
