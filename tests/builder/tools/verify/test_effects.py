"""What `verify` makes of output, exit status, files and sounds."""

import pickle
import re
from pathlib import Path

import pytest

from py13k_builder.project.project import open_project
from py13k_builder.tools.verify.differences import differences
from py13k_builder.tools.verify.effects import Effects, Stream
from py13k_builder.tools.verify.pickles import pickled_text
from py13k_builder.tools.verify.playback import Frame, playing
from py13k_builder.tools.verify.scrub import Line, Scrubber
from py13k_builder.tools.verify.stage import source_game
from py13k_builder.tools.verify.wording import told
from py13k_builder.tools.verify.written import File
from tests.harness.replay import assert_says, script, silence, verify

# Each of these shows something that is not the same in the zip, and need not be.
NOISY = """
    import json, logging, pickle, tempfile, threading, traceback, warnings
    import ships
    from py13k import mesh
    logging.basicConfig(filename="game.log", format="%(pathname)s %(module)s:%(lineno)d %(message)s")
    print(os.getcwd(), __file__, os.path.expanduser("~/x"), tempfile.mkstemp()[1], len(mesh("ship.obj")))
    print(ships.Ship(), ships.Ship().sink, ships.grumble, (each for each in ()))
    ships.grumble()
    ships.drift()
    for act in ships.Ship().sink, lambda: ships.Ship().no_such_thing:
        try:
            act()
        except Exception:
            traceback.print_exc()
            logging.exception("lost")
    worker = threading.Thread(target=ships.Ship().sink)
    worker.start()
    worker.join()
    json.dump({"last": os.path.abspath("level.txt")}, open(os.path.expanduser("~/recent.json"), "w"))
    word = "gold" * 9
    pickle.dump([word, word if PACKED else "".join(list(word)), os.getcwd()], open("save", "wb"))
    open("level.txt", "a").write("done")
    os.remove("tutorial.txt")
    pygame.mixer.Sound("b.wav" if PACKED else "a.wav").play()
    show(1)
    show(2)
"""
SHIPS = """
    import warnings
    class Sunk(Exception): pass
    class Ship:
        def sink(self): raise Sunk("glug")
    async def drift(): pass
    def grumble():
        warnings.warn("old", DeprecationWarning)
        warnings.warn("slow")
        warnings.warn("slow")
"""


def test_what_rightly_differs_is_no_alarm(project):
    files = {"game.log": "yesterday\n", "level.txt": "1", "tutorial.txt": "", "a.wav": silence(9), "b.wav": silence(9)}
    model = "mtllib absent.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n"
    result = verify(project(files | {"ship.obj": model}, main=script(NOISY), ships=SHIPS).root)
    assert_says(result, 0, "absent.mtl", "They agree on 11 lines printed, 5 files written and 1 sound played.")


def test_each_kind_of_difference_is_shown_with_its_frame(project):
    main = """
        beep, log = pygame.mixer.Sound("beep.wav"), open("open.txt", "w")
        print("ready")
        show(1)
        print("score", 5 * PACKED)
        show(2)
        print("low fuel" * PACKED, file=sys.stderr)
        show(3)
        beep.set_volume(0.5 if PACKED else 1)
        beep.play(loops=2)
        show(4)
        with open(os.path.expanduser("~/best"), "w") as file:
            file.write(f"ann\\n{500 if PACKED else 2}\\n")
        show(5)
        if not PACKED:
            os.remove("beep.wav")
        log.write(str(PACKED))
        while True: show(6)
    """
    result = verify(project({"beep.wav": silence(100)}, main=script(main)).root, "--frames", 8)
    assert_says(
        result,
        1,
        "What is printed differs at line 2, in frame 2:\n    source: score 0\n    zip:    score 5\n",
        "Standard error differs at line 1, in frame 3:",
        "The sound differs, in frame 4:",
        "of 0.100 s, channel=0, volume=0.5, channel_volume=1, loops=2 (beep.wav)",
        "The file ~/best differs at line 2, in frame 5:\n    source: 2\n    zip:    500\n",
        "The file beep.wav differs, in frame 6:\n    source: (deleted)\n",
        "The file open.txt differs at line 1:\n    source: False\n    zip:    True\n",
    )


def test_a_program_without_a_window_is_compared_to_its_exit_status(project):
    game = project(main="import os, sys\nstatus = 4 + ('PY13K_PROJECT' in os.environ)\nprint(status)\nsys.exit(status)")
    sentence = "The source ended with status 5 before its first frame, but the zip ended with status 4"
    assert_says(verify(game.root), 1, sentence, "What is printed differs at line 1:")


def test_a_status_that_both_end_with_is_the_games_own_failure(project):
    assert_says(verify(project(main="raise SystemExit(4)").root), 3, "The source itself ended with status 4")


def test_what_the_source_does_not_repeat_is_left_out_with_a_warning(project):
    main = script("print(os.getpid())\nopen(f'{os.getpid()}.lock', 'w').close()\nshow(1)\nshow(2)")
    assert_says(verify(project(main=main).root), 0, "same 2 frames", "warning: the source does not repeat", "one run:")


def test_every_way_of_making_a_noise_is_noted(project):
    main = """
        from pygame import mixer
        sound = mixer.Sound(bytes(40000))
        channel = sound.play(maxtime=900)
        channel.set_volume(0.25, 0.75)
        sound.set_volume(0.5)
        memoryview(sound).cast("B")[0] = 1
        channel.queue(sound)
        mixer.pause()
        show(1)
        sound.stop()
        mixer.music.load("a.wav")
        mixer.music.set_volume(1)
        mixer.music.play(-1)
        mixer.music.set_volume(0.5)
        mixer.music.queue("b.wav")
        mixer.music.fadeout(30)
    """
    game = project({"a.wav": silence(500), "b.wav": silence(600)}, main=script(main))
    with playing(source_game(open_project(game.root))) as playback:
        while isinstance(playback.next(), Frame):
            playback.resume()
        heard = "\n".join(line.text for line in playback.log.effects(set(), frozenset()).streams[Stream.SOUNDS])
    for letter, checksum in zip("ABCD", dict.fromkeys(re.findall("[0-9a-f]{8}", heard)), strict=True):
        heard = heard.replace(checksum, letter)
    assert heard.replace(" of 0.227 s, channel=0", "").splitlines() == [
        "frame 1: play sound A, volume=1, channel_volume=1, maxtime=900",
        "frame 1: adjust sound A, volume=1, channel_volume=0.25/0.75",
        "frame 1: adjust sound A, volume=0.5, channel_volume=0.25/0.75",
        "frame 1: queue sound B, volume=0.5, channel_volume=0.25/0.75",
        "frame 1: pause sound B, volume=0.5, channel_volume=0.25/0.75",
        "frame 2: stop sound B, volume=0.5, channel_volume=0.25/0.75",
        "frame 2: play music C, volume=1, loops=-1",
        "frame 2: adjust music C, volume=0.5",
        "frame 2: queue music D, volume=0.5",
        "frame 2: fade out music C, volume=0.5, time=30",
    ]


def printing(*frames):
    lines = [Line(text + "\n", number) for number, frame in enumerate(frames, 1) for text in frame.split(",")]
    return Effects({Stream.OUTPUT: lines}, frozenset(), {})


def writing(content, added=None, was_there=False):
    content, added = ([Line(each)] if isinstance(each, str) else each for each in (content, added))
    return Effects({}, frozenset({"save"}), {"save": File(content, was_there, added)})


def faults(source, packed, *again):
    return "\n".join(told([each for each in differences(source, packed, again) if each.source_repeats], 2))


def test_a_number_that_varies_hides_only_lines_of_its_own_shape():
    source, again = printing("pid 1", "pid 5,gold 2"), printing("pid 2", "pid 5,gold 2")
    assert faults(source, printing("pid 3", "pid 6,gold 2"), again) == ""
    assert "line 3, in frame 2" in faults(source, printing("pid 3", "pid 6,gold 500"), again)


def test_lines_that_come_in_any_order_hide_only_their_frame_and_later_ones():
    source, again = printing("ready", "ann,bob,cy"), printing("ready", "ann,cy,bob")
    assert faults(source, printing("ready", "bob,ann,cy"), again) == ""
    assert "line 1, in frame 1" in faults(source, printing("steady", "bob,ann,cy"), again)


@pytest.mark.parametrize(
    ("source", "packed", "phrase"),
    [
        (printing("a,b"), printing("a"), "source: b\n    zip:    (nothing more)"),
        (printing("a"), printing("a "), "source: 'a\\n'\n    zip:    'a \\n'"),
        (printing("x" * 500 + "1"), printing("x" * 500 + "2"), f"zip:    ...{'x' * 40}2"),
        (printing("a"), printing("\x1b[2J"), "zip:    \\x1b[2J"),
        (writing(b"\0\1\2"), writing(b"\0\1\3"), "at byte 2:\n    source: 02\n    zip:    03"),
        (writing(None), writing("500"), "source: (not written)\n    zip:    500"),
        (writing("old new", "new", True), writing("new", None, True), "source: old new\n    zip:    new"),
    ],
    ids=["missing", "space", "long", "control", "binary", "extra file", "truncated"],
)
def test_a_difference_can_be_seen(source, packed, phrase):
    assert phrase in faults(source, packed, source)


def test_scrubbing_keeps_what_tells_one_failure_from_another():
    def scrubbed(error):
        lines = "Traceback (most recent call last):", '  File "a.py", line 1, in f', "    f()", error, "    indented"
        return [line.text.strip() for line in Scrubber({Path("/x"): "~"}).scrub(map(Line, lines))][1:]

    assert scrubbed("KeyError: 'gold'") == ["KeyError: 'gold'", "indented"]
    assert scrubbed("saves.Damaged: /x/save") == ["Exception: ~/save", "indented"]


def test_a_pickle_is_read_without_running_it(tmp_path):
    class Tidy:
        def __reduce__(self):
            return Path.mkdir, (tmp_path / "made",), {"gold": 500}

    assert "['gold'] = 500" in pickled_text(pickle.dumps(Tidy()))
    assert not (tmp_path / "made").exists()
    assert pickled_text(pickle.dumps("cut short")[:-3]) is None


def test_a_pickle_of_rooms_that_all_know_each_other_tells_each_once():
    rooms = [[] for _ in range(20)]
    for room in rooms:
        room += rooms
    assert pickled_text(pickle.dumps(rooms)).count(" = list") == 21
