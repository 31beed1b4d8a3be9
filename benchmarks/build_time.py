"""How long a build takes, beside python-minifier with zopfli on the same modules.

python -m benchmarks.build_time
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT
from benchmarks.process import measure
from py13k_builder.assets.packing import scan_game
from py13k_builder.project.project import open_project
from py13k_builder.project.stages import PLACE_VARIABLE

PEER = """
import sys, python_minifier, zopfli.zlib
options = dict(rename_globals=True, remove_literal_statements=True, hoist_literals=False)
texts = [python_minifier.minify(open(file, "rb").read(), **options) for file in sys.argv[1:]]
zopfli.zlib.compress("\\n".join(texts).encode())
"""


def in_checkout(part: str) -> str:
    return part.replace("compressor/", "compressor/py13k_compressor/")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "game.zip"
        # With nowhere to keep a cache, every build is cold.
        build = [
            "env",
            f"{PLACE_VARIABLE}={os.devnull}",
            sys.executable,
            "-m",
            "py13k_builder",
            "build",
            CHECKOUT,
            "--budget",
            "1m",
            "-o",
            output,
        ]
        modules = [module for module in scan_game(open_project(CHECKOUT)).modules.values() if module.source_bytes]
        peer = [sys.executable, "-c", PEER, *(CHECKOUT / in_checkout(module.file) for module in modules)]
        line("Seconds", "`build`", "`build --fast`", "python-minifier and zopfli")
        line("---", *["---:"] * 3)
        line("Aether", *(f"{measure(command).wall:.1f}" for command in (build, [*build, "--fast"], peer)))


if __name__ == "__main__":
    main()
