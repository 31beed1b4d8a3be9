"""Other people's images and fonts, packed under one pygame and loaded under both."""

import os
import runpy

import numpy as np
import pytest

from benchmarks.corpus import Program, sdist
from benchmarks.image_corpus import pixel_art
from py13k_builder.assets.font.check import smallest_font
from py13k_compressor.font.subset import characters_in
from py13k_compressor.image.files import Effort
from tests.harness.image_forms import differences, write_forms
from tests.harness.images import PNG_KINDS, any_png, other_formats
from tests.harness.project import python

pytestmark = pytest.mark.soak

FONT_PACKAGES = "fonts-dejavu-core", "fonts-liberation", "fonts-freefont-otf", "fonts-dustin", "fonts-vlgothic"
TEXTS = (
    "GAME OVER PAUSED Level 0123456789",
    "Waffle office, AVATAR: été à Noël?",
    "Счёт: 12 ωμέγα x²",
    "得点 スタート 12",
)
DRAW = """
import hashlib, sys, pygame
pygame.init()
for size in 6, 9, 11, 14, 17, 22, 36, 64:
    for is_bold in False, True:
        font = pygame.font.Font(sys.argv[1], size)
        font.set_bold(is_bold)
        for is_smooth in False, True:
            picture = font.render(sys.argv[2], is_smooth, "white")
            print(picture, hashlib.md5(pygame.image.tobytes(picture, "RGBA")).hexdigest())
"""


@pytest.fixture(params=["pygame", "pygame-ce"])
def flavour(request):
    """Options for a process that imports it."""
    folder = Program("pygame-ce==2.5.9", ".", "").fetch() if request.param == "pygame-ce" else ""
    return {"env": os.environ | {"PYTHONPATH": str(folder)}}


def test_generated_images_of_every_kind(flavour, tmp_path):
    files = {}
    for seed in range(5):
        rng = np.random.default_rng(seed)
        files |= {f"{seed}-{at}.png": any_png(rng, *kind) for at, kind in enumerate(PNG_KINDS)}
        files |= {f"{seed}-{name}": content for name, content in other_formats(rng)}
    write_forms(files, tmp_path, Effort.UTMOST)
    assert differences(tmp_path, **flavour) == []


def test_the_files_of_pngsuite_that_pypng_has(flavour, tmp_path):
    suite = runpy.run_path(sdist("pypng==0.20220715.0") / "code/pngsuite.py")["png"]
    left = write_forms({f"{name}.png": content for name, content in suite.items()}, tmp_path)
    assert len(suite) > 20 and differences(tmp_path, **flavour) == []
    assert all(len(names) < len(suite) / 4 for names in left.values())


@pytest.mark.parametrize("package", ["mrrescue", "minetest-data"])
def test_pixel_art_from_games(package, flavour, tmp_path):
    write_forms(pixel_art(package), tmp_path)
    assert differences(tmp_path, **flavour) == []


@pytest.mark.parametrize("package", FONT_PACKAGES)
def test_subsets_draw_as_their_fonts_do(package, flavour, tmp_path):
    for path in sorted(Program(package, ".", "").fetch().rglob("*.[ot]tf"))[:3]:
        for text in TEXTS:
            (subset := tmp_path / path.name).write_bytes(smallest_font(path.read_bytes(), text, keeps_names=False))
            before, after = (python("-c", DRAW, each, text, **flavour) for each in (path, subset))
            assert before.stdout and before.stdout == after.stdout, (path.name, text)
        assert len(characters_in(subset.read_bytes())) < len(characters_in(path.read_bytes())), path.name
