"""Play a project or a zip, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

from builder.archive import read_zip
from builder.project import open_project
from compressor.problems import InputError, Origin
from py13k.unshipped.live import BAD_INPUT, PROJECT_VARIABLE

LAUNCHER = Path(__file__).with_name("launcher.py")


def run_game(target: Path) -> int:
    """0 if the game ended well. Otherwise it, or the launcher, has said what went wrong."""
    environment = {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | os.environ
    folder = None
    if target.is_file() and target.suffix.lower() not in (".py", ".pyw"):
        if not {"__main__.py", "__main__.pyc"} & set(read_zip(target)):
            raise InputError(Origin(str(target)), "this zip has no __main__.py to run", "Make it with `py13k build`.")
        plan = {"file": os.path.abspath(target), "module": "", "function": "", "search": []}
    else:
        project = open_project(target)
        entry, search = project.entry, [str(each) for each in project.search]
        plan = {"file": str(entry.file), "module": entry.module, "function": entry.function, "search": search}
        folder = project.root
        environment[PROJECT_VARIABLE] = str(folder)

    # -P keeps the launcher's own folder, whose module names a game may also use, off the path.
    command = [sys.executable, "-P", str(LAUNCHER), json.dumps(plan)]
    status = subprocess.run(command, cwd=folder, env=environment).returncode
    if status not in (0, 1, BAD_INPUT):
        ending = f"was stopped by signal {-status}" if status < 0 else f"ended with status {status}"
        print(f"The game {ending}.", file=sys.stderr)
    return BAD_INPUT if status else 0
