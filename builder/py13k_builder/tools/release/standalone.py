"""Make the archive for a player who has no Python: the runner, frozen by PyInstaller, with the game's zip inside."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import py13k_builder
from py13k_builder.bundle.pipeline import Build
from py13k_builder.ingame.runner import start
from py13k_builder.ingame.runner.unfreeze import STARTED_BY
from py13k_builder.project import progress
from py13k_builder.project.settings import ConfigError
from py13k_builder.tools.release import archive
from py13k_builder.tools.release.libraries import Libraries
from py13k_builder.tools.release.licences import licences
from py13k_builder.tools.release.names import COVER, ICON, INSTRUCTIONS, LICENCES, LINUX, MACOS, Names, this_system
from py13k_builder.tools.release.texts import standalone_instructions
from py13k_compressor.problems import InputError, Origin

FLAG = Origin("--standalone")
BUILDER = Path(py13k_builder.__file__).parent
RUNNER = (
    "__init__.py",
    "ingame/__init__.py",
    "ingame/window_guard.py",
    "ingame/packed_traceback.py",
    "ingame/runner/*.py",
)
SCRIPT = f"""import os
from py13k_builder.ingame.runner.start import main
main(os.path.join(os.path.dirname(__file__), {start.GAME_FOLDER!r}), %d)
"""
SPEC = "from py13k_builder.tools.release.freeze import freeze\nfreeze(SPECPATH)\n"
# Run by this Python and by the program, it prints the modules that import. Some names are not modules at all.
PROBE = """import importlib, json, sys
failures = {}
for name in json.loads(open(sys.argv[1], "rb").read()):
    try:
        importlib.import_module(name)
    except BaseException as error:
        failures[name] = f"{type(error).__name__}: {error}"
open(sys.argv[2], "w").write(json.dumps(failures))
"""
NOT_PROBED = ("antigravity", "this")
LOG_LINES, PROBE_SECONDS = 15, 300


def check_installed() -> None:
    if not find_spec("PyInstaller"):
        advice = 'Install the extra `standalone`. In py13k\'s own folder:  pip install -e ".[standalone]"'
        raise ConfigError(FLAG, "this needs PyInstaller, which is not installed", advice)


def standalone(built: Build, names: Names, libraries: Libraries, pictures: Mapping[str, bytes]) -> bytes:
    system = this_system()
    with tempfile.TemporaryDirectory(prefix="py13k-", ignore_cleanup_errors=True) as folder:
        work = Path(folder).resolve()
        game = {names.zip: built.archive, start.ICON: pictures[ICON], start.SPLASH: pictures[COVER]}
        job = asdict(libraries) | {
            "name": names.stem,
            "program": names.program,
            "private": private_paths(built.prepared.plan.project.root),
        }
        write(work / start.GAME_FOLDER, game)
        write(work, {"job.json": json.dumps(job).encode(), "runner.spec": SPEC.encode()})
        runner = {
            file.relative_to(BUILDER.parent).as_posix(): file.read_bytes() for p in RUNNER for file in BUILDER.glob(p)
        }
        write(work / "source", runner | {"py13k_runner.py": (SCRIPT % zlib.crc32(built.archive)).encode()})
        progress.begin("freezing the runner")
        run_pyinstaller(work)

        top = work / "archive" / names.stem
        if system is MACOS:
            top.mkdir(parents=True)
            program = (work / "dist" / f"{names.stem}.app").rename(top / f"{names.stem}.app") / "Contents" / "MacOS"
        else:
            top.parent.mkdir()
            program = Path(shutil.move(work / "dist" / "program", top))
        progress.begin("trying its imports")
        check_imports(work, program / names.program, libraries)
        write(top / LICENCES, licences(libraries.distributions, json.loads((work / "bundled.json").read_bytes())))
        write(top, {INSTRUCTIONS: standalone_instructions(names, built.result, system)})
        progress.begin("compressing the archive")
        return archive.as_tar(top) if system is LINUX else archive.as_zip(top)


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def private_paths(project: Path) -> list[str]:
    """Those of Python and of the project that lie in the developer's home folder, and so have their name in them."""
    paths = {Path(sys.prefix), Path(sys.base_prefix), project}
    return sorted(str(path) for path in paths if Path.home() in path.parents and Path.home().name)


def run_pyinstaller(work: Path) -> None:
    """The seed and the date make the same libraries give the same archive."""
    command = [sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "runner.spec"]
    variables = {"PYTHONHASHSEED": "0", "SOURCE_DATE_EPOCH": str(archive.SECONDS), "PYTHONIOENCODING": "utf-8"}
    variables |= {"PYINSTALLER_CONFIG_DIR": str(work / "cache"), "PYTHONOPTIMIZE": "", "PYTHONPATH": import_path()}
    result = subprocess.run(
        command, cwd=work, env=os.environ | variables, stdin=subprocess.DEVNULL, capture_output=True
    )
    if result.returncode:
        log = (result.stdout + result.stderr).decode(errors="replace").splitlines()[-LOG_LINES:]
        raise InputError(FLAG, "PyInstaller failed", "Mend what it says, and release again:", choices=tuple(log))


def import_path() -> str:
    return os.pathsep.join(os.path.abspath(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each)


def check_imports(work: Path, program: Path, libraries: Libraries) -> None:
    """Whatever the game can import here, it must be able to import in the program."""
    wanted = [name for name in libraries.imported if name not in NOT_PROBED]
    write(work / "probe", {"probe.py": PROBE.encode(), "wanted.json": json.dumps(wanted).encode()})
    here, there = (failed_imports(work / "probe", python) for python in (Path(sys.executable), program))
    if lost := [f"{name}: {error}" for name, error in there.items() if name not in here]:
        advice = "Install the library with pip, and not as an editable one, along with all that it imports:"
        raise InputError(FLAG, "the program cannot import all that the game does", advice, choices=tuple(lost))


def failed_imports(folder: Path, python: Path) -> dict[str, str]:
    (answer := folder / "failures.json").unlink(missing_ok=True)
    variables = os.environ | {STARTED_BY: str(python), "SDL_VIDEODRIVER": "dummy", "PYTHONPATH": import_path()}
    command = [str(python), "probe.py", "wanted.json", answer.name]
    try:
        result = subprocess.run(
            command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_SECONDS
        )
        log = result.stderr.decode(errors="replace").splitlines()[-LOG_LINES:]
    except (OSError, subprocess.TimeoutExpired) as error:
        log = [str(error)]
    if not answer.exists():
        advice = "If a virus scanner or `noexec` stops programs in the temporary folder, set TMPDIR to another one."
        raise InputError(FLAG, "the program that was made does not start", advice, choices=tuple(log))
    return dict(json.loads(answer.read_bytes()))
