"""Choose the build that a traceback came from, or say why none can be trusted."""

from dataclasses import dataclass
from itertools import chain

from py13k_builder.project.project import Project
from py13k_builder.tools.trace.locate import FROM_TEXT, Reading, is_entry, may_be_packed, read
from py13k_builder.tools.trace.paste import INPUT, Frame, Row
from py13k_builder.tools.trace.rebuild import Rebuilt, rebuilds
from py13k_builder.tools.trace.rewrite import as_packed, rewritten
from py13k_builder.tools.trace.text import PackedText
from py13k_builder.tools.trace.zipped import Zipped, read_code
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.python.minify import Code

GO_BACK = "Check out the version that the player has, with its settings and tuning file, and trace it there."


class MismatchError(InputError):
    """The traceback is from other code than today's source builds to."""


@dataclass(frozen=True)
class Answer:
    text: str
    warnings: tuple[Problem, ...] = ()


@deep_recursion()
def answer(project: Project, rows: list[Row], zip_name: str) -> Answer:
    """The project's own zip, which `zip_name` stands for in messages, says how the game is built, and from what."""
    frames = [row for row in rows if isinstance(row, Frame) and may_be_packed(row)]
    if not frames:
        cause = "this traceback has no frame from a packed game" if rows else "there is no traceback here"
        raise InputError(INPUT, cause, 'Paste all of what `python game.zip` printed, from "Traceback" on.')
    zipped, tried = read_code(project.output), list[Rebuilt]()
    if zipped and is_in_extractor(zipped, frames):
        cause, advice = "the game stopped while it was unpacking itself", "None of your code had run yet."
        return Answer(as_packed(rows), (Problem(INPUT, cause, advice),))
    builds, is_current = rebuilds(project), False
    for build in builds if zipped else ():
        tried.append(build)
        if is_current := bool(zipped and build.code.text == zipped.code):
            if not (reading := read(build, rows)).misfits:
                return Answer(rewritten(reading))
            break

    readings = [read(build, rows) for build in chain(tried, builds)]
    fitting = [reading for reading in readings if not reading.misfits]
    if zipped and not is_current:
        fitting = [reading for reading in fitting if is_unaffected(reading, zipped)]
        if not fitting:
            cause = "today's source does not build to this zip, and the traceback cannot be matched to today's source"
            raise MismatchError(Origin(zip_name), cause, GO_BACK)
    if not fitting:
        frame = min(readings, key=lambda reading: len(reading.misfits)).misfits[0]
        cause = "this traceback does not match today's source, with any flags: no build has this frame"
        raise MismatchError(INPUT, cause, GO_BACK, f'File "{frame.file}", line {frame.line}, in {frame.name}')
    return unconfirmed(fitting, doubt(zip_name, zipped, is_current, fitting[0].build))


def doubt(zip_name: str, zipped: Zipped | None, is_current: bool, build: Rebuilt) -> Problem:
    cause = "there is no zip to confirm the version by"
    if zipped:
        cause = "the traceback is not from this zip" if is_current else "today's source does not build to this zip"
    advice = f"The traceback fits today's source{built_with(build)}, but is right only if the player has that version."
    return Problem(Origin(zip_name), cause, advice)


def built_with(build: Rebuilt) -> str:
    return f", built with {build.how}" if build.how else ""


def unconfirmed(fitting: list[Reading], warning: Problem) -> Answer:
    """A short traceback may fit several builds, and mean something else in each."""
    distinct: dict[object, Reading] = {}
    for reading in fitting:
        functions = tuple((at, place.file, place.function) for at, found in reading.places.items() for place in found)
        distinct.setdefault(functions, reading)
    if len(distinct) == 1:
        return Answer(rewritten(fitting[0]), (warning,))
    texts = [f"If it was built with {r.build.how or 'no flags'}:\n{rewritten(r)}" for r in distinct.values()]
    return Answer("\n\n".join(texts), (warning,))


def is_in_extractor(zipped: Zipped, frames: list[Frame]) -> bool:
    if not zipped.extractor or not all(map(is_entry, frames)) or len(frames) < 2:
        return False
    text = PackedText(Code(zipped.extractor, ()))
    return all(text.running(Frame(frame.file, frame.line, frame.name)) for frame in frames)


def is_unaffected(reading: Reading, stale: Zipped) -> bool:
    """Whether the reading holds even if the player has the stale zip: each line that it rests on is the same there.

    It also holds if the traceback cannot be from that zip at all.
    """
    old, new = PackedText(Code(stale.code, ())), reading.build.main
    in_main = [reading.frame(at) for at, steps in reading.steps.items() if steps[0].text is new]
    packer_differs = any((frame.file == FROM_TEXT) != bool(stale.extractor) for frame in in_main)
    if packer_differs or not all(map(old.running, in_main)):
        return True
    modules = {steps[0].text for steps in reading.steps.values()} - {new}
    same_lines = all(old.line(frame.line) == new.line(frame.line) for frame in in_main)
    return same_lines and all(text.code.text in stale.code for text in modules)
