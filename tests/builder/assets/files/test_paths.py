"""A file ships if the game could open it, and otherwise does not."""

import gzip
import pickle

import pytest

from tests.harness.project import shipped

HEAD = "import glob, json, os, pickle, random, sys, pygame\nfrom pathlib import Path\n"
ART = {"art/hero.png", "art/rock.png", "art/hero.aseprite"}
LEVELS = {"levels/1.txt", "levels/2.txt", "levels/old.txt"}
OTHERS = {"art/fx/boom.png", "notes.txt", "map.json"}
FILES = dict.fromkeys([*ART, *LEVELS, *OTHERS, "README.md", "docs/shot.png"], "x") | {"map.json": '["art/rock.png"]'}
EVERYTHING = (ART | LEVELS | OTHERS) - {"art/hero.aseprite"}
HERO, ROCK, ONE, TWO = {"art/hero.png"}, {"art/rock.png"}, {"levels/1.txt"}, {"levels/2.txt"}


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        ("open(os.path.join('levels', '1.txt'))", ONE),
        ("open(Path(__file__).resolve().parent / 'levels' / '1.txt')", ONE),
        ("print((Path('levels/1.png').with_suffix('.txt')).read_text())", ONE),
        ("os.chdir('levels'); open('1.txt')", ONE),
        ("open('README.md')", {"README.md"}),
        ("pygame.image.load('docs/shot.png')", {"docs/shot.png"}),
        ("open('notes.txt', 'w'); open('levels/1.txt')", ONE),
        ("print('see notes.txt'); open('levels/1.txt')", ONE),
        ("open('file:' if input() else 'levels/1.txt')", ONE),  # as a URI, that is the empty path
        ("if not pygame.font or pygame.mixer and len(sys.argv): open('levels/1.txt')", ONE),
        ("(pygame.mixer or print)(); open('levels/1.txt')", EVERYTHING),
        # Patterns
        ("for n in range(9): open(f'levels/{n + 1}.txt')", ONE | TWO),
        ("open('levels/%d.txt' % int(input()))", ONE | TWO),
        ("open('levels/{}.txt'.format(input()))", LEVELS),
        ("pygame.image.load(input() + '.png')", HERO | ROCK | {"art/fx/boom.png"}),
        ("for name in 'HERO ROCK'.split(): pygame.image.load(f'art/{name.lower()}.png')", HERO | ROCK),
        ("for digit in '12': open('/'.join(['levels', digit + '.txt']))", ONE | TWO),
        # Listings
        ("print(os.listdir('art'))", ART),
        ("print([name for name in os.listdir('art') if name.endswith('.png')])", HERO | ROCK),
        ("for file in sorted(Path('art').iterdir()):\n    if file.suffix == '.png': open(file)", HERO | ROCK),
        ("print(list(os.walk('art')))", ART | {"art/fx/boom.png"}),
        ("print(glob.glob('levels/*.txt'), list(Path('art').rglob('b*')))", LEVELS | {"art/fx/boom.png"}),
        ("for _, _, files in os.walk('art'): print([n for n in files if n.endswith('o.png')])", HERO),
        (
            "for p in Path('art').rglob('*'):\n    if p.is_file() and p.suffix == '.aseprite': open(p)",
            ART - HERO - ROCK,
        ),
        (
            "for n in os.listdir('art'):\n    a, b = os.path.splitext(n)\n    if b != '.png': continue\n    print(a)",
            HERO | ROCK,
        ),
        # Through functions, attributes and containers
        (
            "def at(*parts): return os.path.join('.', *parts)\nopen(at('levels', '1.txt')); open(at('notes.txt'), 'w')",
            ONE,
        ),
        ("def file(name, mode='r'): return open(name, mode)\nfile('levels/1.txt'); file('notes.txt', 'w')", ONE),
        (
            "def load(at):\n    at = f'art/{at}'\n    at += '.png'\n    return open(at)\nload('hero'); load('x')",
            HERO,
        ),
        ("name = 'old'\nname = '1'\nwhile input():\n    open(f'levels/{name}.txt')\n    name = '2'", ONE | TWO),
        ("names = {}\nother = names\nother['a'] = 'hero'\nfor name in names.values(): open(f'art/{name}.png')", HERO),
        ("names = []\ndef add(name): names.append(name)\nadd('rock'); open(f'art/{random.choice(names)}.png')", ROCK),
        ("for label, name in [('rock', 'hero')]: print(label, open(f'art/{name}.png'))", HERO),
        ("kinds = {'label': 'rock', 'art': 'hero'}\nopen(f\"art/{kinds['art']}.png\")", HERO),
        (
            "class Thing:\n    def show(self): open(f'art/{self.name}.png')\nclass Hero(Thing): name = 'hero'\n"
            "class Label:\n    def __init__(self): self.name = 'rock'\nHero().show(); print(Label().name)",
            HERO,
        ),
        (
            "class Noise(pygame.mixer.Sound):\n    def __init__(self, name): super().__init__(f'art/{name}.png')\n"
            "Noise('rock')",
            ROCK,
        ),
        ("load = pygame.image.load\nload('art/' + 'hero.png')\nlist(map(open, ['levels/1.txt']))", HERO | ONE),
        ("from pygame import *\nimage.load('art/hero.png')", HERO),
        # Names in files
        ("for name in json.load(open('map.json')): pygame.image.load(name)", ROCK | {"map.json"}),
        ("print(json.load(open('map.json')))", {"map.json"}),
        # What cannot be followed
        ("open(input())", EVERYTHING),
        ("pygame.image.load(input())", HERO | ROCK | {"art/fx/boom.png"}),
        ("def load(name): open(name)\nprint(sorted(input(), key=load))", EVERYTHING),
        ("def call(function): function('levels/' + input())\ncall(open)", EVERYTHING),
        ("import gettext\nprint(gettext)", EVERYTHING),
        ("class A:\n    name = 'x'\na = A(); setattr(a, input(), input()); open('levels/' + a.name)", LEVELS),
        ("name = 'levels'\nwhile input(): name += '/' + input()\nopen(name)", EVERYTHING),
    ],
)
@pytest.mark.parametrize("is_hoisted", [True, False])
def test_just_the_files_that_a_game_could_open_ship(project, main, expected, is_hoisted):
    game = project(FILES, main="import game" + "\nprint(game)" * (not is_hoisted), game=HEAD + main)
    assert shipped(game) == expected


@pytest.mark.parametrize(
    "main",
    [
        "open(os.path.expanduser('~/.best'), 'w')",
        "open(Path.home() / 'notes.txt')",
        "pygame.mixer.Sound(bytes(9)); pygame.font.Font(None, 9)",
        "def unused(): open('notes.txt')",
    ],
)
def test_a_game_that_uses_nothing_of_its_project_has_no_folder(project, main):
    assert shipped(project(FILES, main=HEAD + main)) is None


@pytest.mark.parametrize(
    ("content", "read"),
    [
        (b'{"art": "..\\/art\\/\\u00e9 b.png"}', "json.load(open('a/map'))['art']"),
        ("..\\art\\é b.png".encode("utf-16"), "open('a/map', encoding='utf-16').read()"),
        (pickle.dumps(["é b.png"]), "pickle.load(open('a/map', 'rb'))[0]"),
        (b"list.txt", "open(open('a/map').read()).read()"),
    ],
)
def test_a_name_in_a_file_that_ships_is_followed_however_it_is_stored(project, content, read):
    files = {"a/map": content, "list.txt": "art/é b.png", "art/é b.png": "x", "art/other.png": "x"}
    found = shipped(project(files, main=f"{HEAD}open(os.path.join('a', {read}))"))
    assert found - {"list.txt"} == {"a/map", "art/é b.png"}


@pytest.mark.parametrize(
    ("content", "main", "name"),
    [
        ("art/a{}.png", "open(open('map').read().format(1))", "art/a1.png"),
        ("art/*.png", "print(glob.glob(open('map').read()))", "art/a1.png"),
        (
            "[a]\nb=art/%(c)s.png",
            "import configparser as c\np = c.ConfigParser(); p.read('map'); open(p['a']['b'])",
            "art/a1.png",
        ),
        (".art/a.png", "open(open('map').read())", ".art/a.png"),
        ("", "open(json.loads('[\"a.png\"]')[0])", "a.png"),
        ("", "import sqlite3\nsqlite3.connect('file:a.db?mode=ro', uri=True)", "a.db"),
        ("", "print(Path('a.html').resolve().as_uri())", "a.html"),
    ],
)
def test_a_name_that_is_stored_in_parts_or_in_another_form_is_followed(project, content, main, name):
    assert name in shipped(project({"map": content, name: "x"}, main=HEAD + main))


def test_names_that_cannot_be_read_at_build_time_could_be_any(project):
    files = {"map.gz": gzip.compress(b"art/a.png" * 9), "art/a.png": "x"}
    assert shipped(project(files, main="import gzip\nopen(gzip.open('map.gz').read()[:9])")) == set(files)


def test_a_name_that_the_game_keeps_in_its_save_is_followed(project):
    main = "open('save', 'w').write(f'levels/{int(input())}.txt')\nopen(open('save').read())"
    assert shipped(project(FILES, main=main)) == ONE | TWO


def test_a_text_that_a_loop_keeps_adding_to_is_still_followed(project):
    steps = "".join(f"    if letter == '{n}': rule += '{n}'\n" for n in range(12))
    main = f"rule = ''\nfor letter in input():\n{steps}open(f'levels/{{rule}}.txt')"
    assert shipped(project(FILES, main=main)) == ONE | TWO
