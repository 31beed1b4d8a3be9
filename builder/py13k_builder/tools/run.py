"""Play a project or a zip, in a process of its own."""

import atexit
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from py13k_builder import ingame
from py13k_builder.assets.lowered import LOADERS, lowered_files
from py13k_builder.ingame.live import BAD_INPUT, PROJECT_VARIABLE
from py13k_builder.project.project import Project
from py13k_builder.project.zips import read_zip
from py13k_compressor.problems import InputError, Origin

LAUNCHER = Path(ingame.__file__).with_name("launcher.py")
WINDOWS_FAULTS = range(0xC000_0000, 0xD000_0000)

Launch = dict[str, Any]
"""Tells the launcher what to start."""


def run_source(project: Project) -> int:
    """0 if the game ended well. Otherwise it, or the launcher, has said what went wrong."""
    command = launch_command(plan_in_place(project))
    return exit_code(subprocess.run(command, cwd=project.start, env=environment(project)).returncode)


def run_zip(archive: Path) -> tuple[int, str]:
    """As `run_source`, but a traceback is given back and not shown, with each frame's instruction marked."""
    check_runnable(archive)
    with tempfile.TemporaryDirectory(prefix="py13k-") as folder:
        crash = Path(folder, "traceback")
        crash.touch()
        status = subprocess.run(launch_command(zip_plan(archive) | {"crash": str(crash)}), env=environment()).returncode
        return exit_code(status), crash.read_text(encoding="utf-8")


def environment(project: Project | None = None) -> dict[str, str]:
    told = {PROJECT_VARIABLE: str(project.root)} if project else {}
    return {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | os.environ | told


def is_zip(target: Path) -> bool:
    return target.is_file() and target.suffix.lower() not in (".py", ".pyw")


def check_runnable(archive: Path) -> None:
    if not {"__main__.py", "__main__.pyc"} & set(read_zip(archive)):
        raise InputError(Origin(str(archive)), "this zip has no __main__.py to run", "Make it with `py13k build`.")


def zip_plan(archive: Path) -> Launch:
    return {"file": os.path.abspath(archive), "module": "", "function": "", "search": [], "originals": {}}


def source_plan(project: Project, folder: Path) -> Launch:
    """`folder` is the project's own, or a copy of it."""
    entry = project.entry
    file, *search = (str(folder / path.relative_to(project.root)) for path in (entry.file, *project.search))
    plan = {"file": file, "module": entry.module, "function": entry.function, "search": search}
    return plan | {"originals": {str(folder): str(project.root)}, "project": [str(project.root), entry.setting.text]}


def plan_in_place(project: Project) -> Launch:
    """For a game that runs in its own folder, where a file that is to lose something cannot just be replaced."""
    stand_ins = {
        os.path.normcase(os.path.realpath(project.root / name)): kept(content, Path(name).suffix)
        for name, content in lowered_files(project).items()
    }
    if not stand_ins:
        return source_plan(project, project.root)
    settings = json.dumps([stand_ins, LOADERS]).encode()  # it may be too long for a command line
    return source_plan(project, project.root) | {"stand_ins": kept(settings, ".json")}


def kept(content: bytes, ending: str) -> str:
    """The path of a file with that content, for as long as this process lasts."""
    path = Path(scratch().name, hashlib.sha256(content).hexdigest()[:16] + ending)
    if not path.exists():
        path.write_bytes(content)
    return str(path)


@cache
def scratch() -> "tempfile.TemporaryDirectory[str]":
    folder = tempfile.TemporaryDirectory(prefix="py13k-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    return folder


def launch_command(plan: Launch, *flags: str) -> list[str]:
    # -P keeps the launcher's own folder, whose module names a game may also use, off the path.
    return [sys.executable, "-P", *flags, str(LAUNCHER), json.dumps(plan)]


def exit_code(status: int) -> int:
    if status not in (0, 1, BAD_INPUT):
        print(f"The game {how_it_ended(status)}.", file=sys.stderr)
    return BAD_INPUT if status else 0


def how_it_ended(status: int) -> str:
    if status in WINDOWS_FAULTS:  # these are looked up in hexadecimal
        return f"was stopped by Windows, with status 0x{status:X}"
    return f"was stopped by signal {-status}" if status < 0 else f"ended with status {status}"
