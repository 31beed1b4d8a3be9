"""Files as editors save them, damaged ones, and ones that are too large."""

import random
import re
import struct

import mido
import numpy as np
import pytest

from py13k_compressor.problems import InputError
from py13k_compressor.sound.band import Band
from py13k_compressor.sound.effect import Effect, as_call
from py13k_compressor.sound.load import is_song, load_effect, load_song
from py13k_compressor.sound.recording import Recording, as_wav, read_recording
from py13k_compressor.sound.render import render
from py13k_compressor.sound.score import Score
from tests.harness.mutations import mutated
from tests.harness.sounds import JSFXR, SONG, effect_of, midi, notes, song_of, tempo

JUMP = Effect(frequency=440, sustain=0.05, slide=-3)
MELODY, BASS = list(notes((0, 60), (1, 64), (2, 67, 2))), list(notes((0, 36, 4), channel=1))
TUNE = midi([tempo(0, 150)], MELODY, BASS)
WORDS = ("[", "]", ",", ",,", "(", "...", "{", "}", "null", "1e999", "-.5", "121", "0x", "/*", "//", '"', "NaN", "29")


def load(data, file):
    data = data if isinstance(data, bytes) else data.encode()
    return load_song(data, file, Band())[0] if is_song(data, file) else load_effect(data, file)


def refusal(data, file):
    with pytest.raises(InputError) as caught:
        load(data, file)
    return str(caught.value)


def smf(*tracks, division=480, count=None):
    chunks = b"".join(b"MTrk" + struct.pack(">I", len(track)) + track for track in tracks)
    return b"MThd" + struct.pack(">IHHh", 6, 1, count or len(tracks), division) + chunks


@pytest.mark.parametrize(
    "text",
    [
        "zzfx(...[,,440,,.05,,,,-3]); // Jump 7",
        "zzfx(1,.05,440,0,.05,.1,0,1,-3,0,0,0,0,0,0,0,0,1,0,0,0); // Jump [old]",
        "new Sound([,,440,,.05,,,,-3]); // Jump",
        "const jump = new Sound([,,440,,.05,,,,-3], 30).play();",
        "export default [1, null, 44e1, undefined, 0.05, , , , \u22123,]",
        "/* a\r\n jump */\r\n[\r\n  , , 440, // pitch\r\n  , .05, , , , -3\r\n]\r\n",
        "\ufeff,,440,,.05,,,,-3",
        "[,,440,,.05,,,,-3]".encode("utf-16"),
        as_call(JUMP),
    ],
)
def test_an_effect_is_read_however_it_was_copied(text):
    assert load(text, "jump.zzfx") == JUMP


@pytest.mark.parametrize(
    "text",
    [
        SONG[:-1] + ',{"title":"A ] and a }", notes: \'it\\\'s\'}]',
        f"const song = {SONG};",
        f"zzfxP(...zzfxM(...{SONG}))",
        f"zzfxM({SONG[1:-1]})",
        re.sub(r"(?<=[\[,])(?=,)", "null", SONG).replace(",]", "]").replace(",", ",\r\n  "),
    ],
)
def test_a_song_is_read_however_it_was_saved(text):
    assert load(text, "song.js") == song_of(SONG)


def test_jsfxrs_json_is_read_however_it_was_saved():
    assert load(f"// Zap\nvar sound = {JSFXR[:-1]}, /* done */ }};", "a.js") == effect_of(JSFXR)
    assert load(JSFXR.replace("0.45", '"0.45"').replace("\n", "\r\n").encode("utf-16"), "a.json") == effect_of(JSFXR)


@pytest.mark.parametrize(
    "data",
    [
        midi([tempo(0, 150), *MELODY, *BASS], kind=0),
        midi([tempo(0, 150)], BASS, MELODY, ticks=96),
        midi(
            [tempo(0, 150)],
            [
                (at, each.copy() if each.type == "note_on" else mido.Message("note_on", note=each.note, velocity=0))
                for at, each in MELODY
            ],
            BASS,
        ),
        midi([(0, mido.Message("sysex", data=(0x7E, 0x7F, 9, 1))), tempo(0, 150)], MELODY, BASS),
        midi([tempo(0, 150)], [(0.5, mido.UnknownMetaMessage(0x60, (1,))), *MELODY], BASS),
        midi([tempo(0, 150), (0, mido.UnknownMetaMessage(0x59, (19, 255)))], MELODY, BASS),
        TUNE[:14] + b"XFIH\0\0\0\2ab" + TUNE[14:] + b"\x1a\0\0",
        b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + TUNE,
    ],
    ids=["format 0", "ticks", "velocity 0", "sysex", "unknown meta", "odd key", "other chunks", "rmi"],
)
def test_midi_is_read_however_it_was_exported(data):
    assert load(data, "theme.mid") == song_of(TUNE)


def test_running_status_outlives_a_system_exclusive_message_and_a_track_ends_at_its_mark():
    score = song_of(smf(b"\0\x90\x3c\x40\0\xf0\2\1\xf7\x60\x3e\x40\x60\xff\x2f\0\xf4\xf4"))
    assert [note.pitch for note in score.tracks[0].notes] == [60, 62]


@pytest.mark.parametrize(("frames", "ticks", "seconds"), [(25, 40, 1), (25, 1, 40), (29, 4, 1000 / 29.97 / 4)])
def test_midi_may_be_timed_in_frames(frames, ticks, seconds):
    score = song_of(smf(b"\0\x90\x3c\x40\x87\x68\x3e\x40\x64\x3e\0\0\xff\x2f\0", division=-frames * 256 + ticks))
    assert [score.times()[note.start] / 44100 for note in score.tracks[0].notes] == pytest.approx(
        [0, seconds], abs=0.017
    )


@pytest.mark.parametrize(
    ("data", "file", "words"),
    [
        (
            "// jump\nzzfx(...[,,440 .1])",
            "a.zzfx",
            "a.zzfx:2: at column 16, there is `.1` where a comma or `]` belongs",
        ),
        ("zzfx(...[,,440,", "a.zzfx", "a.zzfx:1: at column 16, the file ends"),
        ("", "a.zzfx", "the file is empty"),
        ("[,,pitch]", "a.zzfx", "there is `pitch` where a number belongs"),
        ("zzfx(1);\nzzfx(2);", "a.zzfx", "a.zzfx:2: at column 6, more follows"),
        ("[,,440,,-1]", "a.zzfx", "column 9, parameter 5, sustain, is negative"),
        ("[,,1e999]", "a.zzfx", "parameter 3, frequency, is beyond"),
        ("[,,440,,3600]", "a.zzfx", "lasts 3,600.1 s, and the limit is 30 s"),
        (str([0] * 22), "a.zzfx", "more than the 21 parameters"),
        ("[" + "," * 20 + "12000]", "a.zzfx", "the filter is unstable"),
        ("[,,900,,3" + "," * 12 + ".001,,,,-450]", "a.zzfx", "feed each other"),
        (as_wav(Recording(np.zeros((9, 1)))), "a.wav", "`py13k sound match`"),
        ("[" * 5000, "a.js", "nest too deeply"),
        (
            SONG.replace("[0,1,0]", "[0,2]"),
            "a.js",
            "a.js:2: at column 66, the sequence plays pattern 2, and the song has 2",
        ),
        (SONG.replace("[[1,,,7", "[[5,,,7"), "a.js", "plays instrument 5, and the song has 2"),
        (SONG.replace("150]", "0]"), "a.js", "the tempo must be"),
        (SONG.replace("[0,1,0]", str([0] * 2000)), "a.js", "the song lasts 1,200 s, and the limit is 600 s"),
        (SONG.replace("[0,1,0]", str([0] * 90_000)), "a.js", "more than 400,000 rows"),
        (JSFXR.replace("0.45", "0.45,"), "a.json", "a.json:4: at column 23, this is not valid JSON"),
        (JSFXR.replace("0.45", "[]"), "a.json", "a.json:4: `p_base_freq` must be a number"),
        ('{"sounds": []}', "a.json", "not jsfxr's"),
        (b"", "a.mid", "not a MIDI file"),
        (TUNE[:-5], "a.mid", f"the file ends at byte {len(TUNE) - 5}, before the end of track 3 of 3"),
        (smf(b"\0\x3c\x40"), "a.mid", "at byte 24, track 1 is damaged"),
        (midi(MELODY, BASS, kind=2), "a.mid", "format 2"),
        (midi([tempo(0, 90)]), "a.mid", "no notes"),
        (midi(notes((0, 60, 7200))), "a.mid", "the song lasts 3,600 s, and the limit is 600 s"),
        (smf(b"\0\x90\x3c\x40" + b"\0\x3c\x40" * 10**6), "a.mid", "the limit for an effect or a song is 524,288"),
        (midi(notes(*((0, key, 1000) for key in range(99)))), "a.mid", "the limit is 12,000 s"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(data, file, words):
    assert words in (message := refusal(data, file)) and message.startswith(file)


def test_a_song_that_would_clip_is_played_quieter_and_says_so():
    score, (warning,) = load_song(SONG.replace(".8,0,90", "9,0,90").encode(), "loud.js", Band())
    assert abs(render(score)).max() < 1 and "quieter" in warning.cause


def damaged_bytes(chance, data):
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 5))):
        at, is_cut = chance.randrange(len(data)), chance.random() < 0.1
        data[at : at + (chance.randint(1, 9) if is_cut else 1)] = [chance.choice((0, 127, 128, 255, *range(256)))]
    return bytes(data)


def fuzz(seeds):
    wav, read = as_wav(Recording(render(JUMP)[:40])), 0
    for seed in seeds:
        chance = random.Random(seed)
        texts = {"a.zzfx": "zzfx(...[1,0,270,.01,,.02,2,1.5,3,-2,90,.03,.07,1,11,.1,.01,.6,,.3,-900]);", "a.js": SONG}
        cases = {file: mutated(chance, text, WORDS) for file, text in (texts | {"a.json": JSFXR}).items()}
        for file, data in (cases | {"a.mid": damaged_bytes(chance, TUNE), "a.wav": damaged_bytes(chance, wav)}).items():
            try:
                sound = read_recording(data, file) if file == "a.wav" else load(data, file)
            except InputError as error:
                assert str(error).startswith(file), data
            else:
                read += 1
                is_short = sound.seconds < 9 if isinstance(sound, Score | Recording) else file == "a.zzfx"
                if is_short:
                    samples = sound.mono() if file == "a.wav" else render(sound, uses_numpy=False)
                    assert len(samples) and np.isfinite(samples).all(), data
    assert read > len(seeds) / 2


def test_damaged_files_are_read_or_refused():
    fuzz(range(10))


@pytest.mark.soak
def test_many_damaged_files_are_read_or_refused():
    fuzz(range(10, 2000))
