"""One zip runs on every Python from 3.11, and on both pygames, whichever built it."""

import os
import subprocess
from itertools import product

import pytest

from tests.harness.project import CHECKOUT, Project, other_python

pytestmark = pytest.mark.soak

FLAVOURS = {"3.11": "pygame-ce", "3.12": "pygame", "3.13": "pygame-ce"}
MAIN = """
    import hashlib, pygame, rules, sprites
    screen = pygame.Surface((64, 64))
    rocks = pygame.sprite.Group(*(sprites.Rock(n) for n in range(9)))
    for _ in range(getattr(rules, "FRAMES")):
        rocks.update(seconds=0.5)
        rocks.draw(screen)
    hud = {"name": open("name.txt", encoding="utf-8").read()}
    print(ascii(f"{hud['name']:>{rules.FRAMES}}"), hashlib.sha256(pygame.image.tobytes(screen, "RGB")).hexdigest())
"""
SPRITES = """
    import pygame
    class Rock(pygame.sprite.Sprite):
        def __init__(self, drift):
            super().__init__()
            self.image, self.rect, self.drift = pygame.Surface((3, 3)), pygame.Rect(0, 7 * drift, 3, 3), drift
            self.image.fill([20 * drift for drift in range(drift, drift + 3)])
        def update(self, seconds):
            self.rect.x += int(self.drift * seconds)
"""


@pytest.fixture(scope="module")
def pythons(tmp_path_factory):
    """An environment for each of python3.11, 3.12 and 3.13 on the path, with py13k and one of the pygames."""
    found = []
    for version, flavour in FLAVOURS.items():
        folder = tmp_path_factory.mktemp(f"python{version}")
        subprocess.run([other_python(version), "-m", "venv", folder], check=True)
        python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        pip = [python, "-m", "pip", "--quiet"]
        subprocess.run([*pip, "install", "--constraint", CHECKOUT / "constraints.txt", CHECKOUT], check=True)
        if flavour != "pygame":
            subprocess.run([*pip, "uninstall", "--yes", "pygame"], check=True)
            subprocess.run([*pip, "install", flavour], check=True)
        found.append(python)
    return found


def output(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


@pytest.mark.parametrize("packer", ["deflate", "lzma", "mix"])
def test_any_python_runs_what_any_other_built(pythons, tmp_path, packer):
    game = Project(tmp_path / "game")
    game.write({"main.py": MAIN, "sprites.py": SPRITES, "rules.py": "FRAMES = 12", "name.txt": "Zoë"})
    expected = output(pythons[0], "-B", "main.py", cwd=game.root)
    zips = [tmp_path / f"{at}.zip" for at in range(len(pythons))]
    for python, archive in zip(pythons, zips, strict=True):
        output(python, "-P", "-m", "py13k_builder", "build", game.root, "--packer", packer, "-o", archive)
    assert {output(python, archive) for python, archive in product(pythons, zips)} == {expected}


def test_each_python_verifies_aether(pythons):
    for python in pythons:
        assert "drew the same" in output(python, "-P", "-m", "py13k_builder", "verify", CHECKOUT, "--frames", "60")
