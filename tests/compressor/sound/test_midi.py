"""What is heard of a MIDI file."""

import ast
import io
import random

import mido
import numpy as np
import pytest

from py13k_compressor.sound.band import Band
from py13k_compressor.sound.features import needs
from py13k_compressor.sound.notation import expression, notation
from py13k_compressor.sound.render import render
from py13k_compressor.sound.repeats import with_repeats
from py13k_compressor.sound.shipped.units import RATE
from tests.harness.sounds import control, effect_of, level_of, midi, notes, pitch_of, song_of, tempo

ORGAN = 0, mido.Message("program_change", program=16)


def heard(*events, band=None):
    return render(song_of(midi(events), band))


def onsets(score):
    return sorted(score.times()[note.start] / RATE for track in score.tracks for note in track.notes)


@pytest.mark.parametrize("key", [28, 57, 69, 84, 96])
def test_a_note_is_within_five_cents(key):
    assert pitch_of(heard(ORGAN, *notes((0, key, 4))), 0, 2) == pytest.approx(
        440 * 2 ** ((key - 69) / 12), rel=0.003, abs=0.2
    )


def test_tempo_changes_move_the_notes_after_them():
    score = song_of(midi([tempo(0, 120), tempo(2, 60), tempo(3.5, 240)], notes(*((beat, 60) for beat in range(6)))))
    assert onsets(score) == pytest.approx([0, 0.5, 1, 2, 2.625, 2.875], abs=0.006)


def test_live_playing_under_a_wandering_tempo_stays_in_time():
    chance = random.Random(1)
    beats = sorted(beat / 2 + chance.random() / 9 for beat in range(200))
    data = midi(
        [tempo(beat / 4, chance.uniform(100, 140)) for beat in range(400)], notes(*((b, 60, 0.2) for b in beats))
    )
    now, exact = 0, []
    for message in mido.MidiFile(file=io.BytesIO(data)):
        now += message.time
        exact += [now] if message.type == "note_on" else []
    assert onsets(song_of(data)) == pytest.approx(exact, abs=0.017)


def test_velocity_and_volume_set_a_notes_level():
    samples = heard(ORGAN, *notes((0, 69, 1, 127), (1, 69, 1, 90), (2, 69, 1, 45), (3, 69, 1, 127)), control(3, 7, 50))
    first, *others = (20 * np.log10(level_of(samples, beat / 2, beat / 2 + 0.5)) for beat in range(4))
    assert [first - each for each in others] == pytest.approx([6, 18, 12], abs=3)


def test_a_very_quiet_note_is_as_quiet_as_it_was_played():
    samples = heard(ORGAN, *notes((0, 69, 1, 127), (1, 69, 1, 20), (2, 69, 1, 14)))
    first, *others = (20 * np.log10(level_of(samples, beat / 2, beat / 2 + 0.5)) for beat in range(3))
    assert [first - each for each in others] == pytest.approx([32, 38.3], abs=3)


def test_the_pedal_holds_a_note():
    samples = heard(ORGAN, *notes((0, 69, 0.5)), control(0.25, 64, 127), control(2, 64, 0), control(4, 1, 0))
    assert level_of(samples, 0.9, 0.99) > 0.2 > 1e-9 > level_of(samples, 1.01)


def test_a_note_takes_the_bend_that_it_starts_with():
    samples = heard(ORGAN, (0, mido.Message("pitchwheel", pitch=8191)), *notes((0, 67, 4)))
    assert pitch_of(samples, 0, 2) == pytest.approx(440, abs=1)


def bend(beat, pitch):
    return beat, mido.Message("pitchwheel", pitch=pitch)


def parameter(number, value):
    return control(0, 101, 0), control(0, 100, number), control(0, 6, value)


@pytest.mark.parametrize(
    ("events", "pitch"),
    [
        pytest.param([bend(0, -8192), bend(1.1, -4096), bend(1.2, 0)], 60, id="a scoop into the note"),
        pytest.param([bend(0, 8191), bend(1, 0)], 60, id="the last note's bend, undone at the same tick"),
        pytest.param([bend(2.7, -8192)], 60, id="a fall at its end"),
        pytest.param([bend(1.2, 8191)], 62, id="a bend that is held"),
        pytest.param([*parameter(0, 12), bend(0, 4096)], 66, id="a wider range"),
        pytest.param([*parameter(0, 2), control(0, 121, 0), control(0, 6, 24), bend(0, 4096)], 61, id="a reset"),
        pytest.param(parameter(2, 64 - 5), 55, id="coarse tuning"),
    ],
)
def test_a_note_has_the_pitch_that_it_holds_longest(events, pitch):
    (track,) = song_of(midi(notes((1, 60, 2)), events)).tracks
    assert [note.pitch for note in track.notes] == [pitch]


@pytest.mark.parametrize(("number", "pedal", "beats"), [(120, 127, 1), (123, 127, 3), (123, 0, 1), (127, 0, 1)])
def test_all_notes_off_lifts_the_keys_but_not_the_pedal(number, pedal, beats):
    score = song_of(midi([control(0, 64, pedal), *notes((0, 60, 8)), control(1, number, 0), control(3, 64, 0)]))
    assert score.sounding_seconds() == pytest.approx(beats / 2)


def exclusive(text):
    return 0, mido.Message("sysex", data=bytes.fromhex(text))


def bank(number, channel):
    select = mido.Message("control_change", channel=channel, control=0, value=number)
    return (0, select), (0, mido.Message("program_change", channel=channel))


XG_ON = exclusive("43 10 4c 00 00 7e 00")


@pytest.mark.parametrize(
    ("events", "channel", "is_drum"),
    [
        pytest.param([exclusive("41 10 42 12 40 1a 15 02 0f"), *bank(0, 10)], 10, True, id="GS, on channel 11"),
        pytest.param([exclusive("41 10 42 12 40 19 15 01 11")], 8, True, id="GS, on channel 9"),
        pytest.param([exclusive("41 10 42 12 40 19 15 01 11")], 7, False, id="GS, on another channel"),
        pytest.param([exclusive("41 10 42 12 40 10 15 00 1b")], 9, False, id="GS, with tones on channel 10"),
        pytest.param(bank(127, 0), 0, False, id="GS's bank of MT-32 tones"),
        pytest.param([XG_ON, *bank(127, 8)], 8, True, id="XG's bank"),
        pytest.param([XG_ON, *bank(127, 8), *bank(0, 8)], 8, False, id="XG's bank, and back"),
        pytest.param([XG_ON, exclusive("43 10 4c 08 0a 07 02")], 10, True, id="XG's part mode"),
        pytest.param([XG_ON, *bank(0, 9)], 9, True, id="bank 0 sent to every channel"),
        pytest.param(bank(120, 10), 10, True, id="GM2"),
        pytest.param(bank(121, 9), 9, False, id="GM2, with tones on channel 10"),
    ],
)
def test_a_file_may_choose_its_drum_channels(events, channel, is_drum):
    def played(channel, *events):
        bent = 0, mido.Message("pitchwheel", channel=channel, pitch=8191)
        return heard(*events, bent, *notes((0, 36), (1, 38), channel=channel))

    assert np.array_equal(played(channel, *events), played(9 if is_drum else 0))


def test_drums_are_not_tuned_and_ring_past_their_release():
    kick, hat = (heard(*notes((0, key, 0.01), channel=9)) for key in (36, 42))
    assert pitch_of(kick, 0, 0.1) < 130 and level_of(kick, 0.04, 0.06) > 0.05
    assert np.mean(np.diff(np.sign(hat[400:1200, 0])) != 0) > 0.3


def test_own_effects_replace_instruments_and_are_tuned():
    sine, blip = effect_of("[,,999,,1]"), effect_of("[,,1500,,.2]")
    events = *notes((0, 57)), *notes((1, 69), channel=1), *notes((2, 36), channel=9)
    samples = heard(*events, band=Band({1: sine}, {1: sine._replace(sustain=0.1)}, {36: blip}))
    assert [pitch_of(samples, beat / 2, beat / 2 + 0.5) for beat in range(3)] == pytest.approx([220, 440, 1500], abs=1)
    assert level_of(samples, 0.4, 0.5) > 0.1 > 1e-9 > level_of(samples, 0.75, 1)


@pytest.mark.parametrize(("last", "signature", "seconds"), [(3, 4, 2), (3.1, 4, 2), (4, 4, 4), (3, 3, 3)])
@pytest.mark.parametrize("uses_numpy", [False, True])
def test_a_song_loops_at_a_bar_line_without_a_click(last, signature, seconds, uses_numpy):
    events = [ORGAN, (0, mido.MetaMessage("time_signature", numerator=signature)), *notes((0, 40), (last, 41))]
    samples = render(song_of(midi(events)), uses_numpy=uses_numpy)[:, 0]
    looped = np.append(samples[-200:], samples[:200])
    assert len(samples) == pytest.approx(seconds * RATE, abs=2)
    assert abs(np.diff(looped)).max() < 0.03


def test_a_file_with_no_time_signature_ends_on_a_beat():
    assert song_of(midi(notes((0, 60, 2.6)))).seconds == pytest.approx(1.5)


def test_a_wall_of_notes_neither_clips_nor_wraps_round():
    score = song_of(midi(notes(*((0, key, 1, 127) for key in range(20, 110)))))
    assert 0.4 < abs(render(score)).max() < 0.95
    assert np.allclose(render(score), render(score, uses_numpy=False), atol=0.01)


def test_a_rest_of_any_length_can_be_written():
    """Its character may be a surrogate."""
    score = song_of(midi([tempo(0, 30), *notes((0, 60), (0.006, 61, 0.003), (288.1, 62))], ticks=960))
    value = notation(score, needs([score], uses_numpy=False))
    assert ast.dump(expression(value)) and onsets(score)[-1] == pytest.approx(576.2, abs=0.02)


def test_repeats_are_found_within_repeats():
    text = "x" + ("ab" * 90 + "c") * 40 + "y"
    assert ast.unparse(with_repeats(text)) == "'x' + ('ab' * 90 + 'c') * 40 + 'y'"


def test_a_text_of_many_repeats_still_compiles():
    text = "".join(chr(200 + number) * 150 for number in range(400))
    assert eval(compile(ast.fix_missing_locations(ast.Expression(with_repeats(text))), "", "eval")) == text
