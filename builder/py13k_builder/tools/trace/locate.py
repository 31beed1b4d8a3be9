"""Say where in the source each frame of a traceback was."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field

from py13k_builder.scan.module import MAIN
from py13k_builder.tools.trace.paste import Frame, Row
from py13k_builder.tools.trace.rebuild import Rebuilt
from py13k_builder.tools.trace.text import INLINED, PackedText, Step, scope_name
from py13k_compressor.problems import Origin
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.program import last_word, walk

FROM_TEXT = "<string>"
GAMES_FOLDER = re.compile(r"/\.py13k/[^/]+/files/(.+)")
LIBRARY = re.compile(r"/(site-packages|dist-packages|lib/python3[\d.]*)/", re.IGNORECASE)
MISSING_NAME = re.compile(
    r"(?:(?P<attribute>AttributeError): .* has no attribute|NameError: name|UnboundLocalError: .* variable)"
    r" '(?P<name>\w+)'"
)
# These compile methods from text, whose frames look like the game's own.
WRITES_METHODS = {"dataclass", "make_dataclass", "namedtuple", "NamedTuple"}
RUNS_TEXT = {"exec", "eval"}


@dataclass(frozen=True, order=True)
class Place:
    """Line 0 stands for py13k's start-up code, and `file` then says which part."""

    file: str
    first: int
    last: int
    function: str


@dataclass
class Reading:
    """A traceback as one build explains it. The keys are places in `rows`; a library's frame has no entry."""

    build: Rebuilt
    rows: list[Row]
    steps: dict[int, list[Step]] = field(default_factory=dict)
    extractors: set[int] = field(default_factory=set)
    misfits: list[Frame] = field(default_factory=list)

    @property
    def places(self) -> dict[int, list[Place]]:
        return {at: places_of(self.build, steps, self.frame(at)) for at, steps in self.steps.items()}

    def frame(self, at: int) -> Frame:
        """One that fits nothing, where the row is not a frame."""
        row = self.rows[at] if 0 <= at < len(self.rows) else ""
        return row if isinstance(row, Frame) else Frame("", 0, "")


def is_entry(frame: Frame) -> bool:
    """The zip's own `__main__.py`, under whatever name and in whatever folder the player keeps the zip."""
    is_elsewhere = GAMES_FOLDER.search(frame.path) or LIBRARY.search(frame.path)
    return frame.path.rpartition("/")[2] == "__main__.py" and not is_elsewhere


def may_be_packed(frame: Frame) -> bool:
    return frame.file == FROM_TEXT or is_entry(frame) or bool(GAMES_FOLDER.search(frame.path))


def read(build: Rebuilt, rows: list[Row]) -> Reading:
    reading = Reading(build, rows)
    frames = {at: row for at, row in enumerate(rows) if isinstance(row, Frame)}
    following = dict(zip(frames, [*frames.values()][1:], strict=False))
    entries = {at for at, frame in frames.items() if is_entry(frame)}
    reading.extractors = {at for at in entries if is_extractor(build, frames[at], following.get(at))}
    is_deflated = bool(entries - reading.extractors)
    for at, frame in frames.items():
        if at in reading.extractors or not may_be_packed(frame):
            continue
        steps = [step for text in texts_for(build, frame, is_deflated) for step in text.running(frame)]
        if exact := [step for step in steps if step.span == frame.span]:
            steps = exact
        if steps and (exact or not is_run_by_caller(reading, at)):
            reading.steps[at] = steps
        elif not is_made_while_running(reading, at):
            reading.misfits.append(frame)
    for at in sorted(reading.steps, reverse=True):
        narrow_to_missing_name(reading, at)
        if at - 1 in reading.steps and is_only_called_by_name(build, reading.steps[at], frames[at].name):
            narrow_to_calls(reading, at - 1, frames[at].name)
    return reading


def is_extractor(build: Rebuilt, frame: Frame, callee: Frame | None) -> bool:
    starts_text = callee and (frame.name, callee.file, callee.name) == ("<module>", FROM_TEXT, "<module>")
    return bool(starts_text) and not calls(build.main.running(frame), RUNS_TEXT)


def texts_for(build: Rebuilt, frame: Frame, is_deflated: bool) -> list[PackedText]:
    if found := GAMES_FOLDER.search(frame.path):
        return [text] if (text := build.on_disk(found[1])) else []
    if frame.file != FROM_TEXT:
        return [build.main]
    modules = build.plan.sources.modules
    in_memory = [name for name in build.modules if name != MAIN and (modules[name].is_kit or not build.plan.data)]
    texts = [build.modules[name] for name in in_memory]
    return texts if is_deflated else [build.main, *texts]


def calls(steps: list[Step], names: set[str]) -> list[Step]:
    return [step for step in steps if isinstance(step.node, ast.Call) and last_word(step.node.func) in names]


def is_run_by_caller(reading: Reading, at: int) -> bool:
    """The top of a text that the game itself gave to `exec` or `eval`."""
    frame, callers = reading.frame(at), calls(reading.steps.get(at - 1, []), RUNS_TEXT)
    is_games = any(step.text.origin(step.node).line for step in callers)
    return (frame.file, frame.name) == (FROM_TEXT, "<module>") and is_games


def is_made_while_running(reading: Reading, at: int) -> bool:
    """Whether a frame that fits nothing may be in code that the game or a library compiled from text."""
    frame, caller, words = reading.frame(at), reading.frame(at - 1), reading.build.plan.words
    if frame.file != FROM_TEXT or not caller.file:
        return False
    if (frame.name.startswith("__") or frame.name == "<lambda>") and words & WRITES_METHODS:
        return True
    return bool(words & RUNS_TEXT or LIBRARY.search(caller.path) or "/Lib/" in caller.path)


def is_only_called_by_name(build: Rebuilt, steps: list[Step], name: str) -> bool:
    """No library knows a renamed function, so unless it is passed around, the frame before must spell out its name."""
    for step in steps:
        function = next(scope for scope in reversed(step.scopes) if not isinstance(scope, INLINED))
        if not isinstance(function, ast.FunctionDef) or function.name != name or function.decorator_list:
            return False
        is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in walk(function))
        if is_generator or written_name(build, step.text, function).rpartition(".")[2] in (name, ""):
            return False
    return name not in build.passed_around


def narrow_to_missing_name(reading: Reading, at: int) -> None:
    """An error that names an attribute or a variable was raised where that one is used."""
    message = reading.rows[at + 1] if at + 1 < len(reading.rows) else ""
    if isinstance(message, str) and (found := MISSING_NAME.match(message)):
        kind = ast.Attribute if found["attribute"] else ast.Name
        steps = reading.steps[at]
        reading.steps[at] = [
            s for s in steps if isinstance(s.node, kind) and last_word(s.node) == found["name"]
        ] or steps


def narrow_to_calls(reading: Reading, at: int, name: str) -> None:
    if found := calls(reading.steps[at], {name}):
        reading.steps[at] = found
    elif not reading.frame(at).span:
        reading.misfits.append(reading.frame(at))


def written_name(build: Rebuilt, text: PackedText, definition: Definition) -> str:
    origin = text.origin(definition)
    file = build.written(origin.file)
    return file.definitions[origin.line].name if file and origin.line in file.definitions else ""


def places_of(build: Rebuilt, steps: list[Step], frame: Frame) -> list[Place]:
    """One for each function that the steps were written in. A constant cannot fail, and may come from afar."""
    active = [step for step in steps if not isinstance(step.node, ast.Constant)] or steps
    if len({step.span for step in active}) == 1:  # `f()` as a statement is a call too
        active = [step for step in active if isinstance(step.node, ast.expr)] or active
    lines: dict[tuple[str, str], list[int]] = defaultdict(list)
    for step in active:
        origin = blamed(build, step)
        lines[origin.file, function_of(build, step, origin, frame.name)].append(origin.line)
    places = [Place(file, min(found), max(found), function) for (file, function), found in lines.items()]
    return [place for place in places if place.first and place.file in build.lines] or places[:1]


def blamed(build: Rebuilt, step: Step) -> Origin:
    origin = step.text.origin(step.node)
    node = step.node.func if isinstance(step.node, ast.Call) else step.node
    if isinstance(node, ast.Attribute) and (file := build.written(origin.file)):
        return Origin(origin.file, file.attribute_line(origin.line, build.attribute(node.attr)))
    return origin


def function_of(build: Rebuilt, step: Step, origin: Origin, packed_name: str) -> str:
    """The linker may have put a module's top level inside a function, so the source has the last word."""
    file = build.written(origin.file)
    if not file:
        return ""
    named = [scope for scope in step.scopes if isinstance(scope, Definition)]
    start = step.text.origin(named[-1]) if named else Origin("")
    defined = file.definitions.get(start.line) if start.file == origin.file else None
    if not defined or not defined.first <= origin.line <= defined.last:
        defined = file.around(origin.line)
    inner = step.scopes[step.scopes.index(named[-1]) + 1 :] if named else step.scopes[1:]
    unnamed = [scope_name(s) for s in inner if not isinstance(s, INLINED) or scope_name(s) == packed_name]
    return ".".join([defined.name, *unnamed] if defined else unnamed) or "<module>"
