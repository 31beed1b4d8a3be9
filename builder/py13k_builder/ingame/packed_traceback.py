"""Make a zip's traceback printable, and exact enough for `trace`."""

import linecache
import os
import traceback
import zipimport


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
