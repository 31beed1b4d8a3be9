"""The file that a crash leaves, for `py13k trace`."""

import os
import platform
import re
import tempfile
import time
from contextlib import suppress

FORMAT = 1
FIRST_LINE = "py13k crash report, format"
FOLDER = "~/.py13k/crash-reports"
NATIVE_FAULT = re.compile(r"^(?:Fatal Python error|Windows fatal exception): (.*)", re.MULTILINE)
NATIVE_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)', re.MULTILINE)
OWN_FRAME = re.compile(r"py13k_builder|py13k_runner|<frozen runpy>")


def write_report(archive: str, traceback: str) -> str:
    """Its path, or nothing if there is nowhere to write it. It is meant to be sent, so the home folder is not named."""
    name = os.path.splitext(os.path.basename(archive))[0]
    lines = [
        f"{FIRST_LINE} {FORMAT}",
        f"Game: {name}",
        f"System: {platform.platform()}, Python {platform.python_version()}",
        "",
        without_folder(traceback, os.path.dirname(archive), "."),
    ]
    for folder in os.path.expanduser(FOLDER), tempfile.gettempdir():
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            handle, path = tempfile.mkstemp(".txt", f"{name}-{time.strftime('%Y-%m-%d')}-", folder)
            with open(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(without_home("\n".join(lines)))
            return os.path.normpath(path)
    return ""


def without_home(text: str) -> str:
    return without_folder(text, os.path.expanduser("~"), "~")


def without_folder(text: str, folder: str, short: str) -> str:
    """An error's message may quote a path, and faulthandler escapes its accents."""
    folder = folder.rstrip(os.sep)
    spellings = folder, repr(folder)[1:-1], folder.encode("ascii", "backslashreplace").decode()
    for spelling in spellings if os.sep in folder else ():
        text = re.sub(rf"(?<![\w/\\]){re.escape(spelling)}(?![\w.-])", short, text)
    return text


def native_traceback(dump: str) -> str:
    """faulthandler's last dump, in the order and form of a traceback. Nothing if there is none."""
    if not (faults := list(NATIVE_FAULT.finditer(dump))):
        return ""
    frames = reversed(NATIVE_FRAME.findall(dump[faults[-1].end() :]))
    lines = [f'  File "{file}", line {line}, in {name}\n' for file, line, name in frames if not OWN_FRAME.search(file)]
    return f"Traceback (most recent call last):\n{''.join(lines)}FatalError: {faults[-1][1].strip()}\n"
