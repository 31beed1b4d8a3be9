"""Idioms that reach names as text, or otherwise oblige the build to hold something back. A program has at most one."""

import gzip
import json
from string import Template

from tests.harness.programs.expressions import read
from tests.harness.programs.scopes import indented
from tests.harness.programs.things import INTS

# No library has these, so the build renames them unless it sees why not.
FIELDS = ("shields", "cargo", "fuel", "hit_points")
HERO = """class Hero:
    def __init__(self): self.$field = $value; self.morale = 2
    def rally(self, bonus=1): return self.morale + bonus
hero = Hero()
"""
SWORD = """from dataclasses import dataclass
@dataclass
class Sword:
    $field: int
"""
# $head and $tail are the halves of $field, and $Field is how a label would spell it. $holder.$member is a number that
# the rest of the program defined, in an object, a class or a module.
IDIOMS = {
    "getattr": "print(int(getattr($holder, '$member')))",
    "getattr, computed": "print(int(getattr($holder, '$MEMBER'.swapcase())))",
    "getattr, joined": HERO + "for part in ['$tail']: print(int(getattr(hero, '$head' + part)))",
    "getattr, formatted": HERO + "for part in ['ral']: print(int(getattr(hero, f'{part}ly')(bonus=2)))",
    "getattr, aliased": HERO + "fetch = getattr\nprint(int(fetch(hero, '$Field'.lower())))",
    "setattr": HERO + "setattr(hero, '$Field'.lower(), 8)\nprint(int(hero.$field))",
    "hasattr": HERO + "print(int(hasattr(hero, '$Field'.lower())), int(hasattr(hero, 'a')), int(hasattr(hero, 'A')))",
    "vars": HERO + "print(sorted(vars(hero).items()))",
    "__dict__": HERO + "hero.__dict__.update({'$Field'.lower(): 8})\nprint(int(hero.$field))",
    "dir": HERO + "print([name for name in dir(hero) if name[0] != '_'])",
    "attrgetter": HERO + "import operator\nhero.ally = Hero()\n"
    "print(int(operator.attrgetter('ally.' + '$Field'.lower())(hero)))",
    "methodcaller": HERO + "import operator\nprint(int(operator.methodcaller('RALLY'.lower(), bonus=3)(hero)))",
    "hook": "class Echo:\n    def __getattr__(self, name): return name\nprint(Echo().$field)",
    "hook, assigned": "class Bag(dict):\n    __getattr__ = dict.get\n    __setattr__ = dict.__setitem__\n"
    "bag = Bag()\nbag.$field = $value\nprint(int(bag.$field), *bag)",
    "hook, added later": HERO + "Hero.__setattr__ = lambda self, name, value: print(f'{name:s}')\nhero.$field = 1",
    "hook, in one class": HERO + "class Echo:\n    def __getattr__(self, name): return name\n"
    "print(Echo().morale, int(hero.rally()))",
    "vars, in one class": HERO + "class Saved(Hero):\n    def save(self): return sorted(vars(self))\n"
    "print(*Saved().save())",
    "proxy": "class Proxy:\n    def __getattr__(self, name): return getattr($holder, name)\n"
    "print(int(Proxy().$member))",
    "getattr, by a parameter": "def fetch(thing, name): return getattr(thing, name)\n"
    "print(int(fetch($holder, '$member')))",
    "__set_name__": "class Stat:\n    def __set_name__(self, owner, name): print(f'{name:s}')\n"
    "class Hero:\n    $field = Stat()",
    "__init_subclass__": "class Foe:\n    def __init_subclass__(cls): print(cls.__name__)\nclass Orc(Foe): pass",
    "__subclasses__": "class Foe: pass\nclass Orc(Foe):\n    $field = 3\n"
    "for kind in Foe.__subclasses__(): print(int(kind.$field))",
    "metaclass": "class Meta(type):\n    def __init__(cls, name, bases, members): print(name, [*members][-1])\n"
    "class Hero(metaclass=Meta):\n    $field = 1",
    "computed slots": "class Hero:\n    __slots__ = [label.lower() for label in ['$Field']]\n"
    "hero = Hero()\nhero.$field = $value\nprint(int(hero.$field))",
    "type()": "Hero = type('Hero', (), {'$Field'.lower(): 4})\nclass Foe:\n    $field = 1\n"
    "print(int(Hero.$field + Foe.$field))",
    "namespace": HERO + "import types\nclass Options(types.SimpleNamespace): pass\n"
    "print(int(Options(**{'$Field'.lower(): 4}).$field))",
    "namedtuple": HERO + "import collections\nprint(int(collections.namedtuple('Row', '$Field'.lower())(4).$field))",
    "enum from text": HERO + "import enum\nprint(int(enum.Enum('Stat', ['$Field'.lower()]).$field.value))",
    "** of a dictionary": HERO + "print(int(hero.rally(**{'BONUS'.lower(): 4})))",
    "**kwargs": "def tell(**given): print(*given)\ntell($field=1)",
    "format": HERO + "print('{0.$field} {who.morale}'.format(hero, who=hero))",
    "template from gzip": HERO + "import gzip, json\n"
    "print(json.load(gzip.open('lines.gz'))['greet'].format(hero=hero))",
    "template from UTF-16": HERO + "print(open('lines.txt', encoding='utf-16').read().format(hero=hero))",
    "names from JSON": HERO + "import json\nfor key, level in json.load(open('stats.json')).items(): "
    "setattr(hero, key, level)\nprint(int(hero.$field))",
    "saved as JSON": HERO + "import json\nwith open('hero.json', 'w') as file: json.dump(vars(hero), file)",
    "asdict": SWORD + "import dataclasses\nprint(*dataclasses.asdict(Sword(1)))",
    "pickle": "import pickle\nfrom fractions import Fraction\nprint(pickle.loads(pickle.dumps(Fraction($value, 3))))",
    "copy": HERO + "import copy\nprint(int(copy.deepcopy(hero).$field))",
    "%": SWORD + "print('found %s' % Sword($value))",
    "% from data": SWORD + "import json, sys\nsys.stdout.write(json.load(open('words.json'))['found'] % Sword(1))",
    "logging": SWORD + "import logging\nlogging.warning('found %r', Sword($value))",
    "logging a function's name": "import logging\nlogging.basicConfig(format='%(func' + 'Name)s')\n"
    "def spawn_wave(): logging.warning('go')\nspawn_wave()",
    "printed object": SWORD + "print([Sword($value)])",
    "printed class": HERO + "print({Hero: 1}, type(hero))",
    "printed enum": "import enum\nclass Mode(enum.Enum):\n    $field = 1\nprint(Mode.$field, [Mode(1)])",
    "object in an error": SWORD + "try: raise ValueError(Sword(1))\nexcept ValueError as error: print(error)",
    "object in an exit": SWORD + "raise SystemExit(Sword($value))",
    "error text": HERO + "try: hero.missing_part\nexcept AttributeError as error: print(error)",
    "error text, of any error": HERO + "try: hero.rally(1, 2)\nexcept Exception as error: print(error)",
    "error name": "class BadSave(Exception): pass\n"
    "try: raise BadSave(1)\nexcept Exception as error: print(repr(error))",
    "__name__": HERO + "print(type(hero).__name__, hero.rally.__name__, Hero.rally.__qualname__)",
    "__doc__": "def rest():\n    'Regain health.'\nprint(rest.__doc__)",
    "__annotations__": "def rest($field: int): pass\nprint(*rest.__annotations__)",
    "signature": HERO + "import inspect\nprint(inspect.signature(hero.rally))",
    "singledispatch": "import functools\n@functools.singledispatch\ndef weigh(item): return 1\n"
    "@weigh.register\ndef weigh_int(item: int): return 2\nprint(int(weigh(0)), int(weigh('')))",
    "eval": HERO + "print(eval('hero.$field + 1'))",
    "exec": "exec('gold = 5', globals())\nprint(int(gold))",
    "globals": "global gold\ngold = $value\nprint(int(globals()['GOLD'.lower()]))",
    "locals": "def tell($field): return '{$field}'.format(**locals())\nprint(tell($value))",
    "import by string": "import importlib\nprint(int(importlib.import_module('plugin').$field))",
    "sys.modules": "import sys, plugin\nsys.modules['plugin'].$field = 9\nprint(int(plugin.level()))",
    "module as a value": "import plugin\nfor each in [plugin]: each.$field = 9\nprint(int(plugin.level()))",
    "gettext.install": "import gettext, caption\ngettext.install('game')\ncaption.draw()",
    "builtins": "import builtins, caption\nbuiltins._ = str.upper\ncaption.draw()",
    "thread": "import threading\ndef preload():\n    import plugin\n    plugin.$field += 1\n"
    "worker = threading.Thread(target=preload)\nworker.start()\nworker.join()\n"
    "import plugin\nprint(int(plugin.level()))",
    "atexit": HERO + "import atexit\natexit.register(lambda: print(int(hero.$field)))",
    "__del__": "class Sound:\n    def __del__(self): print('freed')\n"
    "def play():\n    held = Sound()\n    print('playing')\nplay()",
    "weakref": HERO + "import weakref\ndef peek():\n    held = Hero()\n    link = weakref.ref(held)\n"
    "    return link() is None\nprint(int(peek()))",
}


def files_for(field):
    """By the word that shows that an idiom needs them."""
    greeting = f"Hello {{hero.{field}}}"
    return {
        "lines.gz": ("lines.gz", gzip.compress(json.dumps({"greet": greeting}).encode(), mtime=0)),
        "lines.txt": ("lines.txt", greeting.encode("utf-16")),
        "stats.json": ("stats.json", json.dumps({field: 8}).encode()),
        "words.json": ("words.json", b'{"found": "found %s"}'),
        "plugin": ("plugin.py", f"{field} = 5\ndef level(): return {field}\n"),
        "caption": ("caption.py", "def draw(): print(f\"{_('Score'):s}\")\n"),
    }


def reflection(scope):
    """An idiom's name, and its lines: at the top level, or in a function."""
    name, field = scope.rng.choice(list(IDIOMS)), scope.rng.choice(FIELDS)
    path = scope.find(*INTS, where=lambda path: "." in path.text and "[" not in path.text)
    holder, _, member = path.text.rpartition(".") if path else ("1j", "", "imag")
    words = {"holder": holder, "member": member, "MEMBER": member.swapcase(), "value": read(scope)}
    text = Template(IDIOMS[name]).substitute(words, field=field, Field=field.title(), head=field[:2], tail=field[2:])
    scope.draft.data.update(file for word, file in files_for(field).items() if word in text)
    lines = text.splitlines()
    return name, ["def scene():", *indented(lines), "scene()"] if scope.chance(0.3) else lines
