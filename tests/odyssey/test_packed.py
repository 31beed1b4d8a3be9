"""Odyssey, as players get it."""

import ast
import json
import re
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
import pygame
import pytest
from PIL import Image

from odyssey.layout import HEIGHT, MAP, TILE, WIDTH
from scripts.odyssey_host import PASSWORD, eventually, serving
from scripts.odyssey_project import GAME, ZIP
from scripts.odyssey_rehearsal import write_replay
from tests.harness.project import CHECKOUT, Project, cli

GOLD, CREAM = (0xFC, 0xCC, 0x48), (0xFC, 0xF4, 0xDC)


def pixels(name):
    with Image.open(GAME / "assets" / name) as image:
        return np.asarray(image.convert("RGBA"))


def cells(name, width, height):
    sheet = pixels(name)
    return [
        sheet[y : y + height, x : x + width]
        for y in range(0, len(sheet), height)
        for x in range(0, sheet.shape[1], width)
    ]


GLYPHS = {chr(code): cell[..., 3] > 0 for code, cell in enumerate(cells("font.png", 6, 9), 32)}


def test_the_committed_zip_is_within_budget_and_the_readme_gives_its_size():
    assert ZIP.stat().st_size <= 13_312
    assert f"{ZIP.stat().st_size:,} bytes" in (CHECKOUT / "README.md").read_text(encoding="utf-8")


def test_there_are_sixty_distinct_tiles_in_one_palette():
    tiles = [cell for cell in cells("tiles.png", TILE, TILE) if cell.any()]
    assert len({cell.tobytes() for cell in tiles}) >= 60
    colours = {tuple(pixel) for name in ("tiles.png", "figures.png") for pixel in pixels(name).reshape(-1, 4)}
    assert len(colours) <= 16


def test_the_font_has_every_letter_of_the_story():
    tree = ast.parse((GAME / "odyssey" / "rules.py").read_text())
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
    letters = {letter for text in texts if isinstance(text, str) for letter in text}
    assert {letter for letter in letters if letter not in GLYPHS or not GLYPHS[letter].any()} == {" "}


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="dist/ is built on Python 3.11")
def test_the_template_builds_the_committed_zip_without_its_server_or_your_save(tmp_path):
    game = Project(tmp_path / "odyssey")
    assert cli("init", game.root, "--template", "odyssey").exit_code == 0
    assert (game.root / "server" / "odyssey_server" / "routes.py").is_file()
    settings = re.sub(r"(?m)^id = .*\n", "", (game.root / "pyproject.toml").read_text())
    game.write({"pyproject.toml": settings, "odyssey.json": "{}", "odyssey.lock": "", "world.sqlite3": ""})
    assert game.built()["requires"] == ["pygame"]
    assert game.zip.read_bytes() == ZIP.read_bytes(), "dist/ is stale: run `make`"


@pytest.mark.soak
def test_a_new_project_is_within_its_budget(tmp_path):
    assert cli("init", tmp_path / "my-long-voyage", "--template", "odyssey").exit_code == 0
    assert Project(tmp_path / "my-long-voyage").built()["bytes"] <= 13_312


@pytest.mark.parametrize("frames", [40, pytest.param(0, marks=pytest.mark.soak)])
def test_the_zip_plays_as_the_source_does_from_one_enter_to_the_ending(tmp_path, frames):
    write_replay(tmp_path / "a.replay")
    result = cli("verify", GAME, "--replay", tmp_path / "a.replay", *(["--frames", frames] if frames else []))
    assert result.exit_code == 0, result.output
    same, distinct = map(int, re.search(r"the same (\d+) frames \((\d+) distinct\)", result.stdout).groups())
    assert (distinct, "draw_hero" in result.stdout) == (same, False)
    assert frames or "draw_ending" not in result.stdout


class Client:
    def __init__(self, process, picture):
        self.process, self.picture = process, picture
        assert process.stdout.readline()

    def frame(self, *events):
        print(json.dumps(events), file=self.process.stdin, flush=True)
        assert self.process.stdout.readline(), "the game has ended"
        return np.frombuffer(self.picture.read_bytes(), np.uint8).reshape(HEIGHT, WIDTH, 3)

    def enter(self, text):
        keys = [(pygame.KEYDOWN, {"key": ord(letter.lower()), "unicode": letter}) for letter in text + "\r"]
        self.frame(*keys)

    def find(self, words, colour):
        """How far across those words start, or 0 if they are not on the screen."""
        glyphs = [GLYPHS[letter] for letter in words]
        widths = [np.flatnonzero(glyph.any(0))[-1] + 2 if glyph.any() else 3 for glyph in glyphs]
        line = np.hstack([glyph[:, :width] for glyph, width in zip(glyphs, widths, strict=True)])
        ink = np.pad((self.frame() == colour).all(2), ((0, len(line)), (0, line.shape[1])))
        places = np.argwhere(ink[:HEIGHT, :WIDTH]) - np.argwhere(line)[0]
        for (y, x), is_ink in np.ndenumerate(line):
            places = places[ink[places[:, 0] + y, places[:, 1] + x] == is_ink]
        return int(places[0, 1]) if len(places) else 0

    def sees(self, words, colour=GOLD):
        return eventually(lambda: self.find(words, colour), repr(words))


@contextmanager
def playing(url, picture):
    command = [sys.executable, Path(__file__).with_name("puppet.py"), picture, ZIP, url]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:
        try:
            yield Client(process, picture)
        finally:
            process.kill()


@pytest.mark.fresh_processes
def test_two_packed_clients_see_each_other_in_a_real_servers_world(tmp_path, home):
    with (
        serving(tmp_path / "world.sqlite3") as server,
        playing(server.url, tmp_path / "ann") as ann,
        playing(server.url, tmp_path / "bob") as bob,
    ):
        server.visitor("Ann")
        for client, account, name in (ann, "Ann", "Circe"), (bob, "Bob", "Ajax"):
            client.enter(account)
            if client is ann:
                client.enter("a wrong guess")
                client.sees("That name has another password", CREAM)
            client.enter(PASSWORD)
            client.sees("Hoplite", CREAM)
            client.enter(name)
            client.sees("Ask for news", CREAM)
        ann.sees("Ajax")
        before = bob.sees("Circe")

        ann.enter("3")
        ann.sees("You shake hands")
        place = MAP.centerx + TILE * 2 * 3, MAP.centery
        ann.frame((pygame.MOUSEBUTTONDOWN, {"button": 1, "pos": place}))
        eventually(lambda: bob.find("Circe", GOLD) > before, "Circe walk east")
        (hero,) = server.visitor("Ann").get("/characters")
        assert (hero["name"], hero["place"] > 0, sum(hero["cargo"]) > 0) == ("Circe", True, True)

        server.process.kill()
        for client in ann, bob:
            client.sees("The server is gone", CREAM)
    assert not any(PASSWORD.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())
