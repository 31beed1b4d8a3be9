"""What `verify` says of shipped files that the play never opened."""

import io
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pygame
import pytest

from py13k_builder.tools.verify import opened
from py13k_builder.tools.verify.wording import unopened
from tests.harness.replay import assert_says, script, silence, verify

SHIP_ALL = {"pyproject.toml": "[tool.py13k]\nname = 'opens'\ninclude = ['data/*']"}
OPENS = """
    import pathlib, sqlite3, pygame.freetype
    os.chdir("data")
    open("text.txt").close()
    pygame.image.load(pathlib.Path("ship.bmp"))
    pygame.mixer.Sound(file="shot.wav")
    pygame.mixer.music.load("tune.wav")
    assert isinstance(pygame.font.SysFont("", 9), type(pygame.font.Font("one.ttf", 9)))
    pygame.freetype.Font("two.ttf", 9)
    sqlite3.connect("words.db").execute("select * from words")
    os.path.exists("spare.bmp")
    show(50), show(99)
"""


def test_only_files_that_nothing_opened_are_listed_with_their_cost(project, monkeypatch):
    monkeypatch.setattr(opened, "LONG_AGO", 4 * 10**18)  # as where the file system keeps no access times
    pygame.image.save(pygame.Surface((2, 2)), picture := io.BytesIO(), "a.bmp")
    font = Path(pygame.__file__).with_name("freesansbold.ttf").read_bytes()
    with closing(sqlite3.connect(":memory:")) as database:
        words = database.execute("create table words (word)").connection.serialize()
    files = {"text.txt": "1", "ship.bmp": picture.getvalue(), "spare.bmp": os.urandom(500), "words.db": words}
    files |= {"shot.wav": silence(9), "tune.wav": silence(9), "one.ttf": font, "two.ttf": font}
    game = project(SHIP_ALL | {f"data/{name}": data for name, data in files.items()}, main=script(OPENS))
    result = verify(game.root)
    costs = {part["name"]: part["packed_bytes"] for part in game.built("--budget", "1m")["parts"]}
    assert_says(result, 0, "It never opened 1 shipped file", f"data/spare.bmp: {costs['data/spare.bmp']} bytes")


@pytest.mark.skipif(sys.platform != "linux", reason="needs `cat`, and access times")
def test_a_read_by_another_process_counts(project, tmp_path):
    (probe := tmp_path / "probe").write_text("1")
    os.utime(probe, (0, 0))
    if not (probe.read_text() and probe.stat().st_atime):
        pytest.skip("this file system keeps no access times")
    game = project(SHIP_ALL | {"data/a.txt": "a"}, main=script("os.system('cat data/*')\nshow(50), show(99)"))
    result = verify(game.root)
    assert result.exit_code == 0 and "never opened" not in result.output


def test_hundreds_are_gathered_so_that_an_odd_one_shows():
    costs = {f"art/old/{number}.png": 10 for number in range(300)} | {"boss.ogg": 5000}
    assert unopened(costs).splitlines()[:3] == [
        "It never opened 301 shipped files, of 8,000 bytes packed:",
        "    boss.ogg: 5,000 bytes",
        "    art/old/*.png: 300 files, 3,000 bytes",
    ]
    scattered = unopened({f"{number}/{name}.png": 1 for number in range(50) for name in "ab"})
    assert scattered.splitlines()[-2] == "    others: 60 files, 60 bytes"
