"""Undo what a game could notice of PyInstaller, so that it behaves as it did when it was verified."""

import os
import sys
from typing import Any

STARTED_BY = "PY13K_RUNNER"
FLAGS_WITH_VALUES = ("-W", "-X")
CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",  # Debian and Arch
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  # Fedora
    "/etc/ssl/ca-bundle.pem",  # openSUSE
    "/etc/ssl/cert.pem",  # macOS
)


def act_as_python() -> None:
    import site

    site.setquit()  # many games end with `exit()` or `quit()`
    mend_streams()
    if hasattr(sys, "_MEIPASS"):
        hide_bundle()
        use_systems_certificates()


def mend_streams() -> None:
    """On Windows a program with no console has none, and at the end PyInstaller flushes even one that is closed."""
    for name in "stdin", "stdout", "stderr", "__stdout__", "__stderr__":
        if (stream := getattr(sys, name)) is None or getattr(stream, "closed", False):
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8", errors="backslashreplace"))  # noqa: SIM115


def hide_bundle() -> None:
    """A game that sees `sys.frozen` or `sys._MEIPASS` looks for its files in the bundle, and they are not there."""
    bundle = vars(sys).pop("_MEIPASS")
    del vars(sys)["frozen"]

    def for_pyinstaller(name: str) -> Any:
        if name == "_MEIPASS" and sys._getframe(1).f_globals.get("__name__", "").startswith("pyimod"):
            return bundle
        raise AttributeError(f"module 'sys' has no attribute {name!r}")

    vars(sys)["__getattr__"] = for_pyinstaller


def use_systems_certificates() -> None:
    """The bundled OpenSSL looks for them where the developer's system has them. On Windows, Python asks the system."""
    if sys.platform != "win32" and (store := next(filter(os.path.isfile, CERTIFICATES), None)):
        os.environ.setdefault("SSL_CERT_FILE", store)


def restore_environment() -> None:
    """For the programs that the game starts, such as a browser, or this one again in place of Python."""
    os.environ.update({STARTED_BY: sys.executable, "PYINSTALLER_RESET_ENVIRONMENT": "1"})
    if sys.platform == "linux" and "_PYI_ARCHIVE_FILE" in os.environ:
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original


def is_started_by_game() -> bool:
    return os.environ.get(STARTED_BY) == sys.executable


def interpret(arguments: list[str]) -> None:
    """Do as `python` would for `sys.executable`, which is how multiprocessing and a game's menu start more Python."""
    import runpy
    import traceback

    restore_environment()
    while arguments[1:] and arguments[0].startswith("-") and arguments[0] not in ("-c", "-m"):
        arguments = arguments[2 if arguments[0] in FLAGS_WITH_VALUES else 1 :]
    try:
        match arguments:
            case ["-c", code, *rest]:
                sys.argv, sys.path[:0] = ["-c", *rest], [""]
                exec(code, new_main())
            case ["-m", module, *rest]:
                sys.argv, sys.path[:0] = ["-m", *rest], [os.getcwd()]
                runpy.run_module(module, run_name="__main__", alter_sys=True)
            case _:
                sys.argv, sys.path[:0] = arguments, [os.path.dirname(os.path.abspath(arguments[0]))]
                runpy.run_path(arguments[0], run_name="__main__")
    except Exception:
        traceback.print_exc()  # on Windows, PyInstaller would hold the process up with a dialogue
        sys.exit(1)


def new_main() -> dict[str, Any]:
    """The globals of an empty `__main__`."""
    sys.modules["__main__"] = type(sys)("__main__")
    return vars(sys.modules["__main__"])
