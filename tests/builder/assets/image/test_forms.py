"""Whatever form an image ships in, it loads as the original does."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from py13k_builder.assets.image import surface
from py13k_builder.assets.image.forms import exact_picture, smallest_file
from py13k_builder.assets.image.sight import Sight
from py13k_compressor.image.files import Effort
from tests.harness.image_forms import SIGHTS, differences, write_forms
from tests.harness.images import PNG_KINDS, any_png, chunk, other_formats, sprite_sheet

SHEET = sprite_sheet(1)


def test_every_kind_of_png_gives_an_equal_surface(tmp_path):
    rng = np.random.default_rng(19)
    files = {"-".join(map(str, kind)) + ".png": any_png(rng, *kind) for kind in PNG_KINDS}
    left = write_forms(files, tmp_path)
    assert differences(tmp_path) == []
    # SDL makes a Surface of 16 bits from grey with a key, which no other file gives.
    assert all(name.startswith("0-") and "key" in name for names in left.values() for name in names)
    kept = [path.parent.name for path in tmp_path.glob("*/*/plain.png") if b"secret" in path.read_bytes()]
    assert set(kept) <= set().union(*left.values())


def test_other_formats_give_an_equal_surface(tmp_path):
    left = write_forms(dict(other_formats(np.random.default_rng(19))), tmp_path, Effort.UTMOST)
    assert differences(tmp_path) == []
    assert left == {sight: set() for sight in SIGHTS}


def test_what_lies_beyond_a_short_palette_never_ships():
    content = dict(other_formats(np.random.default_rng(1)))["1-.bmp"]
    assert not np.array(surface.surface_of(content, "a.bmp").get_palette()[2:])[..., :3].any()
    assert len(exact_picture(content, "a.bmp", Sight.SURFACE).header) < 140


def test_the_comparison_sees_a_lost_colorkey_and_a_reordered_palette(tmp_path):
    write_forms({"a.png": sprite_sheet(3, (20, 20), 3, "key")}, tmp_path)
    (tmp_path / "SURFACE/a.png/plain.png").write_bytes((tmp_path / "CONVERTED/a.png/coded.png").read_bytes())
    (tmp_path / "CONVERTED/a.png/plain.png").write_bytes((tmp_path / "RGBA/a.png/coded.png").read_bytes())
    assert differences(tmp_path) == ["CONVERTED/a.png/plain.png", "SURFACE/a.png/plain.png"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"version https://git-lfs.github.com/spec/v1\n",
        SHEET[:20],
        SHEET[: len(SHEET) // 2],
        SHEET[:-12],
        SHEET[:-30] + bytes([SHEET[-30] ^ 1]) + SHEET[-29:],
        SHEET.replace(b"secret", b"public"),
        SHEET.replace(b"\r\n", b"\n"),
    ],
    ids=["empty", "pointer", "header", "half", "no end", "flipped bit", "wrong checksum", "line ends"],
)
def test_a_damaged_file_is_carried_as_it_is(content, capfd):
    assert smallest_file(content, "a.png", Sight.RGBA, Effort.USUAL) is content
    assert exact_picture(content, "a.png", Sight.RGBA) is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("side", [4097, 60_000])
def test_an_image_past_the_limit_is_never_decoded(side, monkeypatch):
    header = b"IHDR" + struct.pack(">2I5B", side, 4096, 1, 0, 0, 0, 0)
    content = SHEET[:8] + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(514 * 4096))) + chunk(b"IEND")
    monkeypatch.setattr(surface, "surface_of", pytest.fail)
    monkeypatch.setattr(Image.Image, "load", pytest.fail)
    monkeypatch.setattr("PIL.ImageFile.ImageFile.load", pytest.fail)
    assert smallest_file(content, "a.png", Sight.RGBA, Effort.USUAL) is content
