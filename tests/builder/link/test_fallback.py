"""Code that depends on its modules being modules still works, and the build says which line cost the bytes."""

import pytest

from tests.harness.project import TRIANGLE, python

HUD = "lives = 3\nclass Ship: pass\ndef draw(): return 'hud'"
PLUGINS = {
    "plugins/__init__.py": "",
    "plugins/fire.py": "from . import base\ndef act(): return base.POWER",
    "plugins/base.py": "POWER = 7",
}

CASES = {
    "module as a value": ("import hud\nprint([getattr(m, 'dr' + 'aw')() for m in [hud]])", 2),
    "one name for two things": ("import hud\nhud = hud.draw()\nprint(hud)", 2),
    "module in a class": ("class A:\n    import hud\nprint(A.hud.lives)", 2),
    "eval": ("import hud\nspeed = 4\nprint(eval('hud.lives + speed'))", 3),
    "eval of a local": ("import hud\ndef f(speed):\n    boost = 2\n    return eval('speed * boost')\nprint(f(4))", 4),
    "exec of an import": ("exec('import hud')\nprint(hud.lives)", 1),
    "globals": ("from hud import *\nprint(globals()['dr' + 'aw'](), sorted(n for n in globals() if n[:2] != '__'))", 2),
    "own module": ("import sys, hud\nlevel = 2\nprint(getattr(sys.modules[__name__], 'level'))", 3),
    "any module": ("import hud, sys as s\nprint(s.modules['hud'].lives)", 2),
    "import by a literal": ("import importlib\nprint(importlib.import_module('hud').lives)", 2),
    "import by a pattern": ("from importlib import import_module as m\nprint(m('plugins.fire').act())", 1),
    "import by prefix": ("for n in ['fi' + 're']:\n    print(__import__(f'plugins.{n}', fromlist=['']).act())", 2),
    "relative import by name": ("import importlib\nprint(importlib.import_module('.fire', 'plugins').act())", 2),
    "missing name": ("import hud\ntry: hud.shields\nexcept AttributeError: print('none')", 2),
    "missing import": ("try: from hud import shields\nexcept ImportError as e: print(e.name)", 1),
    "missing submodule": ("try: import plugins.ice\nexcept ImportError as error: print(error)", 1),
    "undecided name": ("import hud\nn = 1\nclass A:\n    n += 1\nprint(A.n, n)", 4),
    "__module__": ("import hud\nprint(hud.Ship.__module__)", 2),
    "finaliser": ("import hud\nclass A:\n    def __del__(self): print('gone')\na = A()", 3),
    "unfamiliar part of Python": ("import hud, sys\nprint(sys._getframe().f_code.co_name)", 2),
    "unfamiliar special name": ("import hud\nprint(hud.draw.__closure__)", 2),
    "line in a log": (
        "import logging, sys\nlogging.basicConfig(format='%(lineno)d', stream=sys.stdout)\nlogging.error(1)",
        2,
    ),
    "type hints": ("import hud, typing\ndef f(s: 'hud.Ship'): pass\nprint(typing.get_type_hints(f))", 3),
    "entry by name": ("import __main__, hud\nlevel = 2\nprint(__main__.level)", 1),
    "file by path": ("import runpy\nprint(runpy.run_path('hud.py')['lives'])", 2),
    "unknown path": ("import sys\nsys.path.append('PLUGINS'.lower())\nimport base\nprint(base.POWER)", 2),
    "marker file": ("import os\nprint(os.path.exists('main.py'))", 2),
    "own file": ("import inspect, os\nprint(os.path.basename(inspect.getfile(inspect.currentframe())))", 2),
    "listed modules": ("import pkgutil, plugins\nprint([m.name for m in pkgutil.iter_modules(plugins.__path__)])", 1),
}


@pytest.mark.parametrize(("main", "line"), CASES.values(), ids=CASES)
def test_it_works_and_the_line_is_named(project, main, line):
    game = project(PLUGINS, main=main, hud=HUD)
    assert game.output()
    assert f"note: main.py:{line}: " in game.build().stderr


def test_only_the_dynamic_module_and_what_it_imports_stay_whole(project):
    game = project(
        main="import console, ships\nprint(console.run('rules.top_speed'), ships.launch_the_fleet())",
        console="import rules\ndef run(name): return globals()[name[:5]].top_speed",
        rules="top_speed = 5",
        ships="import rules\ndef launch_the_fleet(): return rules.top_speed + 1",
    )
    assert game.output() == "5 6\n"
    assert "packs larger: console.py, rules.py.\n" in game.build().stderr
    assert "launch_the_fleet" not in game.code()


def test_whole_modules_need_no_folder(project, home):
    assert project(main="import hud\nprint(hasattr(hud, 'lives'))", hud=HUD).output() == "True\n"
    assert not list(home.iterdir())


def test_a_whole_module_may_hold_any_text(project):
    hud = r'''TEXT = 'é★ \\ \n \r \0 """ ' + "'" * 3 + '"' ''' + '\nMORE = """a\n\'b\'"""'
    assert project(main="import hud\nprint(ascii(vars(hud)['TEXT']), hud.MORE)", hud=hud).output()


def test_a_whole_module_can_use_the_kit(project):
    ships = "from py13k import mesh\nHULL = mesh('a.obj')\ndef get(name): return globals()[name]"
    game = project({"a.obj": TRIANGLE}, main="import ships\nprint(len(ships.get('HULL')))", ships=ships)
    assert game.output() == "1\n"
    assert {part["kind"] for part in game.built()["parts"] if part["packed_bytes"]} >= {"model", "kit", "python"}


def test_a_circle_that_is_probed_fails_as_in_the_source(project):
    b = "try:\n    from a import LATE\nexcept ImportError:\n    LATE = 'not yet'"
    assert project(main="import a, b\nprint(b.LATE)", a="import b\nLATE = 1", b=b).output() == "not yet\n"


def test_a_computed_all_and_a_module_that_makes_names_up(project):
    game = project(
        main="from a import *\nfrom lazy import anything\nprint(X, anything)",
        a="X = 1\n__all__ = []\n__all__ += ['X']",
        lazy="def __getattr__(name):\n    if name[0] == '_': raise AttributeError\n    return name",
    )
    assert game.output() == "1 anything\n"


def test_a_star_from_a_library_that_only_the_player_has(project, tmp_path, monkeypatch):
    game = project({"../site/engine.py": "POWER = 9"}, main="from engine import *\nprint(POWER)")
    assert "note: main.py:1: `engine` cannot be imported here" in game.build().stderr
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert python(game.zip).stdout == "9\n"


@pytest.mark.parametrize(
    "use", ["extra.show(hud.draw)", "shown = extra.Viewer()\nshown.show(hud.draw)", "[*map(extra.show, [hud.draw])]"]
)
def test_an_optional_package_can_read_what_it_is_given(project, tmp_path, monkeypatch, use):
    extra = "def show(f): print(f.__module__, f.__doc__)\nclass Viewer: show = staticmethod(show)"
    main = f"import hud\ntry: import extra\nexcept ImportError: extra = None\n{use}"
    archive = project({"../site/extra.py": extra}, main=main, hud="def draw(): 'Draws.'").artifact("--fast")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert python(archive).stdout == "hud Draws.\n"


def test_a_save_pickled_by_the_source_opens_in_the_zip(project):
    main = """
        import os, pickle, scores, rivals
        if not os.path.exists("save"):
            with open("save", "wb") as file:
                pickle.dump([scores.Table(3), rivals.Table(), scores.Unused()], file)
        with open("save", "rb") as file:
            mine, theirs, _ = pickle.load(file)
        print(mine.best_so_far, theirs.who())
    """
    scores = "class Unused: pass\nclass Table:\n    def __init__(self, n): self.best_so_far = n"
    game = project(main=main, scores=scores, rivals="class Table:\n    def who(self): return 'rival'")
    assert python("-B", "main.py", cwd=game.root).stdout == "3 rival\n"
    game.write({"main.py": (game.root / "main.py").read_text().replace("Table(3)", "Table(0)")})
    game.write({"pyproject.toml": "[tool.py13k]\ninclude = ['save']"})
    assert game.output() == "3 rival\n"


def test_a_new_process_finds_the_games_functions(project):
    main = """
        import multiprocessing, maths
        def double(n): return maths.add(n, n)
        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                print(pool.map(double, [1, 2]))
    """
    assert project(main=main, maths="def add(a, b): return a + b").output() == "[2, 4]\n"


def test_a_folder_that_hides_another_module_is_followed_by_running(project):
    main = "import sys\nsys.path.insert(0, 'new')\nimport rules\nprint(rules.N)"
    assert project({"new/rules.py": "N = 'new'"}, main=main, rules="N = 'old'").output() == "new\n"


def test_a_script_that_is_imported_and_run_keeps_its_main_block(project):
    main = "import subprocess, sys, tool\nsubprocess.run([sys.executable, '-B', 'tool.py'])"
    files = {"pyproject.toml": "[tool.py13k]\ninclude = []", "deploy.py": "TOKEN = 1"}
    game = project(files, main=main, tool="if __name__ == '__main__': print('run')")
    assert game.output() == "run\n"
    assert "deploy.py" not in [part["name"] for part in game.built()["parts"]]


def test_a_script_that_is_run_by_its_path_cannot_use_the_kit(project):
    game = project(main="import runpy\nrunpy.run_path('level.py')", level="N = 1\nfrom py13k.noise import *")
    result = game.build()
    assert (result.exit_code, game.zip.exists()) == (3, False)
    assert result.stderr.startswith("level.py:2: this file may be run by its path, and would need py13k")


def test_a_broken_file_that_a_string_might_import_is_left_out(project):
    game = project(main="import importlib\nprint(importlib.import_module('HUD'.lower()).lives)", hud=HUD, old="def (")
    assert game.output() == "3\n"
    assert "warning: old.py:1: " in game.build().stderr


@pytest.mark.parametrize(
    "line", ["print(__package__, globals()['__doc__'])", "import pkgutil; print(__package__, __doc__)"]
)
def test_a_package_can_be_the_entry_and_stay_whole(project, line):
    files = {
        "game/__init__.py": "print('first')",
        "game/__main__.py": f"'Doc.'\nfrom . import hud\n{line}",
        "game/hud.py": "",
    }
    assert project(files).packed("--entry", "game").stdout == "first\ngame Doc.\n"
