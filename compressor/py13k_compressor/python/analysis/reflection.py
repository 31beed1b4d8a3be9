"""Where the name of an attribute is a value: handed to `getattr`, or made into a field by a library."""

import ast
import re
from collections.abc import Iterator

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.display import names_a_type
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import FAMILIAR_MEMBERS, STEADY, named
from py13k_compressor.python.analysis.texts import ANYTHING, Values, pattern

# Functions that take one name, and which of their arguments that is.
NAME_TAKERS = {
    **dict.fromkeys(("getattr", "setattr", "hasattr", "delattr"), slice(1, 2)),
    **dict.fromkeys(("__getattribute__", "__getattr__", "__delattr__"), slice(-1, None)),
    "__setattr__": slice(-2, -1),
    "methodcaller": slice(1),
}
ENUMS = named("", "Enum IntEnum StrEnum Flag IntFlag ReprEnum")
# Functions that take any number of names, several of which may be in one text, and the arguments that hold them.
LIST_TAKERS = {
    **dict.fromkeys(("attrgetter", "SimpleNamespace", "Namespace", "Values", "set_defaults"), slice(None)),
    **dict.fromkeys(("add_argument", "add_option", "make_option", "add_subparsers", "ensure_value"), slice(None)),
    **dict.fromkeys(("namedtuple", "NamedTuple", "make_dataclass", "Event", "EventType", *ENUMS), slice(1, None)),
    **dict.fromkeys(("type", "ABCMeta", "EnumMeta", "EnumType"), slice(2, None)),
}
NAME_KEYWORDS = (None, "field_names", "fields", "names", "dest", "dict", "namespace")
# The members of a class with one of these bases are those that its body names.
SPELLED_OUT = ENUMS | {"NamedTuple"}
NAME_LISTS = ("__slots__", "__match_args__")
# numpy gives these an attribute for each field, which a file may have named.
RECORD_ARRAYS = named("", "rec recarray record recfunctions recfromcsv recfromtxt mrecords")


def computed_names(classes: Classes, values: Values) -> Iterator[tuple[ast.AST, str]]:
    """Each place that is given attributes' names, and a regular expression for those."""
    index = classes.index
    for word, which in NAME_TAKERS.items():
        for node, call in uses(word, index):
            if not call or any(isinstance(argument, ast.Starred) for argument in call.args):
                yield node, ANYTHING
            elif not (word in ("getattr", "hasattr") and call.args and is_plain_library(call.args[0], index)):
                yield from ((node, pattern(name, values)) for name in call.args[which])
    for word, which in LIST_TAKERS.items():
        for node, call in uses(word, index):
            if index.library(node).startswith(("threading.", "asyncio.")):
                continue
            if call:
                given = [*call.args[which], *(k.value for k in call.keywords if k.arg in NAME_KEYWORDS)]
                spread = [argument for argument in call.args if isinstance(argument, ast.Starred)]
                is_attribute = word == "type" and isinstance(node, ast.Attribute)
                yield from (
                    (node, found) for each in given + spread for found in listed(each, index) if not is_attribute
                )
            elif not is_only_named(node, word, index):
                yield node, ANYTHING
    lists = [node for node in index.all(ast.Name) if node.id in NAME_LISTS and isinstance(node.ctx, ast.Store)]
    lists += [node for word in NAME_LISTS for node in index.words.get(word, ()) if not is_read(node)]  # type: ignore[misc]
    for node in lists:
        yield from ((node, found) for found in listed(index.assigned(node), index))
    yield from ((k, "get.*") for k in index.all(ast.keyword) if k.arg == "converters")  # as configparser makes
    yield from ((node, ANYTHING) for node in (*record_arrays(index), *enums_made_by_call(index, classes)))


def uses(word: str, index: Index) -> Iterator[tuple[ast.expr, ast.Call | None]]:
    """Each mention of a library's function, and the call, if it is called there."""
    for node in index.words.get(word, ()):
        parent = index.parents[node]
        if isinstance(node, ast.alias) and node.asname and not index.is_private(index.variables[node]):
            yield ast.copy_location(ast.Name(word), node), None  # another module may use it by that other name
        elif isinstance(node, ast.expr) and not index.definitions(node) and not is_stored(node):
            yield node, parent if isinstance(parent, ast.Call) and parent.func is node else None


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def is_plain_library(node: ast.expr, index: Index) -> bool:
    """`getattr(pygame, name)` finds nothing of the program's, unless the program puts it there."""
    if index.library(node) in ("bytes", "dict", "float", "int", "list", "set", "str", "tuple"):
        return True
    top = index.library(node).partition(".")[0]
    is_patched = any(path.startswith(f"{top}.") for path in index.patched)
    return top in STEADY - {"operator", "numpy", *FAMILIAR_MEMBERS} and not is_patched


def is_only_named(node: ast.expr, word: str, index: Index) -> bool:
    """Whether a class that is not called here cannot be called from here either."""
    if node not in index.parents:
        return False
    parent = index.parents[node]
    is_own_word = isinstance(node, ast.Attribute) and word == "Event" and not index.library(node)
    if word in ("type", "ABCMeta") or is_own_word or isinstance(parent, ast.Attribute | ast.Compare | ast.MatchClass):
        return True
    return (isinstance(parent, ast.ClassDef) and word in SPELLED_OUT) or names_a_type(node, index)


def listed(node: ast.expr | None, index: Index) -> list[str]:
    """Patterns for the names in a list of them, the keys of a dictionary, or a text such as `"x y"` or `"stats.hp"`."""
    match node:
        case ast.Constant():  # its words are kept, as those of every string are
            return []
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            firsts = [item.elts[0] if isinstance(item, ast.Tuple) and item.elts else item for item in items]
            return [found for item in firsts for found in listed(item, index)]
        case ast.Dict(keys):
            return [found for key in keys for found in listed(key, index)]
        case ast.Call(ast.Attribute(ast.Constant(str()), "split"), []):
            return []
        case ast.Call(function, [], keywords) if index.library(function) == "dict":
            return [keyword.arg or ANYTHING for keyword in keywords]
        case ast.Name() if isinstance(value := index.only_value(node), ast.Tuple | ast.Constant):
            return (
                listed(value, index)
                if all(isinstance(each, ast.Constant) for each in getattr(value, "elts", ()))
                else [ANYTHING]
            )
    found = pattern(node, index.possible_values) if node else ANYTHING
    return [ANYTHING if ANYTHING in found or re.search(r"[\\,]", found) else found]


def record_arrays(index: Index) -> Iterator[ast.AST]:
    if "numpy" in index.libraries:
        for node in (node for word in RECORD_ARRAYS for node in index.words.get(word, ())):
            if not isinstance(node, ast.expr) or index.library(node):
                yield node
    if any(path == "numpy.load" for _, path in index.library_reads):  # `numpy.load("units.npz").f.hitpoints`
        bags = [node for node in index.words.get("f", ()) if isinstance(node, ast.Attribute) and is_read(node)]
        yield from (node for node in bags if not index.owner_of_self(node.value))


def event_dictionaries(index: Index) -> Iterator[ast.AST]:
    """The `dict` of a pygame event is its `__dict__`. Only `event.dict["key"]` and `.get("key")` spell a name out."""
    for node in index.words.get("dict", ()) if "pygame" in index.libraries and "dict" not in index.changing else ():
        user = index.parents[node]
        match user, index.parents.get(user):
            case (ast.Subscript(_, ast.Constant()) | ast.Compare(ast.Constant()), _):
                pass
            case ast.Attribute(attr="get"), ast.Call(_, [ast.Constant(), *_]):
                pass
            case _ if isinstance(node, ast.Attribute):
                yield node


def enums_made_by_call(index: Index, classes: Classes) -> Iterator[ast.AST]:
    """An Enum with no members can be called with names, as `Enum` itself can."""
    for definition in classes.all:
        if any(base.rpartition(".")[2] in ENUMS for base in classes.foreign[definition]):
            for mention in index.variables[definition].mentions:
                call = index.parents[mention.node]
                if isinstance(call, ast.Call) and call.func is mention.node and len(call.args + call.keywords) > 1:
                    yield call
