"""Replay files, as they come back from version control and from editors."""

import pytest

from py13k_builder.tools.verify.format import read_replay, replay_bytes
from tests.harness.project import cli
from tests.harness.replay import printed, replay_text, script

# Every action of format 1. This text must never change, since users have committed files like it.
FORMAT_1 = """\
{"py13k": "replay", "format": 1, "seed": 5, "start": 86400, "desktop": [800, 600], "frames": 2}
[[0,3,["size",80,60],["window","VIDEORESIZE",{"w":80,"h":60}],["down",233,31,1,"\\u00e9"],["text","\\u00e9"]]]
[[0,20],[1,1,["up",233,31,0,"\\u00e9"],["move",7,8,1,2],["press",1,7,8],["wheel",0,-1]]]
[[0,16,["release",1,7,8],["quit"]]]
"""


def test_format_1_plays_as_it_always_did(project, tmp_path):
    main = """
        import random
        print(random.randrange(1000), time.strftime("%Y-%m-%d"))
        for _ in range(3):
            names = [pygame.event.event_name(event.type) for event in pygame.event.get()]
            held = pygame.key.get_pressed()[233], pygame.mouse.get_pressed()[0]
            print(pygame.time.get_ticks(), screen.get_size(), pygame.mouse.get_pos(), *held, *names)
            show(1)
    """
    (tmp_path / "play").write_text(FORMAT_1)
    assert printed(project(main=script(main)), read_replay(tmp_path / "play")) == [
        "637 1970-01-02",
        "3 (80, 60) (0, 0) True False VideoResize KeyDown TextInput",
        "24 (80, 60) (7, 8) False True KeyUp MouseMotion MouseButtonDown MouseWheel",
        "40 (80, 60) (7, 8) False False MouseButtonUp Quit",
    ]


@pytest.mark.parametrize(
    "data",
    [
        FORMAT_1.encode(),
        FORMAT_1.replace("\n", "\r\n").encode("utf-8-sig"),
        FORMAT_1.encode("utf-16"),
        FORMAT_1.replace("\\u00e9", "é").rstrip().encode(),
        ("\n" + FORMAT_1.replace("\n", " \n\n")).encode(),
        FORMAT_1.replace('"seed"', '"note": "level 2", "seed"').encode(),
    ],
    ids=["plain", "bom and crlf", "utf-16", "unescaped and unended", "blank lines", "unknown field"],
)
def test_a_replay_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "play").write_bytes(data)
    assert replay_bytes(read_replay(tmp_path / "play")) == FORMAT_1.encode()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "play: cannot read the replay"),
        ("", "play: the replay is empty"),
        ("\0\1\2", "play: this is not a replay"),
        ('{"format": 1}', "play: this is not a replay"),
        (FORMAT_1.replace('"format": 1', '"format": 2') + "?", "play:1: the replay is in format 2"),
        (FORMAT_1.replace("5", "true", 1), "play:1: the replay is damaged: `seed`"),
        (FORMAT_1[:-9], "play:4: the replay is damaged"),
        (FORMAT_1.rpartition("[[0,16")[0], "should have 3 lines after its first, but it has 2"),
        (replay_text("[]", "<<<<<<< HEAD"), "play:3: the replay is damaged"),
        (replay_text("[]", "[" * 99_999), "play:3: the replay is damaged"),
        (replay_text("[[0,-1]]", "[]"), "play:2: the replay is damaged"),
        (replay_text('[[0,1,["down",1,512,0,""]]]', "[]"), "is not an action"),
        (replay_text("[[0,1,[[]]]]", "[]"), "is not an action"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_replay_is_explained(project, tmp_path, text, message):
    if text is not None:
        (tmp_path / "play").write_text(text)
    result = cli("verify", project(main="").root, "--replay", tmp_path / "play")
    assert message in result.stderr
    assert result.exit_code == 3
