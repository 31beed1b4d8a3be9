"""Our codec gives back every pixel, and learns what pixel art repeats."""

import io

import numpy as np
import pytest
from PIL import Image

from py13k_compressor.image.encode import TooSlow, decoder, encode, forecast, is_codable
from py13k_compressor.image.picture import Picture
from tests.harness.images import sprite_indices


def art(seed, width, height, count=8):
    rng = np.random.default_rng(seed)
    return rng.integers(256, size=(count, 4), dtype=np.uint8)[sprite_indices(rng, width, height, count)]


def size(*arrays):
    return len(encode({str(at): Picture(each) for at, each in enumerate(arrays)}).stream)


@pytest.mark.parametrize("seed", range(4))
def test_images_of_any_shape_come_back(seed):
    shapes = np.random.default_rng(seed).choice([1, 2, 3, 15, 16, 17, 40], (8, 2))
    pictures = {str(at): Picture(art(seed + at, *shape, count=1 + at * at * 2)) for at, shape in enumerate(shapes)}
    coded = encode(pictures)
    for name, content in decoder(coded.constants)(coded.stream).items():
        assert np.array_equal(Image.open(io.BytesIO(content)), pictures.pop(name).samples)
    assert not pictures
    assert sum(coded.shares.values()) == pytest.approx(len(coded.stream), abs=0.1)


def test_shaded_art_comes_back_and_gains_from_likeness(monkeypatch):
    y, x = np.mgrid[:24, :32]
    shades = (x * 4 + y * 4 + np.random.default_rng(1).integers(12, size=x.shape)).astype(np.uint8)
    pictures = {"a": Picture(np.dstack([shades] * 3))}
    monkeypatch.setattr("py13k_compressor.image.encode.LEAST_SHADING", 0)
    coded = encode(pictures)
    assert np.array_equal(Image.open(io.BytesIO(decoder(coded.constants)(coded.stream)["a"])), pictures["a"].samples)
    monkeypatch.setattr("py13k_compressor.image.encode.LEAST_SHADING", 99)
    assert len(coded.stream) < len(encode(pictures).stream)


def test_a_repeat_a_mirror_image_and_empty_space_cost_little():
    rng = np.random.default_rng(1)
    tile = rng.integers(256, size=(4, 4), dtype=np.uint8)[rng.integers(4, size=(24, 24))]
    alone = size(tile)
    assert size(tile, tile) < 1.3 * alone
    assert size(np.hstack([tile, tile[:, ::-1]])) < 1.4 * alone
    assert size(np.pad(tile, ((0, 200), (0, 200), (0, 0)))) < 1.4 * alone


def test_the_bits_lie_where_the_detail_is():
    pixels = np.zeros((32, 64, 4), np.uint8)
    pixels[:, 32:] = art(1, 32, 32)
    bits = encode({"a": Picture(pixels)}).bits["a"]
    assert bits[:, 32:].sum() > 10 * bits[:, :32].sum()


@pytest.mark.parametrize("count", [2, 16, 200])
def test_the_forecast_is_near_the_work_even_for_noise(count):
    rng = np.random.default_rng(1)
    noise = Picture(rng.integers(256, size=(count, 4), dtype=np.uint8)[rng.integers(count, size=(20, 24))])
    for picture in noise, Picture(art(1, 64, 32, count)):
        assert 0.4 < encode({"a": picture}).seconds["a"] / forecast(picture) < 2.5


def test_encoding_stops_once_it_is_too_slow_and_says_what_the_rest_would_take():
    pictures = {"a": Picture(art(1, 16, 16)), "b": Picture(art(2, 64, 96)), "c": Picture(art(3, 16, 16))}
    whole = encode(pictures).seconds
    with pytest.raises(TooSlow) as caught:
        encode(pictures, sum(whole.values()) / 4)
    assert caught.value.seconds == {"a": whole["a"], "b": pytest.approx(whole["b"], rel=0.6)}


def test_a_photograph_and_a_very_wide_image_are_left_to_other_codecs():
    assert not is_codable(Picture(np.random.default_rng(1).integers(256, size=(40, 40, 3), dtype=np.uint8)))
    assert not is_codable(Picture(np.zeros((1, 30_000, 4), np.uint8)))
