"""The game's own process under `run` and `verify`: start it, and explain in plain words why it could not start."""

import contextlib
import importlib.util
import json
import linecache
import os
import runpy
import sys
import traceback
import zipimport
from collections.abc import Callable
from importlib.machinery import PathFinder
from typing import Any, NoReturn, TextIO

from py13k_builder.scan.distributions import PACKAGES

BAD_INPUT = 3
NEEDED_OPENGL = (3, 3)
INVISIBLE_DRIVERS = ("offscreen", "dummy")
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


def opengl_version() -> tuple[int, int] | None:
    """The version of the current context, or None if moderngl is not there to ask."""
    try:
        import moderngl

        moderngl.init_context()
        major, minor = moderngl.get_context().info["GL_VERSION"].removeprefix("OpenGL ES ").split(".")[:2]
        return int(major), int(minor[0])
    except Exception:  # moderngl fails in many ways on an old driver
        return None


def old_opengl(version: tuple[int, int] | None, wanted: tuple[int, int]) -> NoReturn:
    offer = "only {}.{}".format(*version) if version else "none that the game can use"
    advice = MACOS_ADVICE if sys.platform == "darwin" else DRIVER_ADVICE
    stop("The game needs OpenGL {}.{}, but this computer offers {}.".format(*wanted, offer), advice)


def guard_window(pygame: Any) -> None:
    """Watch `set_mode`, where a missing display or an old OpenGL first shows."""
    set_mode, set_attribute = pygame.display.set_mode, pygame.display.gl_set_attribute
    asked: dict[int, int] = {}

    def note_attribute(attribute: int, value: int) -> None:
        asked[attribute] = value
        set_attribute(attribute, value)

    def best_opengl() -> tuple[int, int] | None:
        pygame.display.quit()
        pygame.display.init()  # forgets the attributes
        try:
            set_mode((64, 64), pygame.OPENGL | pygame.HIDDEN)
        except pygame.error:
            return None
        return opengl_version()

    def open_window(*args: Any, **kwargs: Any) -> Any:
        pygame.display.init()
        if pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            no_display()
        try:
            return set_mode(*args, **kwargs)
        except pygame.error as error:
            major, minor = asked.get(pygame.GL_CONTEXT_MAJOR_VERSION), asked.get(pygame.GL_CONTEXT_MINOR_VERSION, 0)
            if kwargs.get("flags", args[1] if args[1:] else 0) & pygame.OPENGL:
                wanted = (major, minor) if major else NEEDED_OPENGL
                # The game may catch this and ask for less, so it is explained only if it comes back out.
                error.explain = lambda: explain_refusal(wanted)
            raise

    def explain_refusal(wanted: tuple[int, int]) -> None:
        if pygame.display.get_driver() == "dummy":
            stop("SDL's dummy video driver has no OpenGL.", "Unset SDL_VIDEODRIVER, or set it to offscreen.")
        version = best_opengl()
        if not version or version < wanted:
            old_opengl(version, wanted)

    pygame.display.set_mode, pygame.display.gl_set_attribute = open_window, note_attribute


def explain(error: Exception, plan: dict[str, Any]) -> None:
    """Stops with an explanation, or returns if the fault is the game's own."""
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        missing_module(error.name, error, plan)
    getattr(error, "explain", lambda: None)()
    pygame = sys.modules.get("pygame")
    if pygame and isinstance(error, pygame.error):
        try:
            pygame.display.init()
        except pygame.error:
            no_display()
    # A game that asks for no version gets whatever there is, and fails later, in moderngl or in a shader.
    uses_moderngl = pygame and "moderngl" in sys.modules and pygame.display.get_surface()
    if uses_moderngl and (version := opengl_version()) and version < NEEDED_OPENGL:
        old_opengl(version, NEEDED_OPENGL)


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


def skip_unreadable_source(file: str) -> None:
    """zipimport takes a self-extractor for UTF-8, and fails when a traceback asks to quote it."""
    if os.path.isfile(archive := os.path.dirname(file)):
        try:
            zipimport.zipimporter(archive).get_source("__main__")
        except UnicodeDecodeError:
            linecache.cache[file] = 0, None, [], file
        except ImportError:  # a script, and not a zip
            pass


def mark_instructions(report: traceback.TracebackException) -> None:
    """Write after each function's name where its instruction starts and ends, which `co_positions` has told."""
    for frame in report.stack:
        if frame.colno is not None and frame.end_colno is not None:
            frame.name += f" at {frame.colno}-{frame.end_lineno}:{frame.end_colno}"
    for other in report.__cause__, report.__context__, *(report.exceptions or ()):
        if other:
            mark_instructions(other)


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
            guard_window(importlib.import_module("pygame"))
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
