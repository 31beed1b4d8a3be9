"""The game's own process under `run` and `verify`: start it, and explain in plain words why it could not start."""

import contextlib
import importlib.util
import json
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any, NoReturn, TextIO

from py13k_builder.ingame.packed_traceback import mark_instructions, skip_unreadable_source
from py13k_builder.ingame.window_guard import Version, WindowGuard, shortfall
from py13k_builder.scan.distributions import PACKAGES

BAD_INPUT = 3
DRIVER_ADVICE = (
    "Update the graphics driver. In a virtual machine or over remote desktop, turn on 3D acceleration.\n"
    "On Debian or Ubuntu, `sudo apt install libegl1 libgl1 libgl1-mesa-dri` gives an OpenGL that needs no GPU."
)
MACOS_ADVICE = (
    "macOS gives 2.1 unless the game asks for a core profile, and never more than 4.1. Before `set_mode`, set\n"
    "GL_CONTEXT_PROFILE_MASK to GL_CONTEXT_PROFILE_CORE, and the version, with `pygame.display.gl_set_attribute`."
)


originals: dict[str, str] = {}
complaints: list[TextIO] = []  # `verify` takes them apart from what the game itself prints


def complain(text: str) -> None:
    """A game that runs from a copy is told about in terms of the files that its author can edit."""
    for copy, original in originals.items():
        text = text.replace(copy, original)
    print(text, file=complaints[0] if complaints else sys.stderr, flush=True)


def stop(cause: str, advice: str) -> NoReturn:
    complain(f"{cause}\n{advice}")
    sys.stdout.flush()
    os._exit(BAD_INPUT)  # an exception could be swallowed by the game


def no_display() -> NoReturn:
    stop(
        "There is no display to open the game's window on.",
        "Run it from a desktop, or over `ssh -X`. To run it unseen on purpose, set SDL_VIDEODRIVER=offscreen.",
    )


def missing_module(name: str, error: Exception, plan: dict[str, Any]) -> NoReturn:
    """pip is suggested outright only for packages that are known, since a misspelt name may be a stranger's."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    place = f"{frames[-1].filename}:{frames[-1].lineno}"
    if name in sys.stdlib_module_names:
        cause = f"{place}: the game needs `{name}`, which this Python does not have."
        stop(cause, "It is a part of Python that this system or this installation lacks.")
    missing = {name: PACKAGES.get(name, name)} | missing_packages(plan)
    *others, last = [f"`{each}`" for each in missing]
    listed = f"{', '.join(others)} and {last}" if others else last
    cause = f"{place}: the game needs {listed}, which this Python does not have."
    command = f'"{sys.executable}" -m pip install {" ".join(dict.fromkeys(missing.values()))}'
    if unknown := " or ".join(f"`{each}`" for each in missing if each not in PACKAGES):
        stop(
            cause, f"If {unknown} is one of the game's own modules, check its spelling. If it is a package:  {command}"
        )
    stop(cause, f"Install {'them' if others else 'it'} with:  {command}")


def missing_packages(plan: dict[str, Any]) -> dict[str, str]:
    """All that the source needs and this Python lacks. The scan has its own process, where its imports are py13k's."""
    if "project" not in plan:
        return {}
    import subprocess

    command = [sys.executable, "-P", "-m", "py13k_builder.bundle.requirements", *plan["project"]]
    return dict(json.loads(subprocess.run(command, capture_output=True).stdout or "{}"))


def old_opengl(version: Version | None, wanted: Version) -> NoReturn:
    if os.environ.get("SDL_VIDEODRIVER") == "dummy":
        stop("SDL's dummy video driver has no OpenGL.", "Unset SDL_VIDEODRIVER, or set it to offscreen.")
    stop(shortfall(version, wanted), MACOS_ADVICE if sys.platform == "darwin" else DRIVER_ADVICE)


GUARD = WindowGuard(no_display, old_opengl)


def explain(error: Exception, plan: dict[str, Any]) -> None:
    """Stops with an explanation, or returns if the fault is the game's own."""
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        missing_module(error.name, error, plan)
    GUARD.explain(error)


def starter(plan: dict[str, Any]) -> Callable[[], object]:
    if plan["function"]:
        return lambda: getattr(importlib.import_module(plan["module"]), plan["function"])()
    if plan["module"]:
        return lambda: runpy.run_module(plan["module"], run_name="__main__", alter_sys=True)
    return lambda: runpy.run_path(plan["file"], run_name="__main__")


def install_stand_ins(settings_file: str, search: list[str]) -> None:
    loaded = set(sys.modules)
    with open(settings_file, encoding="utf-8") as file:
        importlib.import_module("py13k_builder.ingame.stand_ins").install(*json.load(file))
    make_way(loaded, search)


def install_harness(settings_file: str, search: list[str]) -> None:
    """Give the game the chance, clocks and input of a recording or a replay."""
    loaded = set(sys.modules)
    with open(settings_file, encoding="utf-8") as file:
        importlib.import_module("py13k_builder.ingame.harness").install(json.load(file))
    make_way(loaded, search)


def await_start(settings: dict[str, Any], search: list[str]) -> None:
    """Under `run --watch`, load all that a save is unlikely to change, and then wait for the save."""
    loaded = set(sys.modules)
    importlib.import_module("py13k_builder.ingame.hot_reload.watched").stand_by(settings)
    importlib.invalidate_caches()
    make_way(loaded, search)


def make_way(loaded: set[str], search: list[str]) -> None:
    """A game may have a module named like one that only py13k has needed since `loaded`, such as `queue`."""
    new = set(sys.modules) - loaded - set(sys.builtin_module_names)
    for name in [name for name in new if "." not in name]:
        own = PathFinder.find_spec(name, search)
        if own and own.origin and own.origin != getattr(sys.modules[name], "__file__", None):
            for each in new:
                if each.partition(".")[0] == name:
                    del sys.modules[each]


def hide_harness(report: traceback.TracebackException) -> None:
    """Its stand-ins only pass on the game's paths, and would make a missing file look like py13k's fault."""
    harness = os.path.join(os.path.dirname(__file__), "harness", "")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(harness)]


def main() -> None:
    plan = json.loads(sys.argv[1])
    sys.argv = [plan["file"]]
    originals.update(plan["originals"])
    if "complaints" in plan:
        complaints.append(open(plan["complaints"], "w", encoding="utf-8", errors="backslashreplace"))  # noqa: SIM115
    usual_hook = sys.excepthook
    try:
        if "stand_ins" in plan:
            install_stand_ins(plan["stand_ins"], plan["search"])
        if "harness" in plan:
            install_harness(plan["harness"], plan["search"])
        if "watch" in plan:
            await_start(plan["watch"], plan["search"])
        # Only the game's first folder comes before the standard library, but all come before installed packages.
        installed = next((at for at, folder in enumerate(sys.path) if folder.endswith("-packages")), len(sys.path))
        sys.path[installed:installed] = plan["search"][1:]
        sys.path[:0] = plan["search"][:1]
        if importlib.util.find_spec("pygame"):
            GUARD.install(importlib.import_module("pygame"))
        starter(plan)()
    except KeyboardInterrupt:
        pass
    except Exception as error:
        skip_unreadable_source(os.path.join(plan["file"], "__main__.py"))
        hook = None if sys.excepthook is usual_hook else sys.excepthook
        if hook and isinstance(error, ModuleNotFoundError) and "project" not in plan:
            hook(type(error), error, error.__traceback__)  # a zip's own hook knows all that it lacks
        explain(error, plan)
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__file__") in (__file__, runpy.__file__):
            frames = frames.tb_next
        report = traceback.TracebackException(type(error), error, frames, compact=True)
        if isinstance(error, OSError):
            hide_harness(report)
        if "crash" in plan:  # `run` will trace it
            mark_instructions(report)
            with open(plan["crash"], "w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.writelines(report.format())
        else:
            complain("".join(report.format()).rstrip())
        if hook:  # the game's crash handler, which Python would have called
            with contextlib.suppress(SystemExit):
                hook(type(error), error.with_traceback(frames), frames)
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    main()
