"""What operators, and the functions and methods of libraries, give. One that is not listed gives `ANY`."""

import ast
import posixpath
import re
import string
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.files.paths.filters import globbed, names_taken, names_walked
from py13k_builder.assets.files.paths.options import options_named
from py13k_builder.assets.files.paths.patterns import (
    ANY,
    DATA,
    NAME,
    NUMBER,
    OUTSIDE,
    SPANNING,
    base_name,
    combine,
    is_literal,
    joined,
    parent,
    split_ending,
    tidy,
)
from py13k_builder.assets.files.paths.values import UNKNOWN, Box, Expression, Frame, Other, Value, Values, texts, union
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.texts import PERCENT_FIELD

if TYPE_CHECKING:
    from py13k_builder.assets.files.paths.flow import Flow

SLASH, HERE, ABOVE = (named("os", name) | named("os.path", name) for name in ("sep", "curdir", "pardir"))
NUMBERS = named("", "int float len round abs ord hash os.getpid") | named("random", "randint randrange random uniform")
NUMBERS |= named("time", "time time_ns") | named("pygame.time", "get_ticks") | named("math", "floor ceil trunc")
OPAQUE = named("", "bool bytes bytearray memoryview array.array io.BytesIO struct.pack")
OPAQUE_LIBRARIES = named("", "pygame moderngl numpy OpenGL glm pyrr math datetime uuid")
TEXTS_IN_THOSE = re.compile(
    r"pygame\.(event|fastevent|scrap|display\.get_cap)|numpy\.(load|gen|from|random\.[cp]|char)"
)
UNCHANGED = named("os", "fspath fsdecode fsencode") | named("copy", "copy deepcopy") | named("glob", "escape")
UNCHANGED |= named("os.path", "abspath realpath normpath normcase") | named("posixpath", "normpath")
PATH_CLASSES = named("pathlib", "Path PurePath PosixPath PurePosixPath WindowsPath PureWindowsPath")
JOINERS = PATH_CLASSES | named("", "os.path.join posixpath.join")
OTHER_PLACES = named("", "pathlib.Path.home tempfile.gettempdir tempfile.mkdtemp tempfile.TemporaryDirectory")
OTHER_PLACES |= named("pygame.system", "get_pref_path") | named("pygame.font", "match_font")
USERS_FOLDERS = named("", "HOME USERPROFILE APPDATA LOCALAPPDATA TEMP TMP TMPDIR XDG_DATA_HOME XDG_CONFIG_HOME")
READERS = named("", "open io.open codecs.open csv.reader csv.DictReader configparser.ConfigParser")
PARSERS = named("json", "load loads") | named("tomllib", "load loads") | named("ast", "literal_eval")
PARSERS |= named("pickle", "load loads") | named("yaml", "load safe_load") | named("csv", "reader DictReader")
READERS |= named("xml.etree.ElementTree", "parse") | named("xml.dom.minidom", "parse")
PICKERS = named("", "next min max random.choice secrets.choice")
COPIERS = named("", "list tuple set frozenset sorted reversed iter filter collections.deque itertools.cycle")
COPIERS |= named("random", "sample choices") | named("itertools", "chain") | named("numpy", "array asarray")
SAME_PATH = named("", "resolve absolute as_posix decode encode __str__ __fspath__")
RESPELLINGS = named("", "lower upper casefold title capitalize strip lstrip rstrip removeprefix removesuffix replace")
TEMPLATES = named("", "format format_map substitute safe_substitute")
SPLITS = named("", "split rsplit splitlines partition rpartition")
MOST_OPTIONS = 64


def library_value(flow: "Flow", path: str) -> Iterable[Value]:
    if path in SLASH | HERE | ABOVE:
        return ["/" if path in SLASH else "." if path in HERE else ".."]
    match path:
        case "sys.argv":
            return [Other.ARGUMENTS]
        case "sys._MEIPASS" | "sys.executable":  # only a frozen program looks for its files there
            return [OUTSIDE]
    return [Other.OPAQUE] if is_opaque(path) else UNKNOWN


def is_opaque(path: str) -> bool:
    return path in OPAQUE or (path.partition(".")[0] in OPAQUE_LIBRARIES and not TEXTS_IN_THOSE.match(path))


def library_call(flow: "Flow", path: str, call: ast.Call, frame: Frame | None) -> Iterable[Value]:
    given, boxes = list(flow.spread(call.args, frame)), flow.containers

    def first(default: str = ANY) -> Values:
        return flow.value(given[0]) if given else frozenset([ANY if call.keywords else default])

    if path in NUMBERS:
        return [NUMBER]
    if path in UNCHANGED:
        return first()
    if path in JOINERS:
        return joined(texts(flow.value(each)) for each in given)
    if path in OTHER_PLACES or path.startswith(("platformdirs.", "appdirs.")):
        return [OUTSIDE]
    if path in PARSERS:
        return {DATA if each == DATA else ANY for each in first()}
    if path in READERS:
        return [DATA]
    if path in PICKERS:
        options = [*given[1:], *(Expression(each.value, frame) for each in call.keywords if each.arg == "default")]
        several = first() if path in ("min", "max") and given[1:] else boxes.elements(first())
        return several.union(*map(flow.value, options))
    if path in COPIERS:
        sources = given[-1:] if path == "filter" else given if path == "itertools.chain" else given[:1]
        return boxes.sequence(call, boxes.elements(union(map(flow.value, sources))))
    match path:
        case "str":
            return texts(first(""))
        case "range":
            return boxes.sequence(call, [NUMBER])
        case "map" if call.args and NUMBERS >= flow.calls.libraries(call.args[0]) != frozenset():
            return boxes.sequence(call, [NUMBER])
        case "sum" if len(given) == 1 and not call.keywords:
            return [NUMBER]
        case "divmod":
            return boxes.record(call, [NUMBER], [NUMBER])
        case "enumerate":
            return boxes.sequence(call, boxes.record(call, [NUMBER], boxes.elements(first())))
        case "zip" | "itertools.product" if not call.keywords and not any(
            isinstance(a, ast.Starred) for a in call.args
        ):
            return boxes.sequence(call, boxes.record(call, *(boxes.elements(flow.value(each)) for each in given)))
        case "dict" | "collections.OrderedDict":
            return boxes.mapping(call, Box(call), frame)
        case "getattr" if len(given) == 3 and "sys" in flow.calls.libraries(call.args[0]):
            return flow.value(given[2]) | {OUTSIDE}
        case "os.getcwd" | "pathlib.Path.cwd":
            return ["."]
        case "os.getenv" | "os.environ.get":
            return union([[OUTSIDE if first() <= USERS_FOLDERS else ANY], *map(flow.value, given[1:])])
        case "os.path.expanduser":
            return map(expanded, texts(first()))
        case "os.path.dirname":
            return map(parent, texts(first()))
        case "os.path.basename":
            return map(base_name, texts(first()))
        case "os.path.split":
            return boxes.record(call, map(parent, texts(first())), map(base_name, texts(first())))
        case "os.path.splitext":
            return boxes.record(call, *zip(*map(split_ending, texts(first())), strict=True))
        case "os.listdir":
            return boxes.sequence(call, names_taken(call, flow.index))
        case "os.scandir":
            return boxes.sequence(call, joined([texts(first(".")), names_taken(call, flow.index)]))
        case "os.walk":
            folders, inner = joined([texts(first()), ["", ANY]]), boxes.sequence(call, [NAME], "folders")
            files = boxes.sequence(call, names_walked(call, flow.index), "files")
            return boxes.sequence(call, boxes.record(call, folders, inner, files))
        case "glob.glob" | "glob.iglob":
            return boxes.sequence(call, globbed(texts(first()), call, flow.index))
        case "time.strftime":
            return dated(first())
        case "argparse.ArgumentParser":
            return [Other.OPTIONS]
        case "importlib.resources.files":
            return [f"{flow.root}/{ANY}"]
    if path.endswith(".strftime"):
        return UNKNOWN
    return [Other.OPAQUE] if is_opaque(path) else UNKNOWN


def expanded(pattern: str) -> str:
    return re.sub(r"^~[^/\\]*", OUTSIDE, pattern)


def dated(formats: Values) -> set[str]:
    return {tidy(re.sub(r"%[-#]?\w", NAME, re.sub("%[YymdHMSfj]", NUMBER, each))) for each in texts(formats)}


def attribute(flow: "Flow", node: ast.Attribute, owner: Value) -> Iterable[Value]:
    """What an attribute may be, beyond what the program stores under its name."""
    if owner is Other.OPTIONS:
        given = (
            each.value
            for call in options_named(node.attr, flow.index)
            for each in call.keywords
            if each.arg == "default"
        )
        return union([[flow.argument_wildcard(node.attr)], *(flow.of(each, None) for each in given)])
    if not isinstance(owner, str):
        return [owner] if owner is Other.OPAQUE else ()
    if owner == DATA and node.attr not in ("parent", "stem"):
        return [DATA]
    match node.attr:
        case "parent":
            return [parent(owner.rstrip("/") or "/")]
        case "parents":
            above = [owner := parent(owner) for _ in range(owner.count("/") + 1)]
            return flow.containers.record(node, *([each] for each in above))
        case "name":
            return [ANY if owner == ANY else base_name(owner)]
        case "stem":
            return [split_ending(base_name(owner))[0]]
        case "suffix":
            return [split_ending(owner)[1]]
        case "value":  # of an enumeration's member
            return [owner]
        case "path":  # of an entry from `scandir`
            return [owner] if not is_literal(owner) and owner != NUMBER else ()
    if owner == ANY:  # it may be a record, such as `SimpleNamespace(save="best.json")`
        return UNKNOWN.union(*(flow.of(each, None) for each in flow.keywords[node.attr]))
    return UNKNOWN if (len(owner) == 1 and SPANNING.match(owner)) or node.attr == "parts" else ()


def method_call(flow: "Flow", owner: Value, call: ast.Call, frame: Frame | None) -> Iterable[Value]:
    assert isinstance(call.func, ast.Attribute)
    name, boxes = call.func.attr, flow.containers
    is_also_own = bool(flow.calls.sites(call))

    def given() -> list[set[str]]:
        return [texts(flow.value(each)) for each in flow.spread(call.args, frame)]

    if isinstance(owner, Box):
        return boxes.method(owner, name, call, frame) - (UNKNOWN if is_also_own and name not in dir(dict) else set())
    if not isinstance(owner, str):
        if owner is Other.OPAQUE and name == "strftime" and call.args:
            return dated(flow.of(call.args[0], frame))
        is_same = (owner is Other.OPAQUE and name not in ("decode", "tolist")) or name == "parse_args"
        return [owner] if is_same else UNKNOWN
    if name in SAME_PATH:
        return [owner]
    match name:
        case "open" | "read_text" | "read_bytes":
            return [DATA]
        case "expanduser":
            return [expanded(owner)]
        case "joinpath":
            return joined([[owner], *given()])
        case "with_name":
            return joined([[parent(owner)], *given()])
        case "with_suffix":
            return combine([[split_ending(owner)[0]], *given()])
        case "iterdir":
            return boxes.sequence(call, joined([[owner], names_taken(call, flow.index)]))
        case "glob" | "rglob":
            found = joined([[owner], ["**"] if name == "rglob" else [""], *given()])
            return boxes.sequence(call, globbed(found, call, flow.index))
        case "format" if is_literal(owner):
            return brace_format(flow, owner, call, frame)
        case "join" if is_literal(owner) and call.args:
            if not isinstance(items := call.args[0], ast.List | ast.Tuple):
                return UNKNOWN
            parts = [part for each in items.elts for part in ([owner], texts(flow.of(each, frame)))]
            return combine(parts[1:])
        case "zfill":
            return [owner] if owner == NUMBER else UNKNOWN
    if owner == DATA:
        return [DATA] if name not in RESPELLINGS | TEMPLATES or name.endswith("strip") else UNKNOWN
    if name in RESPELLINGS | SPLITS:
        counts = [{each.value} if isinstance(each, ast.Constant) else None for each in call.args]
        options = [count or each for count, each in zip(counts, given(), strict=False)]
        return respelt(flow, owner, name, options, call)
    return UNKNOWN if hasattr(str, name) or not is_also_own or SPANNING.fullmatch(owner) else ()


def respelt(flow: "Flow", pattern: str, method: str, options: list[set[Any]], call: ast.Call) -> Iterator[Value]:
    """A literal gives what Python gives. A method may change what a wildcard stands for, but that is still covered."""
    given = [str(each) for option in options for each in option]
    is_known = all(map(is_literal, given)) and not call.keywords
    choices: list[Any] = (
        list(product(*options)) if is_known and all(len(each) <= MOST_OPTIONS for each in options) else []
    )
    vague = ANY if "/" in pattern or SPANNING.search(pattern) or any("/" in each for each in given) else NAME
    for choice in choices or [None]:
        result: list[str] | str = [vague] if method in SPLITS else vague
        is_harmless = not choice or (
            method == "replace" and is_literal(pattern[-1:]) and str(choice[0]).startswith(".")
        )
        if choice is not None and (is_literal(pattern) or (method in RESPELLINGS and is_harmless)):
            with suppress(TypeError, ValueError):
                result = getattr(pattern, method)(*choice)
        yield from [result] if isinstance(result, str) else flow.containers.sequence(call, result)


def formatted(values: Values, conversion: int, spec: ast.expr | None) -> set[str]:
    text = "".join(
        str(getattr(part, "value", "?")) if isinstance(part, ast.Constant) else "?"
        for part in getattr(spec, "values", ())
    )
    return (
        field(values, text) if conversion in (-1, ord("s")) else {NUMBER if each == NUMBER else ANY for each in values}
    )


def field(values: Values, spec: str) -> set[str]:
    if re.fullmatch(r"[-+ 0-9.,_]*[dfgiu]", spec):
        return {NUMBER}
    if spec in ("", "s"):
        return texts(values)
    is_padded = re.fullmatch(r"0?[<>]?\d+", spec)
    return {each if each == NUMBER and is_padded else NAME if each in (NUMBER, NAME) else ANY for each in texts(values)}


def brace_format(flow: "Flow", template: str, call: ast.Call, frame: Frame | None) -> Iterable[Value]:
    parts: list[Iterable[str]] = []
    count = 0
    try:
        for text, name, spec, conversion in string.Formatter().parse(template):
            parts.append([text])
            if name is not None:
                at = count if not name else int(name) if name.isdecimal() else None
                count += not name
                given = None if conversion else flow.argument(call, at, name, frame)
                parts.append(field(flow.value(given) if given else UNKNOWN, spec or ""))
    except ValueError:
        return UNKNOWN
    return combine(map(set, parts))


def percent_format(flow: "Flow", template: str, right: Expression) -> set[str]:
    if not is_literal(template):
        return {ANY}
    parts, count = [], 0
    for text, spec in zip(PERCENT_FIELD.split(template), [*PERCENT_FIELD.findall(template), ""], strict=True):
        parts.append({f"{text}%" if spec == "%%" else text})
        if spec not in ("", "%%"):
            given = flow.value(right)
            items = (flow.containers.read(each, count) if isinstance(each, Box) else [each] for each in given)
            parts.append(field(union(items), spec[1:]) if "(" not in spec and "*" not in spec else {ANY})
            count += 1
    return combine(parts)


def operation(flow: "Flow", node: ast.AST, left: Values, operator: ast.operator, right: Expression) -> Iterator[Value]:
    numeric: set[Value] = {NUMBER, Other.OPAQUE}
    boxes = [each for each in left if isinstance(each, Box)]
    for box in boxes:
        others = flow.value(right) if isinstance(operator, ast.Add | ast.BitOr | ast.BitXor) else frozenset()
        if flow.containers.is_mapping(box):
            yield from flow.containers.merge(Box(node), others | {box})
        else:
            yield from flow.containers.sequence(node, flow.containers.elements(others | {box}), "sum")
    left = left.difference(boxes)
    joins: dict[type, Callable[[str, str], str]] = {ast.Add: str.__add__, ast.Div: posixpath.join}
    if join := joins.get(type(operator)):
        others = flow.value(right)
        yield from (left | others) & numeric if left & numeric and others & numeric else ()
        yield from combine([texts(left - numeric), texts(others)], join)
        yield from combine([texts(left & numeric), texts(others - numeric)], join)
    elif isinstance(operator, ast.Mod):
        yield from left & numeric
        for each in texts(left - numeric):
            yield from percent_format(flow, each, right)
    elif isinstance(operator, ast.Mult):
        both = left | flow.value(right)
        yield from (NUMBER if both <= {NUMBER} else Other.OPAQUE if both <= numeric else ANY for _ in left)
    else:
        yield from (NUMBER if each == NUMBER else Other.OPAQUE if each is Other.OPAQUE else ANY for each in left)
