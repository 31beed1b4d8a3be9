"""What a game sees when it runs headless."""

import os
import site
import sys
import wave
from types import SimpleNamespace

import pytest

from py13k_builder.ingame.harness.callers import Callers
from py13k_builder.tools.verify.format import read_replay
from tests.harness.replay import printed, replay_text, script, silence, verify


def test_every_source_of_chance_repeats_and_still_varies(project):
    main = """
        import random, secrets, uuid, numpy
        def unseeded():
            random.seed()
            numpy.random.seed()
            return random.random(), numpy.random.random()
        for draw in (
            random.random, numpy.random.random, unseeded, lambda: random.Random().random(), uuid.uuid4,
            lambda: numpy.random.default_rng().random(), lambda: numpy.random.RandomState().rand(),
            lambda: os.urandom(8), secrets.token_hex, random.SystemRandom().random,
        ):
            print(draw())
            print(draw())
        print(list({"a", "b", "c", "d", "e", "f"}))
    """
    game = project(main=script(main))
    lines = printed(game)
    assert printed(game) == lines
    assert len(set(lines)) == 21


def test_what_libraries_do_for_the_zip_alone_moves_neither_chance_nor_clock(project):
    main = """
        import random
        if PACKED:
            import logging, subprocess, tempfile
            tempfile.mkdtemp()
            subprocess.run([sys.executable, "-c", ""], timeout=99)
        screen.fill(hash((random.Random().random(), os.urandom(4), time.time())) % 2**24)
        show(1)
    """
    assert verify(project(main=script(main)).root).exit_code == 0


def test_all_clocks_agree_and_move_only_with_the_game(project):
    main = """
        import asyncio, datetime, pickle
        from time import monotonic, perf_counter, process_time
        clocks = time.time, monotonic, perf_counter, process_time, lambda: pygame.time.get_ticks() / 1000
        before = [clock() for clock in clocks]
        clock = pygame.time.Clock()
        time.sleep(3600)
        pygame.time.wait(2000)
        asyncio.run(asyncio.sleep(3))
        clock.tick()
        for _ in range(50):
            show(1)
            last = clock.tick(25)
        print({round(clock() - then) for clock, then in zip(clocks, before)}, last, clock.get_fps())
        now = datetime.datetime.now()
        print(f"{now:%H:%M:%S}", time.strftime("%H:%M:%S"), datetime.date.today(), time.localtime().tm_year)
        print(perf_counter() < perf_counter(), isinstance(now, datetime.date), pickle.loads(pickle.dumps(now)) == now)
    """
    assert printed(project(main=script(main))) == [
        "{3607} 40 25.0",
        "13:00:07 13:00:07 2023-11-15 2023",
        "True True True",
    ]


@pytest.mark.parametrize(
    "wait",
    [
        "while time.time() < start + 2: pass",
        "while pygame.time.get_ticks() < 2000: pass",
        "while pygame.event.wait().type != pygame.MOUSEBUTTONUP: pass",
        "while pygame.event.poll().type != pygame.KEYDOWN: pass",
        "while not pygame.key.get_pressed()[pygame.K_LEFT]: pygame.event.pump()",
    ],
)
def test_a_game_that_waits_without_drawing_gets_through(project, wait):
    game = project(main=script(f"start = time.time()\n{wait}\nprint(time.time() - start)"))
    (seconds,) = printed(game)
    assert 0.1 < float(seconds) < 4
    assert printed(game) == [seconds]


def test_timers_and_the_queue_behave_as_pygames(project):
    main = """
        TICK, TWICE, MINE = (pygame.event.custom_type() for _ in range(3))
        pygame.event.set_blocked(None)
        pygame.event.set_allowed([TICK, TWICE, MINE])
        pygame.time.set_timer(TICK, 100)
        pygame.time.set_timer(pygame.event.Event(TWICE, note="hi"), 150, loops=2)
        pygame.time.delay(1000)
        pygame.time.set_timer(TICK, 0)
        pygame.event.post(pygame.event.Event(MINE))
        print(pygame.event.peek(MINE), [event.note for event in pygame.event.get(TWICE)])
        print(len(pygame.event.get(exclude=MINE)), pygame.event.poll().type == MINE)
        print(pygame.event.wait(5000).type == pygame.NOEVENT, pygame.time.get_ticks())
    """
    assert printed(project(main=script(main))) == ["True ['hi', 'hi']", "10 True", "True 6000"]


def test_sounds_and_music_last_their_length_on_the_games_clock(project):
    main = """
        from pygame import mixer
        def timed(is_busy):
            start = pygame.time.get_ticks()
            while is_busy():
                pygame.time.wait(10)
            return pygame.time.get_ticks() - start
        sound = mixer.Sound("a.wav")
        sound.play(loops=1)
        print(sound.get_num_channels(), timed(mixer.get_busy))
        channel = sound.play(maxtime=500)
        channel.queue(sound)
        channel.set_endevent(pygame.USEREVENT)
        mixer.pause()
        pygame.time.wait(9000)
        mixer.unpause()
        print(timed(channel.get_busy), len(pygame.event.get(pygame.USEREVENT)))
        mixer.music.load("a.wav")
        mixer.music.set_endevent(pygame.USEREVENT)
        mixer.music.play()
        mixer.music.queue("a.wav")
        print(timed(lambda: not pygame.event.get(pygame.USEREVENT)), timed(mixer.music.get_busy))
        mixer.music.play(-1)
        mixer.music.fadeout(7000)
        print(timed(mixer.music.get_busy))
    """
    assert printed(project({"a.wav": silence(2000)}, main=script(main))) == ["1 4000", "2500 2", "2000 2000", "7000"]


def test_folders_are_listed_by_name(project):
    main = """
        import glob, pathlib
        print("".join(os.listdir("d")), "".join(next(os.walk("d"))[2]), "".join(glob.glob("*", root_dir="d")))
        print("".join(path.name for path in pathlib.Path("d").glob("*")))
    """
    game = project({f"d/{name}": "" for name in "qwertyuiop"}, main=script(main))
    assert " ".join(printed(game)).split() == ["eiopqrtuwy"] * 4


def test_sets_of_objects_keep_their_order_wherever_the_objects_lie(project):
    main = """
        from dataclasses import dataclass
        class Rock: pass
        class Slim: __slots__ = ()
        class Ship(pygame.sprite.Sprite): pass
        @dataclass(eq=False)
        class Shot: pass
        for shade, kind in enumerate([Rock, Slim, Ship, Shot]):
            things = [[kind() for _ in range(3 if PACKED else 2)][0] for _ in range(48)]
            for y, thing in enumerate(set(things)):
                screen.set_at((10 + things.index(thing), y), "white")
            show(shade)
    """
    assert "same 4 frames" in verify(project(main=script(main)).root).output


def test_classes_still_combine_and_objects_equal_by_value_stay_so(project):
    main = """
        import enum, typing
        from dataclasses import dataclass
        class Mixin: pass
        class Pair(Mixin, tuple): pass
        class Side(Mixin, enum.Enum): LEFT = 1
        class Other: pass
        class Front(Mixin, pygame.sprite.Sprite): pass
        class Back(pygame.sprite.Sprite, Other): pass
        class Diamond(Front, Back): pass
        class Box(typing.Generic[typing.AnyStr]): pass
        @dataclass(frozen=True)
        class Cell: x: int
        print(len({Pair((1, 2)), (1, 2)}), len({Cell(1), Cell(1)}), len({Side.LEFT, Side(1)}), len({Box[str](), Box()}))
    """
    assert printed(project(main=script(main))) == ["1 1 1 2"]


def test_the_built_in_player_presses_on_and_never_picks_quit(project):
    main = """
        seen, item = set(), 0
        for _ in range(1500):
            for event in pygame.event.get():
                key = event.type == pygame.KEYDOWN and event.key
                item = max(item + (key in (pygame.K_DOWN, pygame.K_s)) - (key in (pygame.K_UP, pygame.K_w)), 0)
                if event.type == pygame.QUIT or (item and key in (pygame.K_RETURN, pygame.K_SPACE)):
                    sys.exit("quit")
                seen.add(pygame.key.name(key) if key else pygame.event.event_name(event.type))
            show(1)
        print(*seen)
    """
    seen = set(printed(project(main=script(main)))[0].split())
    assert seen >= {"return", "space", "up", "down", "left", "right", *"wasd", "MouseMotion", "MouseButtonDown"}
    assert not seen & {"escape", "q", "p"}


def test_a_game_that_has_changed_still_gets_all_of_a_replays_input(project, tmp_path):
    frames = '[[900,5,["down",97,4,0,"a"]]]', "[]", '[[0,7,["down",98,5,0,"b"]]]', "[]"
    (tmp_path / "play").write_text(replay_text(*frames))
    main = "show(1)\nprint(pygame.event.wait().unicode)\nprint(pygame.event.wait().unicode)"
    assert printed(project(main=script(main)), read_replay(tmp_path / "play")) == ["a", "b"]


def test_full_screen_is_as_large_as_the_desktop_that_was_recorded(project, tmp_path):
    (tmp_path / "play").write_text(replay_text("[]", "[]"))
    main = "import pygame\npygame.init()\nprint(pygame.display.Info().current_w)\n"
    main += "print(pygame.display.set_mode((0, 0), pygame.FULLSCREEN).get_size())"
    assert printed(project(main=main), read_replay(tmp_path / "play")) == ["800", "(800, 600)"]


def test_what_needs_a_real_desktop_does_not_fail_without_one(project):
    main = """
        pygame.display.set_mode((64, 48), pygame.SCALED, pygame.display.Info().bitsize, vsync=1)
        pygame.display.toggle_fullscreen()
        pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_HAND)
        pygame.mouse.set_cursor(*pygame.cursors.arrow)
    """
    assert printed(project(main=script(main))) == []


def test_a_metaclass_sees_only_the_bases_that_were_written(project):
    main = """
        from dataclasses import dataclass
        class Registered(type):
            def __init__(cls, name, bases, body):
                print(name, len(bases))
        class Foe(metaclass=Registered): pass
        class Mixin: pass
        class Bat(Mixin, Foe): pass
        class Pair(Foe, tuple): pass
        @dataclass(frozen=True)
        class Cell(metaclass=Registered): x: int
        print(len({Cell(1), Cell(1), Cell(2)}), len({Pair((1, 2)), (1, 2)}), hash(Foe()), hash(Foe()), hash(Bat()))
    """
    assert printed(project(main=script(main))) == ["Foe 0", "Bat 2", "Pair 2", "Cell 0", "2 1 1 2 1"]


def test_a_library_is_one_wherever_it_is_installed_and_the_project_never_is(project, tmp_path, monkeypatch):
    (tmp_path / "library.py").write_text("class Plain: pass")
    main = "import library, own\nprint(len(library.Plain.__mro__), hash(own.Plain()))"
    game = project({"src/own.py": "class Plain: pass"}, main=main)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(game.root / "src")]))
    assert printed(game) == ["2 1"]


def test_the_standard_library_may_lie_within_a_folder_of_packages(monkeypatch):
    monkeypatch.setattr(site, "getsitepackages", lambda: [sys.base_prefix])  # as on Windows
    frame = SimpleNamespace(f_code=wave.open.__code__)
    assert Callers(os.devnull).is_standard_library(frame)
