import numpy as np
import pytest

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.match.draft import draft
from py13k_compressor.sound.match.search import nearest_effect, trimmed
from py13k_compressor.sound.recording import Recording
from py13k_compressor.sound.render import render
from py13k_compressor.sound.shipped.units import RATE
from py13k_compressor.sound.spectrogram import Target
from tests.harness.sounds import effect_of, pitch_of, seeded_array

JUMP = Effect(0.7, 320, 0.01, 0.03, 0.06, shape=2, slide=9)


def test_the_distance_grows_with_what_differs():
    target = Target(render(JUMP)[:, 0])
    others = JUMP, JUMP._replace(frequency=325), JUMP._replace(frequency=400), JUMP._replace(shape=4)
    distances = [target.distance(render(each)[:, 0]) for each in others]
    assert distances == sorted(distances) and distances[0] == 0 and distances[-1] > 6
    assert target.distance(np.tile(render(JUMP)[:, 0], 2)) > 6


def test_a_draft_is_near_the_real_samples():
    for effect in (effect_of(seeded_array(seed, echo=0.05, cutoff=-700)) for seed in range(5)):
        assert Target(render(effect)[:, 0]).distance(draft(effect)) < 1


@pytest.mark.soak
def test_an_effect_is_recovered_from_its_samples():
    match = nearest_effect(trimmed(np.pad(render(JUMP)[:, 0], 900), "jump.wav"), 0.1)
    assert match.distance < 1.5
    assert (match.effect.frequency, match.effect.slide) == pytest.approx((320, 9), rel=0.1)


@pytest.mark.parametrize("rate", [8000, 22050, 48000, 44101])
def test_a_recording_keeps_its_pitch_and_length_at_any_rate(rate):
    mono = Recording(np.sin(np.arange(rate // 2) * 2 * np.pi * 440 / rate)[:, None].repeat(2, 1), rate).mono()
    assert (len(mono), pitch_of(mono, 0, 1)) == pytest.approx((RATE / 2, 440), abs=1)
