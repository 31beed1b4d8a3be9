"""Keep places in the code out of warnings and log records, since a zip's files and lines are not its source's."""

import logging
import warnings
from typing import Any

# Python shows the first two only for code in `__main__`, where hoisting puts it all. The rest are the compiler's and
# the garbage collector's.
ABOUT_THE_CODE = DeprecationWarning, PendingDeprecationWarning, SyntaxWarning, ImportWarning, ResourceWarning


def fix_warnings() -> None:
    """Python shows a warning once for each line that gives it, and a zip has fewer lines. So each text shows once."""
    shown: set[str] = set()

    def format_warning(message: Warning | str, category: type[Warning], *_place: object, **_line: object) -> str:
        kind = next(kind for kind in category.__mro__ if kind.__module__ == "builtins")
        text = f"{kind.__name__}: {message}\n"
        if text in shown or issubclass(category, ABOUT_THE_CODE):
            return ""
        shown.add(text)
        return text

    vars(warnings).update(formatwarning=format_warning)


def fix_log_records(start: int) -> None:
    """`start` is the date at which the play began, in seconds."""
    make_record = logging.getLogRecordFactory()

    def placeless_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        record.pathname, record.filename, record.module, record.lineno = "game.py", "game.py", "game", 0
        record.relativeCreated = (record.created - start) * 1000
        return record

    logging.setLogRecordFactory(placeless_record)
