"""The player's samples. The stored values are those of the JavaScript originals."""

import json
import zlib

import numpy as np
import pytest

from py13k_builder.assets.sound.song_cache import PLAYER_VERSION
from py13k_compressor.sound.features import needs, player
from py13k_compressor.sound.notation import notation
from py13k_compressor.sound.render import render
from py13k_compressor.sound.score import Score
from tests.harness.sounds import (
    JSFXR,
    SONG,
    effect_of,
    level_of,
    midi,
    notes,
    seeded_array,
    seeded_song,
    song_of,
    tempo,
)

both = pytest.mark.parametrize("uses_numpy", [False, True])
ZZFX = {
    "[,,925,.04,.3,.6,1,.3,,6.27,-184,.09,.17]": (41454, [-0.19949, 0.28051, 0.25317, -0.17928, -0.07253, 0.06173]),
    "[1.5,0,270,.01,.1,.2,2,1.5,3,-2,90,.03,.07,,11,.1,.05,.6,.04,.3,-900]": (
        17640,
        [0.01243, -0.05672, -0.15498, 0.0163, 0.09596, 0.05959],
    ),
    "[.8,,333,,.05,.1,5,.7,-4,,,,,,,,,,,,500]": (6624, [-0.05173, 0.22783, -0.03735, -0.00867, -0.00063, -0.00034]),
    "[,,150,.02,,.2,3,2,,,,,-.03,,-7,,.01,,,.5]": (10143, [-0.09878, 0.06309, 0.02191, 0.02315, 0.00071, -0.01319]),
    "[]": (4419, [0.2064, 0.20597, 0.05969, -0.07002, -0.08579, -0.02805]),
}
TUNE = midi(
    [*notes((0, 60), (1, 67, 2, 50)), *notes((0, 36), (1, 38), channel=9), tempo(0, 300), tempo(2, 200), tempo(4, 200)]
)


def picks(samples):
    return samples[np.linspace(0, len(samples) - 1, 8).astype(int)[1:-1]].ravel().tolist()


@both
@pytest.mark.parametrize("array", ZZFX)
def test_an_effect_has_zzfxs_samples(array, uses_numpy):
    samples, (length, values) = render(effect_of(array), uses_numpy=uses_numpy), ZZFX[array]
    assert (len(samples), picks(samples)) == (length, pytest.approx(values, abs=1e-5))


@both
def test_a_song_has_the_trackers_samples(uses_numpy):
    samples = render(song_of(SONG), uses_numpy=uses_numpy)
    values = [0.02424, 0, 0.03124, 0.09371, 0.00103, 0, -0.02088, -0.02104, 0.0102, -0.07904, -0.07574, 0.01796]
    levels = [0.11819, 0.07171, 0.09953, 0.04108, 0.02002, 0.11819, 0.07171, 0.09953]
    assert (len(samples), picks(samples)) == (
        70560,
        pytest.approx(values, abs=0.002),
    )  # it leaves a hundredth of a stopped note
    assert [level_of(piece) for piece in np.array_split(samples, 8)] == pytest.approx(levels, abs=1e-4)


def test_an_effect_has_jsfxrs_samples():
    samples, values = render(effect_of(JSFXR)), [-0.76891, -0.22483, -0.25344, -0.26492, 0.16854, 0.1048]
    assert (len(samples), picks(samples)) == (7252, pytest.approx(values, abs=1e-5))


def test_the_two_synthesisers_agree_even_on_noise():
    for seed in range(8):
        effect = effect_of(seeded_array(seed, without=("cutoff",), shapes=(0, 1)))
        assert np.allclose(render(effect), render(effect, uses_numpy=False), atol=1e-3), effect


def test_the_two_mixers_agree():
    assert np.allclose(render(song_of(TUNE)), render(song_of(TUNE), uses_numpy=False), atol=2e-3)


@both
def test_what_else_a_game_has_changes_no_bit_of_a_sound(uses_numpy):
    """From source, each sound has a player of its own."""
    sounds = [*(effect_of(seeded_array(seed, shapes=range(6))) for seed in range(8)), effect_of("[]")]
    sounds += [song_of(TUNE), song_of(SONG), song_of(seeded_song(3, is_old=False))]

    def samples(sound, features):
        scope = player(features)
        return bytes(scope["mix_down" if isinstance(sound, Score) else "synthesise"](*notation(sound, features)))

    together = needs(sounds, uses_numpy=uses_numpy)
    for sound in sounds:
        assert samples(sound, together) == samples(sound, needs([sound], uses_numpy=uses_numpy)), sound


def test_what_else_a_game_has_changes_no_bit_of_jsfxrs_effects():
    sounds = [
        effect_of(text)
        for text in (JSFXR, *(json.dumps({"wave_type": n, "p_env_sustain": 0.1, "p_env_decay": 0.1}) for n in range(4)))
    ]
    features = needs(sounds, uses_numpy=False)
    for sound in sounds:
        assert bytes(player(features)["synthesise_sfxr"](*notation(sound, features))) == bytes(render(sound))


def test_the_players_version_is_raised_whenever_its_samples_change():
    """Players' caches hold the old ones."""
    songs = (render(song_of(each), uses_numpy=uses) for each in (TUNE, SONG) for uses in (False, True))
    assert (PLAYER_VERSION, zlib.crc32(ascii([f"{level_of(each):.4f}" for each in songs]).encode())) == (1, 1169064283)
