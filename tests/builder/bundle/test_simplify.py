"""What nothing uses goes, and what is constant is worked out, unless the program could tell."""

import pytest

from tests.harness.project import python


def test_unused_code_goes_with_all_that_only_it_used(project):
    tools = """
        import json, math
        from typing import TypeVar
        T = TypeVar("marker_1")
        TABLE = {"marker_2": math.sin(1)}
        def helper(): return "marker_3", TABLE, json
        def unused(): return helper()
        class Unused(Exception): "marker_4"
        class Ship:
            spare = "marker_5"
            def __init__(self): self.never_read = "marker_6"
            def fly(self): return self.steer()
            def steer(self): return "flying"
            @property
            def never_asked(self): return self.only_from_there()
            def only_from_there(self): return "marker_7"
    """
    game = project(main="import tools\nprint(tools.Ship().fly())", tools=tools)
    assert game.output() == "flying\n"
    assert "marker" not in game.code()
    assert "import" not in game.code()


KEPT = {
    "call": "def f(): print('called')\nunused = f()",
    "default": "def unused(x=print('default')): pass",
    "class body": "class Unused:\n    print('body')",
    "decorator": "def note(f): print('seen')\n@note\ndef unused(): pass",
    "subclass hook": "class A:\n    def __init_subclass__(cls): print('child')\nclass Unused(A): pass",
    "subclass list": "class A: pass\nclass Unused(A): pass\nprint(len(A.__subclasses__()))",
    "operator": "class A:\n    def __add__(self, n): print('added')\na = A()\nunused = a + 1",
    "property": "class A:\n    @property\n    def level_up(self): print('read')\na = A()\nunused = a.level_up",
    "setter": "class A:\n    level_up = property(None, lambda self, n: print('set'))\na = A()\na.level_up = 1",
    "probe": "try:\n    unused = missing\nexcept NameError:\n    print('missing')",
    "check for the caller": "def check(): unused = int('x')\ntry: check()\nexcept ValueError: print('bad')",
    "submodule": "import pygame\nfrom pygame import gfxdraw\nprint(pygame.gfxdraw.box.__class__)",
    "import probe": "try:\n    from math import missing\nexcept ImportError:\n    print('missing')",
    "abstract": "import abc\nclass A(abc.ABC):\n    @abc.abstractmethod\n    def never_used(self): pass\n"
    "try: A()\nexcept TypeError: print('abstract')",
    "state machine": "class G:\n    state = 'menu'\n    def menu_tick(self): print('tick')\n"
    "    def go(self): getattr(self, self.state + '_tick')()\nG().go()",
    "kept alive": "class R:\n    def __del__(self): print('gone')\ndef f(make):\n    held = make()\n"
    "    print('using')\nf(R)",
    "released": "class R:\n    def __del__(self): print('gone')\nheld = R()\nheld = None\nprint('after')",
    "temporary": "import os, tempfile\ndef f():\n    t = tempfile.TemporaryDirectory()\n"
    "    print(os.path.isdir(t.name))\n"
    "import warnings\nwarnings.simplefilter('ignore')\nf()",
    "order": "def f(x):\n    n = len(x) + 0\n    print(x.pop(), n)\n    m = x.pop() + 0\n    print(len(x), m)\n"
    "f([1, 2])",
    "once, not in a loop": "def f(x):\n    n = x.pop() + 0\n    print([n for _ in range(2)])\nf([1, 2])",
    "always, not in a branch": "def f(x):\n    n = x.pop() + 0\n    print(None and n, x)\nf([1, 2])",
    "dead yield": "def f():\n    if False: yield\nprint(list(f()))",
    "dead binding": "x = 1\ndef f():\n    if 0: x = 2\n    try: print(x)\n    except Exception: print('unbound')\nf()",
    "identity": "MARK = (1, 2.5)\nBIG = 1000\ndef f(x=MARK): return x is MARK\nprint(f(), BIG is BIG)",
    "global through a closure": "n = 1\ndef f():\n    n = 2\n    def g():\n        global n\n        return n\n"
    "    return g(), n\nprint(f())\nn = 3",
    "changed constant": "LEVEL = 1\ndef up():\n    global LEVEL\n    LEVEL += 1\nup()\nprint(LEVEL)",
    "numbers": "A, B, C = -2, 0.1, 3\n"
    "print(A ** 2, B + 0.2, -A, A * 0.0, C / 3, C // 2, True + True, C.bit_length(), A % C)",
    "texts": "Q, N = '{\"\\n', 3\nprint(f'{Q}{N}{Q!r}{N:>{N}}{Q * 2}', f'{N}', f'{N:{Q[:0]}}')",
    "division by zero": "N = 0\ntry: 1 / N\nexcept ZeroDivisionError: print('zero')",
    "class shadows": "N = 1\nclass A:\n    N = 2\n    M = N\n    def f(self): return N\nprint(A.M, A().f())",
    "assert with an effect": "stack = [1, 2]\nassert stack.pop()\nprint(stack)",
    "caught assert": "def f(): assert False\ntry: f()\nexcept AssertionError: print('caught')",
    "assert under a net": "def f(): assert False\ntry: f()\nexcept Exception: print('caught')",
    "super": "class A:\n    def f(self): return 1\nclass B(A):\n    def f(self): return 2\n"
    "class C(B):\n    def f(self): return super(B, self).f(), super(C, self).f(), [super(C, "
    "self).f() for _ in 'x']\nprint(C().f())",
    "late import": "import os\nos.environ['PYGAME_HIDE_SUPPORT_PROMPT'] = '1'\nprint('first')\nimport this",
}


@pytest.mark.parametrize("main", KEPT.values(), ids=KEPT)
def test_what_the_program_could_notice_stays(project, main):
    assert project(main=main).output()


def test_asserts_stay_unless_a_setting_drops_them(project):
    main = """
        def fly(speed):
            assert print("marker") is None, "marker"
            if __debug__:
                print("marker")
            else:
                print("packed")
        fly(1)
    """
    game = project(main=main)
    assert game.output() == "marker\nmarker\n"
    game.write({"pyproject.toml": "[tool.py13k]\nasserts = false"})
    assert game.packed().stdout == game.packed("--fast").stdout == "packed\n"
    assert "marker" not in game.code()


def test_a_dropped_assert_still_decides_what_its_function_is(project):
    main = """
        n = 1
        def pause():
            assert (yield)
        def count():
            assert (n := 2)
            try: return n
            except UnboundLocalError: return "unbound"
        print(list(pause()), count())
    """
    game = project({"pyproject.toml": "[tool.py13k]\nasserts = false"}, main=main)
    assert game.packed().stdout == python("-O", game.root / "main.py").stdout == "[] unbound\n"


def test_constants_are_worked_out_across_modules(project):
    rules = "WIDTH, HEIGHT = 800, 600\nCENTRE = WIDTH // 2, HEIGHT // 2\nCHEATS = False\nA, B = range(2)\nNAME = 'x'"
    game = project(main="from rules import *\nif CHEATS: print('cheat')\nprint(CENTRE[0] + B, f'{NAME}!')", rules=rules)
    assert game.code() == "print(401,'x!')"


def test_a_long_constant_that_is_used_often_stays_in_one_place(project):
    assert project(main="TEXT = 'a long line of text'\n" + "print(TEXT)\n" * 3).code().count("long line") == 1
