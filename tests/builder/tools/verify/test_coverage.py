"""What `verify` says of the lines that a play reached."""

from py13k_builder.project.project import open_project
from py13k_builder.tools.verify.stage import source_game
from tests.harness.project import python
from tests.harness.replay import printed, verify

MAIN = '''
    """A docstring."""
    from __future__ import annotations
    import os, threading, foes
    def spare(): return 1
    worker = threading.Thread(target=foes.Boss().wake)
    worker.start()
    worker.join()
    print("awake")
    if not worker:
        spare()
    os._exit(0)
'''
FOES = '''
    class Boss:
        def wake(self):
            """Another."""
            self.is_awake = True
        def rage(self):
            def roar():
                pass
            roar()
'''


def test_it_counts_the_lines_reached_and_names_the_largest_functions_that_were_not(project):
    game = project(main=MAIN, foes=FOES, unused="def idle(): pass")
    lines = verify(game.root).output.splitlines()
    assert lines[-3:] == [
        "The play reached 75% of the source's lines (12 of 16). It never entered 2 functions:",
        "    foes.py:5: Boss.rage, 4 lines",
        "    main.py:4: spare, 1 line",
    ]


def test_a_game_cannot_tell_that_its_lines_are_counted(project):
    main = """
        import multiprocessing, sys, foes
        class Last:
            def __del__(self): print("bye")
        if __name__ == "__main__":
            print(foes.Boss.wake.__doc__, sorted(vars(foes)), sys.gettrace(), sys._getframe().f_lineno, flush=True)
            child = multiprocessing.get_context("spawn").Process(target=foes.Boss().rage)
            child.start()
            child.join()
            print(child.exitcode)
            last = Last()
    """
    game = project(main=main, foes=FOES)
    assert printed(game) == python("-B", "main.py", cwd=game.root).stdout.splitlines()


def test_a_game_whose_bytecode_is_read_gets_no_probes(project):
    game = source_game(open_project(project(main="def fast():\n    from numba import njit").root))
    assert (game.outlines, game.bytecode_reader) == ((), "numba")
