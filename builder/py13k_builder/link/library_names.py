"""Learn which names a game's libraries have or use, so that the game's own can be told from them."""

import os
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from py13k_builder.project.stages import Stages, observe_library

INSPECTOR = Path(__file__).with_name("inspector.py")
PYGAME_NAMES = Path(__file__).with_name("pygame_names.txt")
# Python's compiled parts look these up on the objects that they are given, or make them up as they go.
COMPILED_NAMES = frozenset(
    """append args close comment cursor data doctype dst encoding end errors extend fileno final finalize flush
    fromutc get inverse items keys mode mro name persistent_id persistent_load pi read readable readinto readline
    readlines reducer_override seek seekable send start start_ns end_ns step tell throw truncate tzname utcoffset value
    values writable write writelines""".split()  # noqa: SIM905
)
ARRAY_BRIDGES = ("pygame.surfarray", "pygame.sndarray")


class LibraryNames:
    """For one build. It is asked again as unused code goes, and an answer for more paths serves for fewer."""

    def __init__(self, stages: Stages) -> None:
        self.stages = stages
        self.answers: dict[frozenset[str], frozenset[str] | None] = {}
        self.paths: frozenset[str] = frozenset()

    def __call__(self, paths: frozenset[str]) -> frozenset[str] | None:
        self.paths |= paths
        if self.paths not in self.answers:
            self.answers[self.paths] = library_names(self.paths, self.stages)
        return self.answers[self.paths]


def library_names(paths: frozenset[str], stages: Stages) -> frozenset[str] | None:
    """None if a library cannot be imported here."""
    if any(path.startswith(ARRAY_BRIDGES) for path in paths):
        paths |= {"numpy"}
    names = stages.run(inspect, tuple(sorted(paths)))
    if names is not None and any(path.partition(".")[0] == "pygame" for path in paths):
        names |= {word for line in PYGAME_NAMES.read_text().splitlines() if line[:1] != "#" for word in line.split()}
    return names


def inspect(paths: tuple[str, ...]) -> frozenset[str] | None:
    """Without `site`, so that nothing else is loaded, and without the project, so that none of the game runs."""
    standard = sysconfig.get_path("stdlib")
    folders = [each for each in sys.path if each.startswith((standard, os.path.join(sys.base_prefix, "DLLs")))]
    for library in sorted({path.partition(".")[0] for path in paths} - sys.stdlib_module_names):
        if (spec := find_spec(library)) and spec.origin:
            folders.append(str(Path(spec.origin).parents[bool(spec.submodule_search_locations)]))
    # In the order of the path, or one library's folder could supply another version of the next.
    order = {os.path.abspath(each): at for at, each in reversed(list(enumerate(sys.path)))}
    folders.sort(key=lambda folder: order.get(os.path.abspath(folder), len(sys.path)))
    command = [sys.executable, "-ISB", str(INSPECTOR), "\n".join(folders), *paths]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, env=environment)
    loaded, _, names = result.stdout.decode(errors="replace").partition("\n")
    for library in sorted({path.partition(".")[0] for path in (*paths, *loaded.split())} - {"__main__"}):
        observe_library(library)
    return None if result.returncode else COMPILED_NAMES.union(names.split())
