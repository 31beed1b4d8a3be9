"""Effects, songs and MIDI files for tests, and measures of how alike two sounds are."""

import io
import random

import mido
import numpy as np

from py13k_compressor.sound.band import Band
from py13k_compressor.sound.effect import PARAMETERS
from py13k_compressor.sound.load import load_effect, load_song
from py13k_compressor.sound.shipped.units import RATE

BEAT = 480
SONG = """[[[,0,220,,.1,.2,2],[.8,0,90,,,.3,4,2,-1]],
[[[,-1,12,,.5,15.25,-1,19],[1,.5,,24,,,12,,]],[[1,,,7,.3,,]]],[0,1,0],150]"""
JSFXR = """{
  "oldParams": true, "wave_type": 1,
  "p_env_attack": 0.1, "p_env_sustain": 0.15, "p_env_punch": 0.4, "p_env_decay": 0.2,
  "p_base_freq": 0.45, "p_freq_ramp": -0.2, "p_vib_strength": 0.2, "p_vib_speed": 0.5,
  "p_arp_mod": 0.3, "p_arp_speed": 0.7, "p_duty": 0.4, "p_repeat_speed": 0.6, "p_pha_offset": 0.2,
  "p_lpf_freq": 0.6, "p_hpf_freq": 0.1, "sound_vol": 0.25, "sample_rate": 44100, "sample_size": 8
}"""
RANGES = {
    "volume": (0.2, 2),
    "randomness": (0, 0.2),
    "frequency": (-200, 2000),
    "attack": (0, 0.05),
    "sustain": (0, 0.1),
    "release": (0, 0.15),
    "curve": (0, 3),
    "slide": (-20, 20),
    "delta_slide": (-50, 50),
    "jump": (-500, 500),
    "jump_time": (-0.01, 0.1),
    "repeat": (-0.03, 0.1),
    "noise": (0, 3),
    "modulation": (-90, 90),
    "crush": (-0.1, 0.4),
    "echo": (0, 0.1),
    "sustain_volume": (0, 1.2),
    "decay": (0, 0.1),
    "tremolo": (0, 1),
    "cutoff": (-4000, 4000),
}


def seeded_array(seed, *, without=("noise",), shapes=(0, 1, 2, 3, 5), **fixed):
    """Each parameter is a hole a third of the time."""
    chance = random.Random(seed)
    values = {name: round(chance.uniform(*ends), 3) for name, ends in RANGES.items() if chance.random() > 1 / 3}
    values |= {"shape": chance.choice(shapes), **fixed}
    return "[" + ",".join("" if name in without else str(values.get(name, "")) for name in PARAMETERS) + "]"


def seeded_song(seed, *, is_old):
    """Its channels change instrument, pan and level, stop their notes, and differ in number and length."""
    chance = random.Random(seed)
    style = {"without": ("noise", "modulation", "cutoff"), "shapes": range(5)} if is_old else {"cutoff": -900}
    instruments = [seeded_array(f"{seed} {each}", volume=0.3, **style) for each in range(3)]

    def channel(rows):
        choices = ["", "", "", -1, 0.25, 0.6, *(chance.randint(1, 36) + part for part in (0, 0, 0.5, 0.13))]
        rows += chance.choice([0, 0, 0, 0, -2, 1])
        head = chance.randrange(3), chance.choice([0, -1, 1, 0.3, -1.5]) * (seed % 3 > 0)
        return ",".join(map(str, (*head, *chance.choices(choices, k=rows), 7)))

    sizes = [(chance.randint(1, 3), chance.randint(3, 9)) for _ in range(3)]
    patterns = ["[" + ",".join(f"[{channel(rows)}]" for _ in range(count)) + "]" for count, rows in sizes]
    sequence = [chance.randrange(3) for _ in range(5)]
    return f"[[{','.join(instruments)}],[{','.join(patterns)}],{sequence},{chance.choice([125, 187.5, 300])}]"


def effect_of(text):
    return load_effect(text.encode(), "effect.zzfx")


def song_of(data, band=None):
    return load_song(data if isinstance(data, bytes) else data.encode(), "song", band or Band())[0]


def notes(*played, channel=0):
    """Each is `(beat, key)`, and may go on with its length in beats and its velocity."""
    for beat, key, length, velocity in ((*each, *(1, 100)[len(each) - 2 :]) for each in played):
        yield beat, mido.Message("note_on", channel=channel, note=key, velocity=velocity)
        yield beat + length, mido.Message("note_off", channel=channel, note=key)


def tempo(beat, bpm):
    return beat, mido.MetaMessage("set_tempo", tempo=mido.bpm2tempo(bpm))


def control(beat, number, value, channel=0):
    return beat, mido.Message("control_change", channel=channel, control=number, value=value)


def midi(*tracks, kind=1, ticks=BEAT):
    """Each track is `(beat, message)` pairs, in any order."""
    file = mido.MidiFile(type=kind, ticks_per_beat=ticks)
    for events in tracks:
        track, last = file.add_track(), 0
        for beat, message in sorted(events, key=lambda event: event[0]):
            track.append(message.copy(time=round(beat * ticks) - last))
            last = round(beat * ticks)
    file.save(file=(stream := io.BytesIO()))
    return stream.getvalue()


def pitch_of(samples, start, end, rate=RATE):
    """The strongest frequency between two times."""
    piece = samples[int(start * rate) : int(end * rate)].ravel()
    return np.abs(np.fft.rfft(piece * np.hanning(len(piece)), rate * 4)).argmax() / 4


def level_of(samples, start=0, end=10**4):
    return float(np.sqrt(np.mean(np.square(samples[int(start * RATE) : int(end * RATE)], dtype=float))))


def share_apart(ours, theirs, tolerance):
    assert len(ours) == len(theirs)
    return float(np.mean(abs(ours - theirs) > tolerance))
