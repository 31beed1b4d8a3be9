"""Names are shortened where nothing can tell, and kept wherever something can."""

import re

import pytest

from py13k_builder.link.library_names import library_names
from py13k_builder.project.stages import Stages

SHIP = """
class Starship:
    def __init__(self, hull_points=3):
        self.hull_points = hull_points
    def take_damage(self, how_much):
        self.hull_points -= how_much
        return self.hull_points
ship = Starship(hull_points=5)
ship.take_damage(how_much=1)
"""

REACHED = {
    "literal": "print(getattr(ship, 'hull_points'))",
    "prefix": "for what in input.__name__[:0] + 'damage',: print(getattr(ship, 'take_' + what)(1))",
    "any": "print(getattr(ship, 'HULL_POINTS'.lower()))",
    "alias": "from operator import attrgetter as get\nprint(get('HULL_POINTS'.lower())(ship))",
    "as a value": "print(*map(getattr, [ship], ['HULL_POINTS'.lower()]))",
    "setattr": "setattr(ship, f'{\"HULL\".lower()}_points', 9)\nprint(ship.hull_points)",
    "vars": "print(vars(ship))",
    "dir": "print([name for name in dir(ship) if name[0] != '_'])",
    "__dict__": "import json\nprint(json.dumps(ship.__dict__))",
    "format": "print('{0.hull_points}'.format(ship))",
    "class name": "print(type(ship).__name__)",
    "default repr": "print(repr(ship).split()[0])",
    "default repr in a list": "print(('%s' % [ship]).split()[0])",
    "method name": "print(ship.take_damage.__name__)",
    "signature": "import inspect\nprint(inspect.signature(ship.take_damage))",
    "spread keys": "print(ship.take_damage(**{'HOW_MUCH'.lower(): 1}), "
    "Starship(**{'HULL_POINTS'.lower(): 2}).hull_points)",
    "partial": "from functools import partial\nprint(partial(ship.take_damage, how_much=2)())",
    "thread": "import threading\nt = threading.Thread(target=ship.take_damage, kwargs={'how_much': 2})\nt.run()\n"
    "print(ship.hull_points)",
    "through a variable": "act = ship.take_damage\nmake = [Starship][0]\n"
    "print(act(how_much=1), make(hull_points=1).hull_points)",
    "passed on": "def hit(**kwargs): return ship.take_damage(**kwargs)\nprint(hit(how_much=1))",
    "own type": "print(type(ship)(hull_points=8).hull_points)",
    "namespace": "from types import SimpleNamespace as N\nprint(N(**{'HULL_POINTS'.lower(): 1}).hull_points)",
    "keyword becomes attribute": "import types\nprint(types.SimpleNamespace(hull_points=1).hull_points)",
    "argparse": "import argparse\np = argparse.ArgumentParser()\np.add_argument('--hull-points', default=2)\n"
    "print(p.parse_args([]).hull_points)",
    "__getattr__": "class Echo:\n    def __getattr__(self, name): return name\nprint(Echo().hull_points)",
    "__set_name__": "class Field:\n    def __set_name__(self, owner, name): print(name)\nclass A: top_speed = Field()",
    "metaclass": "class Meta(type):\n"
    "    def __init__(cls, name, bases, body): print([n for n in body if n[0] != '_'])\n"
    "class A(metaclass=Meta): top_speed = 1",
    "error text": "try: ship.missing\nexcept AttributeError as error: print(error)",
    "argument error": "try: ship.take_damage()\nexcept TypeError as error: print(error)",
    "made class": "print(type('T', (), {'HULL_POINTS'.lower(): 1})().hull_points)",
    "namespace shows it": "import types\nbag = types.SimpleNamespace()\nbag.high_score = 3\nprint(bag)",
    "pattern": "match ship:\n    case Starship(hull_points=n): print(n)",
    "builtins": "import builtins\nbuiltins.hull_points = 2\nprint(hull_points)",
    "mangled": "class A:\n    def __init__(self): self.__secret = 1\nprint(A()._A__secret)",
    "library calls it": "class Log:\n    def write(self, text): ship.take_damage(1)\nprint(1, file=Log())\n"
    "print(ship.hull_points)",
    "library computes it": "import ast\nclass V(ast.NodeVisitor):\n    def visit_Mult(self, node): print('times')\n"
    "V().visit(ast.parse('a*b'))",
    "through a mixin": "import cmd\nclass Orders:\n    def do_warp(self, line): print('warp')\n"
    "class Shell(Orders, cmd.Cmd): pass\nShell().onecmd('WARP'.lower())",
    "registered": "import functools\nacts = {}\ndef command(f):\n    acts[f.__name__] = f\nclass A:\n    @command\n"
    "    def jump(self): pass\nprint(*acts)",
    "enum": "import enum\nclass Mode(enum.Enum):\n    TITLE_SCREEN = 1\n    NEVER_USED = 2\n"
    "print(len(Mode), Mode(1).name)",
    "dataclass repr": "import dataclasses\n@dataclasses.dataclass\nclass Hit: damage_done: int\nx = [Hit(1)]\n"
    "print(x[0])",
    "dataclass in a field": "import dataclasses\n@dataclasses.dataclass\nclass Hit: damage_done: int\n"
    "ship.last_hit = 0\nship.last_hit = Hit(1)\nprint(f'{ship.last_hit}')",
    "asdict": "import dataclasses, json, sys\n@dataclasses.dataclass\nclass Hit: damage_done: int\n"
    "sys.stdout.write(json.dumps(dataclasses.asdict(Hit(1))))",
    "short name is taken": "class P:\n    def __init__(self): self.long_name, self.a = 1, 2\n"
    "print(P().long_name, P().a, hasattr(P(), 'b'))",
    "class body reads a global": "".join(f"g{n} = [{n}]\n" for n in range(30))
    + "class A:\n"
    + "".join(f"    member{n} = g{n % 30}\n" for n in range(60))
    + f"print({' + '.join(f'A.member{n}' for n in range(60))})",
}


@pytest.mark.parametrize("code", REACHED.values(), ids=REACHED)
def test_a_name_that_can_be_reached_or_shown_is_kept(project, code):
    assert project(main=SHIP + code).output()


def long_words(code):
    return set(re.findall(r"Starship|hull_points|take_damage|how_much", code))


def test_classes_attributes_methods_and_keywords_are_renamed_across_modules(project):
    game = project(main="from ships import ship\nprint(int(ship.take_damage(how_much=2)))", ships=SHIP)
    assert game.output() == "2\n"
    assert long_words(game.code()) == set()


def test_a_computed_name_keeps_only_what_it_could_match(project):
    game = project(main=SHIP + "import sys\nprint(int(getattr(ship, 'take_' + (sys.argv[1:] or ['damage'])[0])(1)))")
    assert game.output() == "3\n"
    assert long_words(game.code()) == {"take_damage", "how_much"}


def test_fields_that_are_never_shown_are_renamed(project):
    main = """
        from dataclasses import dataclass, replace
        @dataclass
        class Hit:
            damage_done: int
            was_fatal: bool = False
        hit = Hit(was_fatal=True, damage_done=3)
        print(int(hit.damage_done + hit.was_fatal))
    """
    game = project(main=main)
    assert game.output() == "4\n"
    assert not re.search("Hit|damage_done|was_fatal", game.code())


def test_safe_keeps_every_attribute_and_method(project):
    game = project(main=SHIP + "class Spare:\n    def never_called(self): pass\nSpare()")
    assert long_words(game.code("--safe")) >= {"hull_points", "take_damage"}
    assert "never_called" in game.code("--safe")
    assert "never_called" not in game.code()


def test_names_are_kept_by_setting_or_comment(project):
    main = SHIP.replace("how_much):", "how_much):  # py13k: keep") + "# py13k: keep spare_part\ndef spare_part(): pass"
    game = project({"pyproject.toml": "[tool.py13k]\nkeep = ['Starship']"}, main=main)
    assert long_words(game.code()) == {"Starship", "take_damage", "how_much"}
    assert "def spare_part" in game.code()


def test_the_build_says_which_line_kept_the_attributes(project):
    result = project(main=SHIP.lstrip() + "print(vars(ship))").build()
    assert result.stderr.startswith("note: main.py:9: vars lists attributes by name\n    print(vars(ship))\n")


def test_an_unfamiliar_package_may_read_any_name(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    saver = "def dump(thing): print(type(thing).__name__, vars(thing))\ndef init(on): pass"
    game = project({"../site/saver.py": saver}, main=SHIP + "import saver\nsaver.dump(ship)")
    assert game.output() == "Starship {'hull_points': 4}\n"
    game.write({"main.py": SHIP + "import saver\nsaver.init(on=True)"})
    assert "hull_points" not in game.code()


def test_a_data_file_may_name_an_attribute(project):
    main = SHIP + "with open('hud.txt') as file: print(file.read().format(ship))"
    assert project({"hud.txt": "{0.hull_points}"}, main=main).output() == "4\n"


def test_what_pygame_reads_and_makes_up_is_kept(project):
    main = """
        import pygame
        class Rock(pygame.sprite.Sprite):
            def __init__(self, *groups):
                super().__init__(*groups)
                self.image, self.rect = pygame.Surface((2, 2)), pygame.Rect(1, 1, 2, 2)
                self.rel = self.zx = self.gain = self.move_to = self.spin_rate = 0
                self.image.fill("red")
            def update(self, seconds): self.spin_rate += seconds
        class Box(pygame.Rect):
            def grow_up(self): self.loot_value = self.spare_value = 5
        rock = Rock(group := pygame.sprite.Group())
        group.update(seconds=2)
        group.draw(screen := pygame.Surface((4, 4)))
        (box := Box(1, 2, 3, 4)).grow_up()
        pygame.display.init()
        pygame.event.post(pygame.event.Event(pygame.USEREVENT, spin_rate=7))
        event = pygame.event.get(pygame.USEREVENT)[0]
        print(screen.get_at((1, 1)), pygame.Vector3(1, 2, 3).zx, box, box.loot_value + box.spare_value)
        print(event.spin_rate, rock.spin_rate, rock.rel + rock.zx + rock.gain + rock.move_to)
    """
    game = project(main=main)
    assert game.output().endswith("7 2 0\n")
    assert all(f".{name}" in game.code() for name in ("rel", "gain", "move_to"))
    assert "loot_value" not in game.code()


def test_the_version_of_a_library_that_python_would_import_is_the_one_inspected(tmp_path, monkeypatch):
    for file in "last/alpha_library.py", "last/beta_library.py", "first/beta_library.py":
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(f"{file.replace('/', '_').removesuffix('.py')} = 1")
    for folder in "last", "first":
        monkeypatch.syspath_prepend(tmp_path / folder)
    assert "first_beta_library" in library_names(frozenset(["alpha_library", "beta_library"]), Stages(tmp_path))
