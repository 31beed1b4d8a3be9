"""A name that a library has too is changed on the game's own objects, wherever no library can meet it."""

import re

import pytest

from py13k_builder.project.tuning_file import Tuning, tuning_text
from py13k_compressor.python.choices import Choices
from tests.harness.programs.building import Options
from tests.harness.programs.comparing import compare
from tests.harness.programs.grammar import Program
from tests.harness.programs.running import Runner

WAVE = """
class Wave:
    def __init__(self, start=3): self.start = start
    def update(self, step): self.start += step
def show(number): print(f"{number:d}")
"""
# Each gives a wave to something that asks for `start` or `update` by name, or uses a wave and a library's object alike.
KEPT = {
    "one loop": "for each in Wave(), slice(1, 2): show(each.start)",
    "one parameter": "def first(of): return of.start\nshow(first(Wave()) + first(range(4)))",
    "getattr": "show(getattr(Wave(), 'start'))",
    "a template": "print('{0.start:d}'.format(Wave()))",
    "through a library": "import copy\nshow(copy.deepcopy([Wave()])[0].start)",
    "a callback": "import functools\nshow(functools.reduce(lambda n, wave: wave.start, [Wave()], 0))",
    "a library's base": "class Tide(Wave, dict): pass\ntide = Tide()\ntide.update(1)\nshow(tide.start)",
    "a protocol": "from typing import *\n@runtime_checkable\nclass Starts(Protocol): start: int\n"
    "show(isinstance(Wave(), Starts))",
    "a comparison": "class Any:\n def __eq__(self, other): return other.start\nshow(Wave() in [Any()])",
    "a descriptor": "import operator\nWave.first = property(operator.attrgetter('start'))\nshow(Wave().first)",
    "an error": "try: {}[Wave()]\nexcept KeyError as error: show(error.args[0].start)",
    "an exception": "class Hit(Exception): pass\ntry: raise Hit(Wave())\nexcept Hit as hit: show(hit.args[0].start)",
    "a bound method": "show(Wave().update.__self__.start)",
    "a pattern": "match Wave():\n case Wave(start=number): show(number)",
    "a dictionary": "show(Wave().__dict__['start'])",
    "locals": "def f(wave): return locals()['wave'].start\nshow(f(Wave()))",
    "a pickle": "import pickle\nshow(pickle.dumps(Wave()).count(b'sta' + b'rt'))",
    "a record": "from dataclasses import *\n@dataclass\nclass Sea: wave: Wave\nshow(replace(Sea(Wave())).wave.start)",
    "spread keywords": "show(Wave(**{'start': 5}).start + range(2).start)",
}
SEEN_AS_BOOLEAN = ("print(on)", "print(f'{[on]}')", "show(on is True)", "print('%s' % (on | False))", "show(twice(on))")


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


def packed(runner, text):
    trial = compare(runner, Program({"main.py": f"{WAVE}{text}\nprint('end')"}), Options())
    assert not trial.fault and trial.source.stdout.endswith("end\n"), str(trial)
    return trial.built.code


def test_a_name_changes_on_own_objects_and_stays_on_others(runner):
    text = """
class Tide(Wave):
    def update(self, step): super().update(step=step * 2)
def rising(waves):
    yield from sorted(waves.values(), key=lambda wave: -wave.start)
waves = {1: Wave()}
waves.update({2: Tide(start=4)})
for wave in rising(waves): wave.update(1); show(wave.start + range(5).start)"""
    assert sorted(re.findall(r"start|update|step", packed(runner, text))) == ["start", "update"]


@pytest.mark.parametrize("text", KEPT.values(), ids=KEPT)
def test_a_name_stays_where_a_library_could_meet_it(runner, text):
    assert "start" in packed(runner, text)


def test_sprites_keep_what_their_group_uses_and_the_rest_of_the_game_does_not(project):
    game = project(
        main="""
        import os
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        import pygame
        class Rock(pygame.sprite.Sprite):
            def __init__(self):
                super().__init__()
                self.image, self.rect = pygame.Surface((2, 2)), pygame.Rect(0, 0, 2, 2)
            def update(self): self.rect.x += 1
        class Wall:
            def __init__(self): self.rect = pygame.Rect(1, 0, 5, 5)
        class Level:
            image = pygame.Surface((9, 9))
            def __init__(self): self.sprites = pygame.sprite.Group(Rock())
            def draw(self): self.sprites.update(); return self.sprites.draw(self.image)
        level = Level()
        level.draw()
        print(f"{sum(rock.rect.colliderect(Wall()) for rock in level.sprites):d}")
        """
    )
    assert game.output("--packer", "deflate") == "1\n"
    assert not re.search(r"def draw|sprites", game.code())


def test_a_tuning_file_names_the_own_uses(project):
    game = project(main=f"{WAVE}show(Wave().start + range(2).start)")
    game.write({"py13k-tuning.json": tuning_text(Tuning(choices=Choices({".:start": "Qq"})))})
    assert re.search(r"\.Qq\+range\(2\)\.start", game.code())


def test_a_boolean_that_is_only_tested_becomes_a_number(runner):
    assert "True" not in packed(
        runner, "wave = Wave()\nwave.breaks = True\nshow(2 if wave.breaks else wave.breaks + 1)"
    )


@pytest.mark.parametrize("use", SEEN_AS_BOOLEAN)
def test_a_boolean_stays_where_it_could_be_told_from_a_number(runner, use):
    cached = "import functools\n@functools.cache\ndef twice(n): show(0); return n * 2\ntwice(1)\n"
    assert "True" in packed(runner, f"{cached}for on in [True]: {use}")


@pytest.mark.parametrize("shown", ["f'{Wall()}'", "f'{Tile().hit}'", "Tile().hit"])
def test_a_boolean_stays_where_a_dataclass_shows_it(runner, shown):
    text = """
from dataclasses import dataclass
@dataclass
class Tile:
    is_lit: bool = False
    def hit(self): pass
class Wall(Tile):
    is_lit = True
    def __init__(self): pass
"""
    packed(runner, f"{text}print({shown})")


def test_a_frozen_dataclass_keeps_the_names_that_another_key_compares(runner):
    text = """
from dataclasses import dataclass
class Key(Wave):
    def __eq__(self, other): return self.start == other.start
    def __hash__(self): return hash((self.start,))
@dataclass(frozen=True)
class Cell:
    start: int
show({Key(): 1}[Cell(3)])"""
    packed(runner, text)


def test_what_is_set_on_an_event_is_shown_as_it_was_written(project, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    game = project(
        main="""
        import pygame
        pygame.display.init()
        event = pygame.event.poll()
        if event.type != pygame.QUIT:
            event.is_spent = True
        print(event.is_spent and event)
        """
    )
    assert "'is_spent': True" in game.output("--packer", "deflate")


def test_an_event_shows_what_was_set_on_it_however_it_was_reached(project, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    main = "import pygame\npygame.display.init()\ndef spend(it): it.is_spent = True\n"
    main += "queue = [pygame.event.poll()]\nspend(queue[0])\nprint(queue[0].is_spent and queue)"
    assert "'is_spent': True" in project(main=main).output("--packer", "deflate")


def test_a_boolean_stays_where_a_key_of_the_same_hash_can_see_it(runner):
    text = "class Key:\n def __hash__(self): return 1\n def __eq__(self, other): return print(other)\n"
    packed(runner, text + "{Key(): 2}.get(True)")


def test_a_parameter_with_one_value_is_folded(runner):
    text = "def fall(time, gravity=9, wind=0): return gravity * time + wind\nshow(fall(1, 9) + fall(2, wind=1))"
    assert "9*a" in packed(runner, text)


@pytest.mark.parametrize("other", ["fall(2.0)", "fall(*[3])", "next(map(fall, [3]))", "Fall(2).n + type(Fall(2))(3).n"])
def test_a_parameter_stays_if_any_call_could_differ(runner, other):
    text = "def fall(n): return n\nclass Fall:\n def __init__(self, n): self.n = n\n"
    packed(runner, f"{text}print(fall(2), {other})")


def test_the_entry_does_not_ask_whether_it_is_the_entry(runner):
    assert "__name__" not in packed(runner, "if __name__ == '__main__': show(1)\nelse: show(2)")
    assert "__main__" in packed(runner, "import multiprocessing\nif __name__ == '__main__': show(1)")
