"""The player against the JavaScript originals. ZZFXM may name a checkout of ZzFXM, for its own player and songs."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from benchmarks import zzfx_reference as reference
from py13k_compressor.sound.match.search import nearest_effect, trimmed
from py13k_compressor.sound.read.zzfx import read_zzfx
from py13k_compressor.sound.read.zzfxm import read_zzfxm
from py13k_compressor.sound.render import render
from py13k_compressor.sound.spectrogram import mel_powers
from tests.harness.sounds import effect_of, level_of, seeded_array, seeded_song, share_apart

pytestmark = pytest.mark.soak
both = pytest.mark.parametrize("uses_numpy", [False, True])
CHECKOUT = os.environ.get("ZZFXM")
STEP = 2**-15  # of 16 bits


@both
def test_200_effects_have_zzfxs_samples(tmp_path, uses_numpy):
    arrays = [seeded_array(seed) for seed in range(200)]
    for array, theirs in zip(arrays, reference.effects(arrays, tmp_path), strict=True):
        assert share_apart(render(read_zzfx(array, ""), uses_numpy=uses_numpy), theirs, 2 * STEP) == 0, array


def test_noise_has_zzfxs_spectrum_and_level(tmp_path):
    arrays = [seeded_array(seed, without=("cutoff",), shapes=range(6), sustain=1, noise=seed % 7) for seed in range(40)]
    distances = []
    for array, theirs in zip(arrays, reference.effects(arrays, tmp_path), strict=True):
        ours = render(effect_of(array))
        assert level_of(ours) == pytest.approx(level_of(theirs), rel=0.15), array
        bands = np.array([mel_powers(each[:, 0])[0].mean(0) for each in (ours, theirs)])
        distances.append(np.ptp(10 * np.log10(bands + bands.max() / 1e4), axis=0).mean())
    assert np.median(distances) < 0.5 and max(distances) < 2.5  # decibels, in the average band


@both
@pytest.mark.parametrize("is_old", [False, True])
def test_songs_have_zzfxms_samples(tmp_path, is_old, uses_numpy):
    """But for the last hundredth of a note's fade."""
    songs = [seeded_song(seed, is_old=is_old) for seed in range(40)]
    for song, theirs in zip(songs, reference.songs(songs, tmp_path, is_old=is_old), strict=True):
        if abs(theirs).max() < 1:
            assert share_apart(render(read_zzfxm(song, ""), uses_numpy=uses_numpy), theirs, 0.003) < 0.001, song


@both
@pytest.mark.parametrize("path", sorted(Path(CHECKOUT).glob("examples/songs/*.js")) if CHECKOUT else [], ids=str)
def test_the_trackers_own_songs_have_its_samples(path, tmp_path, uses_numpy):
    """With their instruments' noise turned off."""
    instruments, rest = path.read_text().split("]],", 1)
    song = re.sub(r"(\[(?:[^,\[\]]*,){13})[^,\]]*", r"\1", instruments) + "]]," + rest
    (theirs,) = reference.trackers_songs([song], tmp_path, Path(CHECKOUT))
    assert share_apart(render(read_zzfxm(song, ""), uses_numpy=uses_numpy), theirs, 0.004) == 0


def test_effects_have_jsfxrs_samples(tmp_path):
    effects = [effect_of(text) for text in reference.jsfxr_effects(80)]
    keys = {name: name if name in ("sound_vol", "wave_type") else f"p_{name}" for name in effects[0]._fields}
    texts = [
        json.dumps({keys[name]: value for name, value in each._asdict().items()} | {"sample_rate": 44100})
        for each in effects
    ]
    for effect, theirs in zip(effects, reference.jsfxr_samples(texts, tmp_path), strict=True):
        if effect.wave_type == 3:
            assert level_of(render(effect)) == pytest.approx(level_of(theirs), rel=0.35), effect
        else:
            assert share_apart(render(effect), theirs, STEP) < 0.001, effect


def test_match_recovers_the_designers_effects():
    made = (trimmed(render(effect_of(text))[:, 0], "") for text in reference.designed_effects(7))
    distances = [nearest_effect(samples).distance for samples in made]
    assert np.mean(distances) < 2.5 and max(distances) < 4
