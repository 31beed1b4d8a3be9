"""Every place where a program hands a path to the system, with the paths that it could hand over."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from py13k_builder.assets.files.paths import sinks
from py13k_builder.assets.files.paths.filters import globbed, names_taken, names_walked
from py13k_builder.assets.files.paths.flow import Flow, TooTangled
from py13k_builder.assets.files.paths.forward import Forward
from py13k_builder.assets.files.paths.patterns import ANY, DATA, NAME, NUMBER, is_literal, joined, literal, tidy
from py13k_builder.assets.files.paths.readers import PARSERS, Readers, strangers_readings
from py13k_builder.assets.files.paths.sinks import Action, Sink
from py13k_builder.assets.files.paths.values import Frame, Other, Values, paths, texts
from py13k_builder.assets.readings import Reader, Reading
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.program import last_word

MOST_FRAMES, DEEPEST_FRAME = 200, 3
KITS_SAVE = "py13k/save.py"
CHANGES_A_DATABASE = re.compile(r"\b(insert|update|replace|delete|create)\s", re.IGNORECASE)
CATCHES_A_MISSING_FILE = named("", "BaseException Exception OSError IOError EnvironmentError FileNotFoundError error")


@dataclass(frozen=True)
class Use:
    """`pattern` is absolute, or relative to wherever the game then is. If it `may_fail`, the game catches that.

    A write that `creates` the file keeps what is already in it. `readings` are what becomes of the content.
    """

    pattern: str
    action: Action
    node: ast.AST
    may_fail: bool = False
    creates: bool = False
    readings: frozenset[Reading] = frozenset([Reading(Reader.BYTES)])


@dataclass(frozen=True)
class Uses:
    """`arguments` says which part of the command line each wildcard is: a position, an option's name, or any.

    `texts` are the paths that the code spells out or puts together, whatever it then does with them.
    """

    all: tuple[Use, ...] = ()
    arguments: dict[str, int | str | None] = field(default_factory=dict)
    texts: frozenset[str] = frozenset()


def find_uses(index: Index, root: Path, entry: Path) -> Uses:
    constants = [node.value for node in index.all(ast.Constant) if not isinstance(index.parents[node], ast.Expr)]
    spelt = frozenset(literal(value) for value in constants if isinstance(value, str))
    unknown = ((name, node) for name, node in index.imports.items() if not sinks.is_known(name, index))
    strangers = [Use(ANY, Action.READ, node, readings=strangers_readings(name, index)) for name, node in unknown]
    if not strangers and sinks.WORDS.isdisjoint(index.words):
        return Uses(texts=spelt)
    flow = Flow(index, absolute(root), absolute(entry))
    try:
        found = flow.settled(lambda: list(Finder(flow).uses()))
        if any(DATA in use.pattern for use in found):  # a save may hold a name that the game once put together
            spelt |= flow.settled(lambda: composed_names(flow))
    except TooTangled:
        found = [Use(ANY, Action.READ, index.first_use(sinks.WORDS) or index.nodes[0])]
    arguments = {wildcard: key for key, wildcard in flow.arguments.items()}
    return Uses(tuple(dict.fromkeys([*strangers, *found])), arguments, spelt)


def absolute(path: Path) -> str:
    """Begins with a slash on every system."""
    return "/" + path.as_posix().lstrip("/")


def composed_names(flow: Flow) -> frozenset[str]:
    found: set[str] = set()
    for node in flow.index.all(ast.Constant):
        if isinstance(node.value, str) and re.search(r"\.[a-zA-Z]\w*$", node.value):
            outer = flow.index.parents[node]
            outer = flow.index.parents[outer] if isinstance(outer, ast.Attribute) else outer
            if isinstance(outer, ast.JoinedStr | ast.BinOp) or (
                isinstance(outer, ast.Call) and last_word(outer) == "format"
            ):
                found |= paths(flow.of(outer, None))
    return frozenset(found)


class Finder:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.index, self.calls = flow, flow.index, flow.calls
        self.strings = [node.value for node in self.index.all(ast.Constant) if isinstance(node.value, str)]
        self.readings = cache(Readers(Forward(flow)).readings)
        tops = {name.partition(".")[0] for name in self.index.imports}
        self.methods = {name: sink for library in tops for name, sink in sinks.METHODS.get(library, {}).items()}

    def uses(self) -> Iterator[Use]:
        found: list[Use] = []
        for call in self.index.all(ast.Call):
            for sink in self.sinks_of(call):
                for frame in self.frames(call, DEEPEST_FRAME):
                    found += self.applied(sink, call, frame)
        for node in self.calls.reads():
            if not sinks.OPENERS.isdisjoint(self.calls.libraries(node)):
                found += self.as_value(node)
        yield from found
        yield from self.log_files()
        runner = self.index.first_use(("exec", "eval"))  # its text may open anything
        if runner and (found or any(re.search(r"\b(open|load|Sound|Font)\(", text) for text in self.strings)):
            yield Use(ANY, Action.READ, runner)

    def log_files(self) -> Iterator[Use]:
        for settings in self.index.all(ast.Dict) if "dictConfig" in self.index.words else ():
            for key, value in zip(settings.keys, settings.values, strict=True):
                if getattr(key, "value", None) == "filename":
                    yield from (Use(each, Action.WRITE, value) for each in sorted(paths(self.flow.of(value, None))))

    def sinks_of(self, call: ast.Call) -> list[Sink]:
        names = set(self.calls.libraries(call.func))
        match call.func:
            case ast.Attribute(ast.Call() as receiver, "__init__") if own := self.calls.class_of(receiver):
                names |= self.calls.library_bases(own)
            case ast.Attribute(_, name) if name in self.methods and names.isdisjoint(sinks.FUNCTIONS):
                if name == "replace" and len(call.args) != 1:  # a text's, or a date's
                    return []
                return self.methods[name]
        for each in self.calls.callees(call.func):
            if isinstance(each, ast.ClassDef) and not self.calls.constructors(each):
                names |= self.calls.library_bases(each)
        if names == {"sqlite3.connect"} and not self.changes_a_database():
            return [sinks.READ]
        return [sink for name in sorted(names) for sink in sinks.FUNCTIONS.get(name, ())]

    def changes_a_database(self) -> bool:
        return any(map(CHANGES_A_DATABASE.search, self.strings)) or bool(
            self.index.first_use(("commit", "executescript"))
        )

    def frames(self, node: ast.AST, depth: int) -> list[Frame | None]:
        """The chains of calls that lead here, so that what one caller reads is not taken for what another writes."""
        function = next((a for a in self.index.ancestors(node) if isinstance(a, ast.FunctionDef | ast.Lambda)), None)
        sites = self.calls.callers.get(function) if function and depth else None
        if not function or not sites:
            return [None]
        inner = depth - 1 if len(sites) ** 2 < MOST_FRAMES else 0
        found: list[Frame | None] = [
            Frame(site, outer, outer.depth + 1 if outer else 1)
            for site in sites
            for outer in self.frames(site.call, inner)
        ]
        return [*found, None] if self.flow.has_unseen_callers(function) else found

    def applied(self, sink: Sink, call: ast.Call, frame: Frame | None) -> Iterator[Use]:
        flow = self.flow
        if sink.at == sinks.RECEIVER:
            values = flow.of(getattr(call.func, "value", call.func), frame)
        elif given := flow.argument(call, sink.at, sink.keywords, frame):
            values = flow.value(given)
        else:
            values = frozenset([sink.default] if sink.default else [])
        found = self.commands(values) if sink.action is Action.RUN else self.as_paths(values)
        found = {re.sub(r"^file:(?!//)|\?mode=.*", "", each) for each in found if re.search(sink.only, each)}
        if sink.below == NAME:
            found = joined([found, names_taken(call, self.index)])
        elif sink.below == sinks.GLOB and sink.at != sinks.RECEIVER:
            folder = flow.argument(call, None, "root_dir", frame)
            found = globbed(joined([texts(flow.value(folder)) if folder else [""], found]), call, self.index)
        elif sink.below.endswith(sinks.GLOB):
            wanted = flow.argument(call, 0, "pattern", frame)
            parts = [found, [sink.below.removesuffix(sinks.GLOB)], texts(flow.value(wanted)) if wanted else [ANY]]
            found = globbed(joined(parts), call, self.index)
        elif sink.below:
            found = joined([found, [tidy(sink.below + name) for name in names_walked(call, self.index)]])
        found = {sink.above + each + ending for each in found for ending in sink.endings}
        is_tried, modes = self.is_tried(call, frame), self.modes(sink, call, frame)
        creates = sink.creates or any(mode[:1] in ("a", "x") for mode in modes)
        for action in actions(modes) if sink.mode is not None else [sink.action]:
            readings = frozenset([Reading(Reader.BYTES)] if any("a" in mode for mode in modes) else [])
            if sink.reader and action is sink.action and not self.only_moves_a_save(sink, call):
                readings = self.readings(call, sink.reader, frozenset(modes))
            origins = self.origins(call, frame)
            for each in sorted(found):
                origin = next((site for site, words in origins if any(word in each for word in words)), call)
                yield Use(each, action, origin, is_tried, creates, readings)

    def only_moves_a_save(self, sink: Sink, call: ast.Call) -> bool:
        """The kit renames its own draft, and a save that it cannot parse. It looks at the bytes of neither again."""
        return sink is sinks.READ and self.index.program.origin(call).file == KITS_SAVE

    def as_paths(self, values: Values) -> set[str]:
        is_path_like = Other.INSTANCE in values and "__fspath__" in self.calls.members
        items = self.flow.containers.elements(each for each in values if not isinstance(each, str | Other))
        return (paths(values | items) - {"", ":memory:", NUMBER}) | ({ANY} if is_path_like else set())

    def commands(self, values: Values) -> set[str]:
        """Any word of a command may be a path."""
        found = self.as_paths(values)
        words = {word.strip("\"'") for command in found for word in re.split(r"[\s<>|&;=]+", command) if word}
        words = {word for word in found | words if not re.match(r"https?://", word)}
        return words | {DATA} if any("/" in word or "\\" in word for word in words) else words  # a script names files

    def modes(self, sink: Sink, call: ast.Call, frame: Frame | None) -> set[str]:
        given = self.flow.argument(call, sink.mode, "mode flag", frame) if sink.mode is not None else None
        return texts(self.flow.value(given)) if given else {"r"}

    def origins(self, call: ast.Call, frame: Frame | None) -> list[tuple[ast.Call, list[str]]]:
        """This call and those that lead to it, with the words in their texts.

        The one that spells out part of a path says more to its author than the helper that opens it.
        """
        calls = [call]
        while frame:
            calls.append(frame.site.call)
            frame = frame.caller
        return [(each, [word for node in ast.walk(each) for word in words_of_a_name(node)]) for each in calls]

    def is_tried(self, node: ast.AST, frame: Frame | None) -> bool:
        inner = node
        for outer in self.index.ancestors(node):
            if isinstance(outer, ast.Try) and inner in outer.body and any(map(recovers, outer.handlers)):
                return True
            if isinstance(outer, ast.With) and any(last_word(each.context_expr) == "suppress" for each in outer.items):
                return True
            if isinstance(outer, ast.FunctionDef | ast.Lambda):
                return bool(frame and self.is_tried(frame.site.call, frame.caller))
            inner = outer
        return False

    def is_only_tested(self, node: ast.AST) -> bool:
        """As in `if not pygame.mixer:`, which pygame's own examples teach."""
        match self.index.parents[node]:
            case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.Assert(test):
                return test is node
            case ast.BoolOp() as outer:
                return self.is_only_tested(outer)
            case ast.UnaryOp(ast.Not()):
                return True
        return False

    def as_value(self, node: ast.expr) -> Iterator[Use]:
        """An opener, or a module that has one, may be called from anywhere once it has been passed around."""
        readings = frozenset(Reading(PARSERS.get(name) or Reader.BYTES) for name in self.calls.libraries(node))
        match self.index.parents[node]:
            case ast.Attribute(attr=name) if name != "__init__":
                pass
            case ast.ClassDef() | ast.Compare():
                pass
            case _ if self.is_only_tested(node):
                pass
            case ast.Assign([ast.Name() as name]) if (
                len(self.index.variables[name].bindings) == 1 and not self.index.variables[name].scope.is_class
            ):
                pass
            case ast.Call(function) as call if function is node or last_word(call) in ("isinstance", "hasattr"):
                pass
            case ast.Call(ast.Name("map"), [function, items]) as call if function is node:
                found = paths(self.flow.containers.elements(self.flow.of(items, None)))
                used = [sink for name in self.calls.libraries(node) for sink in sinks.FUNCTIONS.get(name, ())]
                yield from (Use(each, Action.READ, call, readings=readings) for each in sorted(found))
                yield from [Use(ANY, Action.READ, call)] * any(sink.below for sink in used)
            case _:
                yield Use(ANY, Action.READ, node, readings=readings)


def actions(modes: set[str]) -> list[Action]:
    if modes and all(is_literal(mode) and "r" not in mode for mode in modes):
        is_read = any("a" in mode and "+" in mode for mode in modes)
        return [Action.WRITE, Action.PROBE, Action.READ] if is_read else [Action.WRITE]
    return [Action.READ, Action.WRITE] if any("+" in mode for mode in modes) else [Action.READ]


def recovers(handler: ast.ExceptHandler) -> bool:
    """Whether the game goes on from here when a file is missing."""
    kinds = getattr(handler.type, "elts", [handler.type])
    last = handler.body[-1]
    ends = isinstance(last, ast.Raise) or (isinstance(last, ast.Expr) and last_word(last.value) in ("exit", "quit"))
    return not ends and any(kind is None or last_word(kind) in CATCHES_A_MISSING_FILE for kind in kinds)


def words_of_a_name(node: ast.AST) -> list[str]:
    """A mode, such as `rb`, has none."""
    text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
    return re.findall(r"\w+", text) if text.strip("rwaxbt+") else []
