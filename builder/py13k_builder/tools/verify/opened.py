"""Which of the project's files a run of the source has opened.

The source is watched rather than the zip, whose unpacker reads every file. The harness reports what Python and
pygame open. Access times add what other libraries and processes read, where the file system keeps them.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress

from py13k_builder.tools.verify.stage import Stage

LOG = "opens"
LONG_AGO = 10**18  # nanoseconds after 1970. Linux updates an access time only once it is a day old


class Opened:
    def __init__(self, stage: Stage, names: Iterable[str]) -> None:
        """Made before the game starts."""
        self.log = stage.scratch / LOG
        self.paths = {name: stage.root / name for name in names}
        for path in self.paths.values():
            with suppress(OSError):
                os.utime(path, ns=(LONG_AGO, path.stat().st_mtime_ns))

    def names(self) -> frozenset[str]:
        lines = self.log.read_bytes().split(b"\n")[:-1] if self.log.exists() else []
        noted = {os.path.normcase(os.path.realpath(json.loads(line))) for line in lines}

        def was_opened(name: str) -> bool:
            if os.path.normcase(path := self.paths[name]) in noted:
                return True
            return path.is_file() and path.stat().st_atime_ns > LONG_AGO

        return frozenset(filter(was_opened, self.paths))
