"""Find text that a game could show, but that is in neither its code nor its files: what is typed, say, or a path."""

import ast
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain

from py13k_builder.assets.files.paths import results, sinks
from py13k_builder.assets.files.paths.forward import Forward
from py13k_builder.assets.files.paths.readers import UTF_8
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.program import last_word

# Beyond the words below, these give no text but ASCII and what they are given.
CLOSED = named(
    "",
    """__future__ abc argparse array ast asyncio atexit bisect builtins cmath collections colorsys configparser
    contextlib copy csv dataclasses datetime decimal enum errno fnmatch fractions functools gc getpass glob hashlib
    heapq importlib io itertools json logging marshal math numbers operator os pathlib pickle platform pprint queue
    random re secrets shutil statistics string struct sys textwrap threading time tomllib traceback types typing
    typing_extensions uuid warnings wave weakref webbrowser xml Box2D glm moderngl noise numpy OpenGL opensimplex
    pathfinding perlin_noise pygame pymunk pyrr pyscroll pytmx pytweening""",
)
TYPED = named("", "unicode")
TYPED_IN_EVENTS = {"TEXTINPUT": "text", "TEXTEDITING": "text", "DROPTEXT": "text", "DROPFILE": "file"}
SOURCES = re.compile(
    r"""input | chr | os\.(getlogin|uname|getenv|environ|getcwd|urandom|strerror|popen)
    | os\.path\.(abspath|realpath|expanduser|expandvars) | pathlib\.\w+\.(home|cwd)
    | sys\.(argv|stdin|path|executable|prefix|exc_info|exception) | time\.tzname | asyncio\.(open_\w+|start_server)
    | argparse\.ArgumentParser | (getpass|platform|traceback)\.\w+
    | pygame\.(key\.name|scrap|get_error|system|font\.(get_fonts|match_font)|_sdl2|midi|camera)""",
    re.VERBOSE,
)
LOCATIONS = named("", "__file__ argv getcwd cwd abspath realpath resolve absolute")
PLACES = LOCATIONS | named("", "home expanduser expandvars getenv environ path executable system match_font")
SOURCE_METHODS = named("", "get_name resolve absolute expanduser tzname maketrans translate")
FORMATS_ANY_CHARACTER = re.compile(r"%[-\d]*(c(?![a-z]{3})|Z)|\{\w*:[^{}]*c\}")
CARRIES = re.compile(
    r"(os\.path|pathlib|glob|copy|itertools)\..*|os\.(fspath|walk|scandir)|str|repr|format|zip|enumerate"
)
SWALLOWS = re.compile(
    r"exit|quit|bool|isinstance|hasattr|sys\.(exit|std\w+\.write|path\.\w+)|logging\..*"
    r"|\w*(Error|Exit|Exception)|pygame\.display\..*"
)
ASKS = named(
    "", "startswith endswith exists is_file is_dir unlink stat isalpha isdigit isalnum isprintable isspace errno"
)
OPENS = named("", "open read_text read_bytes write_text write_bytes mkdir touch")
LOGS = named("", "debug info warning error exception critical")
STORES = named("", "append appendleft add insert extend update setdefault")
MADE_OF_PARTS: tuple[type, ...] = ast.BinOp, ast.JoinedStr, ast.FormattedValue, ast.Starred, ast.Tuple
MADE_OF_PARTS += ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
MAKERS = named("", "list dict set deque defaultdict OrderedDict")
SPELLERS = named("", "str repr format vars dict")
HARMLESS = ast.Compare, ast.Raise, ast.Assert
TEXT_METHODS = named("", "render size metrics render_to render_raw render_raw_to get_metrics get_rect")


def is_call(node: ast.AST, names: frozenset[str]) -> bool:
    return isinstance(node, ast.Call) and last_word(node) in names


class Outside:
    def __init__(self, forward: Forward) -> None:
        self.forward, self.index, self.calls = forward, forward.index, forward.calls

    def first(self) -> ast.AST | None:
        """Code that may bring such text to a font."""
        strangers = (node for name, node in self.index.imports.items() if name.partition(".")[0] not in CLOSED)
        lost = (node for node in self.sources() if not all(isinstance(each, HARMLESS) for each in self.users(node)))
        return next(chain(strangers, self.conversions(), lost), None)

    def location_drawn(self) -> ast.AST | None:
        """`Flow` takes the game's folder for a literal, though on a player's machine it is another."""
        locations = (node for node in self.sources() if last_word(node) in LOCATIONS)
        return next((node for node in locations if any(is_call(u, TEXT_METHODS) for u in self.users(node))), None)

    def users(self, source: ast.expr) -> list[ast.AST]:
        return [self.index.parents[end] for end in self.forward.ends(source, partial(self.step, last_word(source)))]

    def conversions(self) -> Iterator[ast.AST]:
        """Those that make characters from numbers, or from bytes in a way of their own."""
        for node in self.index.all(ast.Constant):
            is_spec = isinstance(self.index.parents.get(self.index.parents[node]), ast.FormattedValue)
            text = node.value if isinstance(node.value, str) else ""
            if FORMATS_ANY_CHARACTER.search(text) or text == "unicode" or (is_spec and text.endswith("c")):
                yield node
        for call in self.index.all(ast.Call):
            given = [each.value for each in call.keywords if each.arg == "encoding"]
            given += call.args[:1] if last_word(call) in ("decode", "read_text") else []
            given += call.args[1:2] if last_word(call) == "str" else []
            if any(str(getattr(each, "value", "")).lower() not in UTF_8 for each in given):
                yield call

    def sources(self) -> Iterator[ast.expr]:
        index = self.index
        typed = TYPED.union(name for event, name in TYPED_IN_EVENTS.items() if event in index.words)
        caught = {each.name for each in index.all(ast.ExceptHandler)}
        for node in self.calls.reads():
            if isinstance(node, ast.Attribute):
                is_source = node.attr in typed or (node.attr in SOURCE_METHODS and not self.calls.definitions(node))
            else:
                assert isinstance(node, ast.Name)
                bindings = self.forward.flow.reaching.bindings(node) if node.id in caught else ()
                is_error = any(isinstance(each, ast.ExceptHandler) for each in bindings)
                is_source = is_error or node.id == "__file__" or self.is_whole_event(node)
            if is_source or any(map(SOURCES.fullmatch, self.calls.libraries(node))):
                yield node

    def is_whole_event(self, node: ast.Name) -> bool:
        """As in `str(event)`, which has the key's character in it."""
        outer = self.index.parents[node]
        if not (isinstance(outer, ast.FormattedValue) or is_call(outer, SPELLERS)):
            return False
        holders = (self.index.parents[each.node] for each in self.index.variables[node].bindings)
        values = (getattr(each, "iter", None) or getattr(each, "value", None) for each in holders)
        paths = (path for each in values if isinstance(each, ast.Call) for path in self.calls.libraries(each.func))
        return any(path.startswith("pygame.event") for path in paths)

    def step(self, source: str, node: ast.expr) -> list[ast.expr] | None:
        """Text stays in whatever is made of it, and in whatever holds it."""
        match outer := self.index.parents[node]:
            case ast.Attribute(attr=name) if name in ASKS or (source in PLACES and name in OPENS):
                return []
            case ast.Attribute(attr="stem" | "name" | "suffix") if source in LOCATIONS:
                return []
            case ast.Call(function) if function is not node and self.is_dead_end(outer, source):
                return []
            case ast.Subscript(_, key, ast.Load()) if key is node:
                return []
            case ast.Subscript(owner, key):
                return self.contents(owner) if key is node else [outer] if self.forward.is_read(outer) else []
            case ast.Attribute():
                return [outer] if self.forward.is_read(outer) else []
            case ast.expr() if isinstance(outer, MADE_OF_PARTS):
                return [outer]
            case ast.For(target) | ast.comprehension(target) | ast.AugAssign(target):
                return self.holders(target)
            case ast.Assign([ast.Subscript() | ast.Tuple() | ast.List() as target]):
                return self.holders(target)
            case ast.Call(function):
                return [outer] if function is node else self.through(outer, outer.args.index(node))
            case ast.keyword(str(name)) if isinstance(call := self.index.parents[outer], ast.Call):
                return self.through(call, name)
        return None

    def is_dead_end(self, call: ast.Call, source: str) -> bool:
        """What is typed into a file, or into a file's name, can be read back."""
        name, paths = last_word(call), self.calls.libraries(call.func)
        if self.calls.callees(call.func) or name in TEXT_METHODS:
            return False
        if name == "print":
            return all("sys.stderr" in self.calls.libraries(each.value) for each in call.keywords if each.arg == "file")
        is_path = (source in PLACES and not paths.isdisjoint(sinks.FUNCTIONS)) or (
            source in LOCATIONS and name == "basename"
        )
        is_log = name in LOGS and "logging" in self.index.libraries
        return is_path or is_log or any(SWALLOWS.fullmatch(path) or path in results.NUMBERS for path in paths)

    def through(self, call: ast.Call, place: int | str) -> list[ast.expr] | None:
        name, paths, function = last_word(call), self.calls.libraries(call.func), call.func
        if paths and not self.calls.callees(function):
            if any(CARRIES.fullmatch(path) or path in results.COPIERS | results.PICKERS for path in paths):
                return [call]
            return None
        if not isinstance(function, ast.Attribute) or name in TEXT_METHODS:
            return None
        if not self.calls.sites(call):
            if name in STORES:
                return self.contents(function.value)
            return [call] if hasattr(str, name) or name == "joinpath" else None
        is_builtin = any(hasattr(kind, name) for kind in (str, list, dict, set, deque))
        return None if is_builtin else self.forward.parameters(call, place)

    def holders(self, target: ast.expr) -> list[ast.expr] | None:
        """All reads of the variables or attributes that a store goes into."""
        match target:
            case ast.Subscript(container):
                return self.contents(container)
            case ast.Starred(inner):
                return self.holders(inner)
            case ast.Tuple(targets) | ast.List(targets):
                found = list(map(self.holders, targets))
                return None if None in found else [node for each in found for node in each or ()]
        return self.forward.reads_of(target)

    def contents(self, container: ast.expr) -> list[ast.expr] | None:
        """All reads of a container, if it was made where it was given its name, and so has no earlier one."""
        if isinstance(container, ast.Name):
            stores = [each.node for each in self.index.variables[container].bindings]
        elif isinstance(container, ast.Attribute):
            stores = [*self.forward.flow.stores[container.attr], *self.calls.sources(container)]
        else:
            return None
        values = [
            self.index.assigned(each) for each in stores if not isinstance(self.index.parents[each], ast.AugAssign)
        ]
        is_new = all(isinstance(each, MADE_OF_PARTS) or (each and last_word(each) in MAKERS) for each in values)
        return self.forward.reads_of(*stores) if values and is_new else None
