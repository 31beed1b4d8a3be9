"""How long a build takes, beside python-minifier with zopfli on the same modules.

python -m benchmarks.build_time
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT, MEASURED
from benchmarks.process import measure
from builder.project import open_project
from builder.scan.sources import scan

PEER = """
import sys, python_minifier, zopfli.zlib
options = dict(rename_globals=True, remove_literal_statements=True, hoist_literals=False)
texts = [python_minifier.minify(open(file, "rb").read(), **options) for file in sys.argv[1:]]
zopfli.zlib.compress("\\n".join(texts).encode())
"""


def full_game(folder: Path) -> Path:
    """Aether does not fill its budget, so this is Aether with a second, third-party game linked in beside it."""
    subprocess.run([sys.executable, "-m", "builder", "init", folder], check=True, capture_output=True)
    other = next(game for game in MEASURED if game.name == "pathological")
    shutil.copy(other.fetch() / other.entry, folder / "second.py")
    with (folder / "game" / "__main__.py").open("a") as entry:
        entry.write("\nimport second\n")
    return folder


def main() -> None:
    line("Seconds", "Zip bytes", "`build`", "`build --fast`", "python-minifier and zopfli")
    line("---", *["---:"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        for name, root in {"Aether": CHECKOUT, "A full game": full_game(Path(folder) / "full")}.items():
            build = [sys.executable, "-m", "builder", "build", root, "--budget", "1m", "-o", Path(folder) / "game.zip"]
            size = json.loads(subprocess.run([*map(str, build), "--json"], capture_output=True, check=True).stdout)[
                "bytes"
            ]
            modules = [module for module in scan(open_project(root)).modules.values() if module.source_bytes]
            peer = [sys.executable, "-c", PEER, *((CHECKOUT if m.is_kit else root) / m.file for m in modules)]
            line(name, size, *(f"{measure(command).wall:.1f}" for command in (build, [*build, "--fast"], peer)))


if __name__ == "__main__":
    main()
