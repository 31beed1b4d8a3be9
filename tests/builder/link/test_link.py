"""Each program is run from source and from its zip, and must print the same."""

import shutil

import pytest

from tests.harness.project import CASES, Project, cli, python


@pytest.mark.parametrize("case", sorted(path.name for path in (CASES / "python").iterdir()))
def test_programs_that_break_minifiers(project, case):
    game = project()
    shutil.copytree(CASES / "python" / case, game.root, dirs_exist_ok=True)
    for flags in ["--packer", "deflate"], ["--packer", "lzma"], ["--packer", "mix"], ["--fast"]:
        printed = game.packed(*flags)
        assert (printed.stdout, printed.stderr) == ((game.root / "expected.txt").read_text(), ""), flags


def test_from_import_keeps_the_value_it_saw(project):
    game = project(main="from hud import lives\nimport hud\nhud.lives = 0\nprint(lives, hud.lives)", hud="lives = 3")
    assert game.output() == "3 0\n"


def test_from_import_keeps_its_value_when_a_function_changes_the_original(project):
    hud = "lives = 3\ndef die():\n    global lives\n    lives -= 1\n    return lives"
    assert project(main="from hud import lives, die\nprint(die(), lives)", hud=hud).output() == "2 3\n"


def test_modules_run_once_and_in_order_even_in_a_circle(project):
    game = project(
        main="print(1)\nimport a\nprint(5)\nimport b\nprint(b.f())",
        a="print(2)\nX = 7\nimport b\nprint(4)",
        b="import a\nprint(3, a.X)\ndef f(): return a.X",
    )
    assert game.output() == "1\n2\n3 7\n4\n5\n7\n"


def test_an_import_in_a_function_runs_at_the_first_call_only(project):
    main = """
        def play():
            from sound import beep, VOLUME
            import sound
            def inner():
                nonlocal beep
                return beep()
            return inner(), VOLUME, sound.Horn.__qualname__
        print("before")
        print(play(), play())
        import sound
        if len("") > 0:
            import never
    """
    sound = "global VOLUME\nprint('loaded')\nVOLUME: int = 4\nclass Horn: pass\ndef beep(): return VOLUME"
    game = project(main=main, sound=sound, never="print('wrong')")
    assert game.output() == "before\nloaded\n(4, 4, 'Horn') (4, 4, 'Horn')\n"


def test_a_module_that_fails_is_tried_again(project):
    main = "for _ in 1, 2:\n    try:\n        import fast\n    except ImportError:\n        print('slow')"
    assert project(main=main, fast="print('try')\nraise ImportError").output() == "try\nslow\n" * 2


def test_a_global_that_hides_a_builtin_hides_it_in_its_own_module_only(project):
    mine = "before = max(1, 2)\ndef max(*a): return 'mine'\nclass TimeoutError: pass"
    main = "import mine\nprint(mine.before, mine.max(1, 2), max(1, 2), TimeoutError, mine.TimeoutError.__name__)"
    assert project(main=main, mine=mine).output() == "2 mine 2 <class 'TimeoutError'> TimeoutError\n"


def test_a_local_does_not_capture_another_modules_global(project):
    main = """
        import rules
        def f(speed, A=1, a=2):
            b = 3
            return speed + rules.speed + A + a + b
        print(f(speed=10))
    """
    assert project(main=main, rules="speed = 100").output() == "116\n"


def test_a_class_body_reads_the_global_until_it_has_its_own(project):
    main = "speed = 2\nclass Ship:\n    speed = speed * 3\n    boost = speed + 1\nprint(speed, Ship.speed, Ship.boost)"
    assert project(main=main).output() == "2 6 7\n"


def test_classes_of_the_same_name_keep_it(project):
    ship = "from dataclasses import dataclass\n@dataclass\nclass Ship:\n    {}: int = 1"
    game = project(main="import a, b\nprint(a.Ship(), b.Ship())", a=ship.format("hull"), b=ship.format("sail"))
    assert game.output() == "Ship(hull=1) Ship(sail=1)\n"


def test_names_docstrings_and_annotations_stay_where_they_are_read(project):
    main = """
        import inspect, tools
        from functools import singledispatch
        @singledispatch
        def show(x): return "any"
        @show.register
        def _(x: int): return "int"
        print(tools.fire.__name__, tools.fire.__doc__, tools.__doc__, tools.__name__, end=" ")
        print(inspect.signature(tools.fire), show(1))
    """
    game = project(main=main, tools='"Tools."\ndef fire(power: int) -> None:\n    "Bang."')
    assert game.output() == "fire Bang. Tools. tools (power: int) -> None int\n"


def test_postponed_annotations_still_make_dataclass_fields(project):
    ships = """
        from __future__ import annotations
        from dataclasses import dataclass, fields, InitVar, KW_ONLY
        from typing import ClassVar, TYPE_CHECKING
        if TYPE_CHECKING:
            from nowhere import Sail
        @dataclass
        class Ship:
            count: ClassVar[Sail] = 0
            seed: InitVar[int]
            _: KW_ONLY
            sail: Sail | None = None
            def __post_init__(self, seed): print(seed)
    """
    assert project(main="from ships import Ship\nprint(Ship(5))", ships=ships).output() == "5\nShip(sail=None)\n"


def test_a_dotted_pattern_still_compares(project):
    main = """
        import keys
        for key in 1, 2, {1: "x"}, 3:
            match key:
                case keys.FIRE | keys.JUMP as found: print("known", found)
                case {keys.FIRE: value, **rest}: print(value, rest)
                case other: print("other", other)
    """
    assert project(main=main, keys="FIRE, JUMP = 1, 2").output() == "known 1\nknown 2\nx {}\nother 3\n"


def test_stars_pass_through_modules_and_skip_what_was_never_set(project):
    game = project(
        main="level = 'mine'\nfrom sprites import *\nfrom settings import *\nprint(W, level, floor(pi), os.SEEK_END)",
        sprites="from settings import *",
        settings="import os.path\nfrom math import *\nW = 5\nif not W:\n    level = 'theirs'",
    )
    assert game.output() == "5 mine 3 2\n"


def test_a_star_from_a_library_does_not_leak_into_other_modules(project):
    game = project(main="import a\nprint(pow(2, 3), a.x)", a="from math import *\nx = pow(2, 3)")
    assert game.output() == "8 8.0\n"


def test_a_star_from_a_library_survives_a_version_with_fewer_names(project, tmp_path, monkeypatch):
    library = Project(tmp_path / "site")
    library.write({"engine/__init__.py": "draw = window = font = 1", "engine/sound.py": "BEEP = 2"})
    monkeypatch.setenv("PYTHONPATH", str(library.root))
    main = "import engine.sound\nfrom engine import *\nwindow = lambda: 0\nwindow.font = 3\nprint(draw, sound.BEEP)"
    game = project(main=main)
    assert game.output() == "1 2\n"
    library.write({"engine/__init__.py": "draw = 5"})
    assert python(game.zip).stdout == "5 2\n"


def test_scores_can_be_pickled(project):
    scores = """
        import collections, enum
        Score = collections.namedtuple("Score", "points")
        Level = enum.Enum("Level", "EASY")
        class Table(list): pass
    """
    main = "import pickle\nfrom scores import *\nprint(pickle.loads(pickle.dumps(Table([Score(2), Level.EASY]))))"
    assert project(main=main, scores=scores).output() == "[Score(points=2), <Level.EASY: 1>]\n"


def test_names_and_fields_that_are_read_indirectly_stay(project):
    main = """
        from dataclasses import dataclass
        class Ship:
            hull: int
        def fire(): "Bang."
        print(dataclass(Ship)(3), getattr(fire, "__doc__"), "{0.__name__}".format(fire))
    """
    assert project(main=main).output() == "Ship(hull=3) Bang. fire\n"


def test_packages_export_functions_and_submodules(project):
    files = {
        "kit/__init__.py": """
            __all__ = ["ship", "sea"]
            from .ship import ship
            from .deep.fish import COD
            N = deep.fish.COD
        """,
        "kit/ship.py": "def ship(): return 'ship'",
        "kit/sea.py": "print('sea')\nfrom . import N\nWAVE = N + 1",
        "kit/deep/fish.py": "COD = 1",
    }
    main = "from kit import *\nimport kit.deep.fish as f, kit\nprint(ship(), kit.ship(), sea.WAVE, f.COD)"
    assert project(files, main=main).output() == "sea\nship ship 2 1\n"


def test_a_library_name_that_changes_is_read_at_each_import(project):
    main = "import io, sys, a\nsys.stdout = io.StringIO()\nimport b\nprint(a.stdout is b.stdout, file=a.stdout)"
    assert project(main=main, a="from sys import stdout", b="from sys import stdout").output() == "False\n"


def test_an_optional_library_may_be_missing(project):
    main = "try:\n    import no_such_library as lib\nexcept ImportError:\n    lib = None\nprint(lib)"
    game = project(main=main)
    assert game.output() == "None\n"
    assert "warning" not in game.build().stderr
    game.write({"main.py": f"import sys\nsys.path.append('lib')\n{main}"})
    assert game.output() == "None\n"


def test_self_never_takes_a_name_that_a_keyword_could_have(project):
    main = "class Bag:\n    def __init__(self, **things): print(things)\nBag(a=1, b=2)"
    assert project(main=main).output() == "{'a': 1, 'b': 2}\n"


def test_the_entry_imported_by_name_is_a_second_module(project):
    game = project(main="print(__name__)\nif __name__ == '__main__':\n    import other", other="import main")
    assert game.output() == "__main__\nmain\n"


def test_a_global_may_be_set_only_from_outside(project):
    game = project(main="import state\nstate.score = 4\nprint(state.get())", state="def get(): return score")
    assert game.output() == "4\n"


def test_locals_keep_their_names_where_they_are_read(project):
    game = project(main="import a\nprint(a.f())", a="def f():\n    lives = 3\n    return '{lives}'.format(**locals())")
    assert game.output() == "3\n"


def test_a_single_file_may_use_eval(project):
    assert project(main="speed = 4\nprint(eval('speed'), globals()['speed'])").output() == "4 4\n"


def test_a_project_may_have_its_own_compressor_and_builder(project):
    main = """
        import builder, compressor
        from py13k import mesh
        import compressor as again
        print(builder.NAME, compressor.NAME, again.NAME, mesh("a.obj")[0].name)
    """
    files = {"a.obj": "o fin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"}
    assert project(files, main=main, builder="NAME = 'b'", compressor="NAME = 'c'").output() == "b c c fin\n"


def test_files_that_nothing_imports_are_never_read(project):
    files = {"random/notes.py": "(", "old.py": "def (", "selftest.py": "("}
    game = project(
        files,
        main="import random, a\nprint(random.Random(1).randrange(1))",
        a="if __name__ == '__main__':\n    import selftest",
    )
    assert game.output() == "0\n"


def test_any_encoding_that_python_reads(project):
    files = {"a.py": b"\xef\xbb\xbfA = '\xc3\xa9\xe2\x98\x85'\r\n", "b.py": b"# coding: latin-1\r\nB = '''\xe9\r\n'''"}
    assert project(files, main="from a import A\nfrom b import B\nprint(A, repr(B))").output() == "é★ 'é\\n'\n"


def test_a_long_elif_chain(project):
    main = "n = 299\nif n == 0: print(0)\n" + "".join(f"elif n == {n}: print({n})\n" for n in range(1, 300))
    assert project(main=main).output() == "299\n"


def test_a_star_takes_a_global_that_was_set_from_outside(project):
    game = project(
        main="import shared as s\ns.screen = 4\nimport hud", shared="", hud="from shared import *\nprint(screen)"
    )
    assert game.output() == "4\n"


def test_only_what_python_would_find_first_hides_a_library(project):
    files = {"src/queue.py": "def Queue(): return 'mine'", "numpy/notes.py": ""}
    assert (
        project(files, main="import numpy, queue\nprint(queue.Queue().empty(), numpy.e > 2)").output() == "True True\n"
    )


def test_a_relative_import_may_be_tried_before_the_full_name(project):
    main = "try:\n    from . import hud\nexcept ImportError:\n    import hud\nprint(hud.lives)"
    assert project(main=main, hud="lives = 3").output() == "3\n"


@pytest.mark.parametrize(
    "line",
    [
        "sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), 'lib'))",
        "sys.path.append('lib')",
        "sys.path += [str(pathlib.Path(__file__).resolve().parent / 'lib')]",
        "LIB = os.path.dirname(__file__) + '/lib'\nif LIB not in sys.path:\n    sys.path.append(LIB)",
    ],
)
def test_a_folder_added_to_the_path_is_linked_like_any_other(project, line):
    main = f"import os, pathlib, sys\ndef late():\n    import tools\n    return tools.N\n{line}\nprint(late())"
    game = project({"lib/tools.py": "from more import N", "lib/more.py": "N = 4"}, main=main)
    assert game.output() == "4\n"
    assert game.build().stderr == ""


@pytest.mark.parametrize(
    ("main", "message"),
    [
        ("\nfrom a import Y", "main.py:1: a.py has no `Y`"),
        ("import a.b", "main.py:1: there is no module `a.b`"),
        ("from . import a", "main.py:1: this relative import reaches above"),
        ("import sys\nsys.path.append('..')\nimport outer", "main.py:2: `outer` is found through this folder"),
        ("from py13k import meshes", "main.py:1: py13k has no `meshes`"),
        ("import py13k_builder.project.settings", "main.py:1: py13k_builder never goes into a zip"),
    ],
)
def test_what_could_not_run_is_refused_by_its_line(project, main, message):
    game = project({"../outer.py": ""}, main=main, a="X = 1")
    result = game.build()
    assert (result.exit_code, game.zip.exists()) == (3, False)
    assert result.stderr.startswith(message)


def test_an_import_that_may_be_a_slip_is_a_warning(project):
    result = project(main="import random\nimport enemys").build()
    assert result.exit_code == 0
    assert result.stderr.startswith("warning: main.py:2: `enemys` is not in the project")


@pytest.mark.parametrize(
    ("folder", "entry", "advice"),
    [
        ("app", "__main__.py", "Build the folder above it, with --entry app."),
        ("app", "play.py", "Build the folder above it, with --entry app.play."),
        ("app", "play:main", "Build the folder above it, with --entry app.play:main."),
        ("app", "ui/menu.py", "Build the folder above it, with --entry app.ui.menu."),
        (".", "app/ui/menu.py", "Start it as a module, with --entry app.ui.menu."),
    ],
)
def test_a_package_built_as_scripts_is_told_an_entry_that_works(project, folder, entry, advice):
    files = {"__main__.py": "from . import rules", "play.py": "import app.rules\ndef main(): pass"}
    files |= {"ui/menu.py": "from .. import rules", "rules.py": "print(1)", "__init__.py": "", "ui/__init__.py": ""}
    game = project({f"app/{name}": text for name, text in files.items()})
    assert advice in cli("build", game.root / folder, "--entry", entry).stderr
    assert game.packed("--fast", "--entry", advice.split()[-1].rstrip(".")).stdout == "1\n"
