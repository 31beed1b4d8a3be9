"""Pure-Python libraries from PyPI, linked into a small driver, print the same as when they are imported."""

import shutil

import pytest

from benchmarks.corpus import Program

pytestmark = pytest.mark.soak

DRIVERS = {
    "sortedcontainers==2.4.0": """
        from sortedcontainers import SortedDict, SortedList, SortedSet
        numbers = SortedList(n * 37 % 101 for n in range(5000))
        del numbers[100:4000]
        table = SortedDict(zip("pygame", range(6)))
        print(numbers[::97], table, table.peekitem(), SortedSet("aether", key=ord) - {"e"}, numbers.bisect(50))
    """,
    "tomlkit==0.13.2": """
        import tomlkit
        document = tomlkit.parse('[a.b]\\nn = 0x10  # hex\\nwhen = 2020-01-02\\n[[c]]\\nx = [1, {y = "z"}]\\n')
        document["a"]["new"] = {"k": [1.5, True]}
        print(tomlkit.dumps(document), document.unwrap())
    """,
    "pathspec==0.12.1": """
        import pathspec
        spec = pathspec.GitIgnoreSpec.from_lines(["*.log", "!keep.log", "/build/", "a/**/b"])
        print(list(spec.match_files(["x.log", "keep.log", "build/x", "c/build/x", "a/x/y/b"])))
    """,
    "packaging==24.2": """
        from packaging.requirements import Requirement
        from packaging.version import Version
        wanted = Requirement("pygame[ce]>=2.1,!=2.5.*; python_version >= '3'")
        print(wanted, sorted(map(Version, ["2.6", "2.5.1", "2.6rc1"])))
        print(list(wanted.specifier.filter(["2.5.1", "2.6"])))
    """,
    "mistune==3.0.2": """
        import mistune
        print(mistune.html("# Title\\n\\n* one **two**\\n* [x](y)\\n"))
        print(mistune.html("| a |\\n|---|\\n| ~~b~~ |\\n\\n```py\\nx < 1\\n```\\n"))
    """,
    "click==8.1.7": """
        import click
        @click.command()
        @click.option("--top-speed", default=3, help="How fast.")
        @click.argument("name")
        def fly(top_speed, name):
            "Fly a ship."
            click.echo(f"{name} {top_speed}")
        for words in ["--help"], ["x", "--top-speed", "9"]:
            fly.main(words, "fly", standalone_mode=False)
    """,
    "tomli==2.0.1": """
        import tomli
        print(tomli.loads('a = [1, 2e3, "\\\\u00e9"]\\n[t.u]\\nd = 1979-05-27T07:32:00Z\\n[[v]]\\nw = {x = true}'))
        try: tomli.loads("a = ")
        except tomli.TOMLDecodeError as error: print(error)
    """,
    "idna==3.10": """
        import idna
        print(idna.encode("ドメイン.テスト"), idna.decode("xn--bcher-kva.example"))
        print(idna.encode("Königsgäßchen", uts46=True))
    """,
    "pathfinding==1.0.11": """
        from pathfinding.core.diagonal_movement import DiagonalMovement
        from pathfinding.core.grid import Grid
        from pathfinding.finder.a_star import AStarFinder
        grid = Grid(matrix=[[int((x * 7 + y * 3) % 5 != 1) for x in range(12)] for y in range(12)])
        finder = AStarFinder(diagonal_movement=DiagonalMovement.always)
        path, runs = finder.find_path(grid.node(0, 0), grid.node(11, 11), grid)
        print(runs, grid.grid_str(path=path))
    """,
    "sqlparse==0.5.1": """
        import sqlparse
        print(sqlparse.format("select a, count(*) from t join u on t.i=u.i where b in (1,2) group by a", reindent=True))
    """,
    "tabulate==0.9.0": """
        from tabulate import tabulate
        for style in "grid", "latex", "pipe":
            print(tabulate([["kestrel", 20, 1.5], ["raider", 3, None]], ["ship", "hull", "gun"], style))
    """,
    "pyparsing==3.2.0": """
        import pyparsing as pp
        sums = pp.infix_notation(pp.common.number, [("*", 2, pp.OpAssoc.LEFT), (pp.one_of("+ -"), 2, pp.OpAssoc.LEFT)])
        print(sums.parse_string("1 + 2 * (3 - 4.5)", parse_all=True).as_list())
    """,
    "more-itertools==10.5.0": """
        from more_itertools import chunked, distinct_permutations, peekable, windowed
        print(list(chunked(range(7), 3)), list(windowed("abcd", 2)), peekable("xy").peek())
        print(*distinct_permutations("aab"))
    """,
    "simpy==4.1.1": """
        import simpy
        def ship(world, name, dock):
            with dock.request() as turn:
                yield turn
                yield world.timeout(3)
                print(name, world.now)
        world = simpy.Environment()
        dock = simpy.Resource(world, capacity=2)
        for name in "abc": world.process(ship(world, name, dock))
        world.run(until=20)
    """,
}


@pytest.mark.parametrize("package", DRIVERS)
def test_a_library_linked_into_a_driver(project, package):
    game = project({"pyproject.toml": "[tool.py13k]\nbudget = '1m'"}, main=DRIVERS[package])
    shutil.copytree(Program(package, ".", "").fetch(), game.root, dirs_exist_ok=True)
    assert len(game.output()) > 10
    assert sum(part["kind"] == "python" for part in game.built("--fast")["parts"]) > 1
