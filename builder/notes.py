"""Tell a developer which line made the build keep names that it could otherwise have shortened."""

from collections.abc import Iterator

from builder.scan.sources import Sources
from compressor.problems import Problem
from compressor.python.analysis.freedom import Freedom


def naming_notes(freedom: Freedom, sources: Sources) -> Iterator[Problem]:
    reason = freedom.exposure.attributes
    if reason and freedom.defined and not (freedom.surroundings.keeps_attributes or sources.by_path):
        file = freedom.index.program.origin(reason.node).file
        module = max((each for each in sources.modules.values() if each.file == file), key=lambda m: m.source_bytes)
        what = "classes, attributes and methods" if freedom.exposure.everything else "attributes and methods"
        yield module.problem(reason.node, reason.cause, f"So {what} keep their names, which packs larger.")
