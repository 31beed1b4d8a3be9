"""The CPU time from starting Aether until its title is on the screen, beside that of opening an empty window.

python -m benchmarks.launch_time
"""

import os
import sys
import tempfile

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT
from benchmarks.process import measure

RUNS = 7
# Each process ends as soon as its first frame is complete.
STOP = """
import os, runpy, sys, moderngl, numpy, pygame
pygame.display.flip = lambda: (moderngl.get_context().finish(), os._exit(0))
"""
GAME = STOP + "runpy.run_path(sys.argv[1], run_name='__main__')"
WINDOW = STOP + "pygame.display.set_mode((1280, 720), pygame.OPENGL | pygame.DOUBLEBUF); pygame.display.flip()"


def main() -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    game = [sys.executable, "-c", GAME, CHECKOUT / "dist" / "aether.zip"]
    line("Launch", "CPU s", "MB")
    line("---", "---:", "---:")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["MESA_SHADER_CACHE_DIR"] = cache
        for name, command, is_first in (
            ("Aether's title, the first time", game, True),
            ("Again, with its own cache and the driver's", game, False),
            ("An empty window", [sys.executable, "-c", WINDOW], False),
        ):
            os.environ["MESA_SHADER_CACHE_DISABLE"] = str(is_first).lower()
            os.environ["HOME"] = os.devnull if is_first else cache
            usage = measure(command, RUNS)
            line(name, f"{usage.cpu:.2f}", f"{usage.megabytes:.0f}")


if __name__ == "__main__":
    main()
