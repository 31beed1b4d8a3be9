"""The forms that a game's code can take, and what to say when a build has to take a plainer one."""

from dataclasses import dataclass

from py13k_builder.bundle.validate.survivors import Mismatch
from py13k_builder.scan.module import MAIN
from py13k_builder.scan.sources import Sources
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.python.program import walk


@dataclass(frozen=True)
class Form:
    outcome: str
    hoists: bool = True
    simplifies: bool = True
    renames: bool = True


# Smallest first. Each does without a different part of the toolchain, and the last does without them all.
FORMS = (
    Form(""),
    Form("nothing is tree-shaken, folded or inlined", simplifies=False),
    Form("no module is hoisted", hoists=False),
    Form("the code is packed as it is written", hoists=False, simplifies=False, renames=False),
)


def so(outcome: str) -> str:
    return f"So {outcome}, which works but packs larger."


def bailout(error: Exception, sources: Sources) -> Problem:
    """Why a build gave up on a form. What comes of it is for the caller to add."""
    if isinstance(error, InputError):
        return error.problem
    if isinstance(error, Mismatch):
        module = next(each for each in sources.modules.values() if error.node in walk(each.tree))
        return module.problem(error.node, f"the build's check of its own result failed: {error}", "")
    what = f"would not compile ({error.msg})" if isinstance(error, SyntaxError) else f"could not be made ({error!r})"
    return Problem(Origin(sources.modules[MAIN].file), f"the smallest form of this game {what}", "")
