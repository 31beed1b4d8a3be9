"""Tell a developer which line made the build keep names that it could otherwise have shortened."""

from collections.abc import Iterator

from builder.scan.sources import Sources
from compressor.problems import Problem
from compressor.python.analysis.freedom import Freedom

FEW = 10  # so few names are not worth a note


def naming_notes(freedom: Freedom, sources: Sources) -> Iterator[Problem]:
    exposure = freedom.exposure
    if not freedom.defined or freedom.surroundings.keeps_attributes or sources.by_path:
        return
    if reason := exposure.attributes:
        node, cause = reason.node, reason.cause
        what = "classes, attributes and methods" if exposure.everything else "attributes and methods"
    elif len(freedom.defined & exposure.quoted_attributes) > max(len(freedom.defined) // 2, FEW):
        node, cause = exposure.errors.quoters[0].node, "this reads an error, whose text may have names in it"
        what = "the attributes and functions that could raise it"
    else:
        return
    module = sources.module_in(freedom.index.program.origin(node).file)
    yield module.problem(node, cause, f"So {what} keep their names, which packs larger.")
