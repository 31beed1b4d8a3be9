"""What py13k knows about libraries. One that is not listed here is assumed to do the worst."""

import builtins


def named(library: str, names: str) -> frozenset[str]:
    return frozenset(f"{library}.{name}" if library else name for name in names.split())


# These read no name of what they are given, beyond those that their own code spells out and those that a rule names.
FAMILIAR_PACKAGES = named(
    "", "pygame moderngl glcontext numpy OpenGL glm pyrr PIL platformdirs appdirs typing_extensions"
)
FAMILIAR_IN_PYTHON = named(
    "",
    """__future__ _thread abc argparse array ast asyncio atexit audioop base64 binascii bisect bz2 calendar cmath cmd
    codecs collections colorsys concurrent configparser contextlib contextvars copy csv curses dataclasses datetime
    dbm decimal difflib email encodings enum errno fcntl filecmp fileinput fnmatch fractions functools getopt getpass
    gettext glob graphlib grp gzip hashlib heapq hmac html http imghdr io ipaddress itertools json keyword locale
    logging lzma marshal math mimetypes mmap msvcrt ntpath numbers operator optparse os pathlib platform plistlib
    posixpath pprint pwd queue random re readline reprlib resource sched secrets select selectors shlex shutil signal
    site socket sqlite3 ssl stat statistics string struct subprocess sysconfig tarfile tempfile termios textwrap this
    threading time tkinter tomllib tty turtle typing unicodedata urllib uuid warnings wave weakref webbrowser winreg
    winsound xml zipfile zlib zoneinfo _collections_abc _io _json _string _struct genericpath quopri sre_compile
    sre_constants sre_parse stringprep token""",
)
# These read the names, defaults and annotations of a function's parameters.
SIGNATURE_READERS = named("", "BoundArguments getargspec getcallargs getfullargspec Parameter Signature signature")
# These list an object's attributes, or take one by its name.
MEMBER_READERS = named("", "getattr_static getmembers getmembers_static")
# Most of what is in these looks into the running program, so only the members that are listed are familiar.
FAMILIAR_MEMBERS = {
    "builtins": frozenset(dir(builtins)),
    "gc": named("", "collect disable enable freeze get_count get_threshold isenabled set_threshold unfreeze"),
    "importlib": named("", "import_module resources metadata util"),
    "inspect": SIGNATURE_READERS
    | MEMBER_READERS
    | named(
        "",
        """CO_ASYNC_GENERATOR CO_COROUTINE CO_GENERATOR CO_VARARGS CO_VARKEYWORDS cleandoc getdoc getmro isabstract
        isasyncgen isasyncgenfunction isawaitable isbuiltin isclass iscoroutine iscoroutinefunction isdatadescriptor
        isfunction isgenerator isgeneratorfunction ismethod ismethoddescriptor ismodule isroutine unwrap""",
    ),
    "sys": named(
        "",
        """_MEIPASS __excepthook__ __stderr__ __stdin__ __stdout__ argv base_prefix builtin_module_names byteorder
        dont_write_bytecode exc_info excepthook exception exec_prefix executable exit flags float_info frozen
        getandroidapilevel getdefaultencoding getfilesystemencoding getrecursionlimit getsizeof getwindowsversion
        hexversion implementation intern maxint maxsize maxunicode modules path platform prefix setdefaultencoding
        setrecursionlimit setswitchinterval stderr stdin stdout version version_info abiflags api_version exc_clear
        float_repr_style get_int_max_str_digits getfilesystemencodeerrors hash_info int_info is_finalizing
        pypy_version_info set_int_max_str_digits stdlib_module_names subversion warnoptions winver""",
    ),
    "timeit": named("", "default_timer"),
    "traceback": named("", "format_exc format_exception format_exception_only print_exc print_exception print_tb"),
    "types": named(
        "",
        """BuiltinFunctionType GeneratorType GenericAlias LambdaType FunctionType MappingProxyType MethodType NoneType
        SimpleNamespace TracebackType UnionType coroutine AsyncGeneratorType BuiltinMethodType ClassType CoroutineType
        DynamicClassAttribute EllipsisType InstanceType MethodDescriptorType MethodWrapperType ModuleType
        NotImplementedType StringType StringTypes UnicodeType WrapperDescriptorType""",
    ),
}
PICKLERS = named("", "pickle _pickle shelve copyreg multiprocessing")
# Libraries often make do without these, which work on texts, numbers and dates, and open no file of the game's.
VALUE_PACKAGES = named(
    "",
    """argon2 arrow bcrypt bitarray blake3 brotli brotlicffi cachetools cchardet cdecimal certifi chardet
    charset_normalizer ciso8601 cjkwrap contextlib2 Crypto Cryptodome cryptography ecdsa editdistance emoji fastcache
    fastnumbers frozendict gmpy gmpy2 icu idna iso8601 jellyfish Levenshtein markupsafe mmh3 monotonic mpmath nacl
    ordereddict orjson pendulum pyasn1 pytz rapidfuzz rapidjson re2 regex repoze simplejson snappy termcolor
    text_unidecode tomli tomli_w tzlocal ujson unicodedata2 unidecode wcwidth webencodings xxhash zopfli""",
)
# These may list, make up or show any attribute, but read no docstring, annotation or module.
ATTRIBUTE_READERS = VALUE_PACKAGES | named(
    "",
    """android Box2D colorama ctypes cv2 easygui glfw noise opensimplex pathfinding perlin_noise psyco pygame_gui
    pygame_menu pygame_widgets pymunk pyperclip pyscroll pytmx pytweening scipy sortedcontainers babel bs4
    bson dateutil html5lib lxml lz4 msgpack png pygments toml zstandard""",
)
THREADERS = named("", "threading _thread asyncio concurrent multiprocessing")
# Older games try these first. They do not exist for Python 3.
PYTHON_2 = named(
    "",
    """__builtin__ _dummy_thread _winreg BaseHTTPServer ConfigParser Cookie cookielib copy_reg cPickle cStringIO
    dummy_thread dummy_threading future_builtins htmlentitydefs HTMLParser httplib Queue SocketServer StringIO thread
    Tkinter tkMessageBox urllib2 urlparse UserDict UserList UserString xmlrpclib""",
)
# These never turn an object of the program's into text.
SILENT_IN_PYTHON = named(
    "",
    """abc array asyncio atexit base64 binascii bisect cmath collections colorsys contextlib copy dataclasses datetime
    decimal enum fractions functools gc glob gzip hashlib heapq io itertools json lzma marshal math numbers operator os
    pathlib platform queue random re secrets shutil signal socket statistics struct sys tempfile textwrap threading
    time timeit tomllib types typing unicodedata uuid warnings wave weakref webbrowser zlib""",
)
# A profiler's report describes the packed code, as a traceback does.
SILENT = SILENT_IN_PYTHON | {"cProfile", "profile"} | FAMILIAR_PACKAGES | PYTHON_2
# Importing these has no effect that a program could depend on, and cannot fail.
INERT_MODULES = named(
    "",
    """abc array base64 bisect cmath collections collections.abc colorsys contextlib copy dataclasses datetime enum
    functools glob heapq io itertools json marshal math operator os os.path pathlib random re string struct sys time
    types typing warnings""",
)
# These never rebind their own public names, so every `from math import sin` gives the same thing.
STEADY = INERT_MODULES - {"sys", "warnings"} | named("", "moderngl numpy pygame OpenGL")

# As bases, these call no method by a computed name, and do not read what a subclass defines.
PLAIN_BASES = frozenset().union(
    named("", "object list dict set frozenset tuple str bytes bytearray int float"),
    named("abc", "ABC"),
    named("typing", "Generic"),
    named("threading", "Thread"),
    named("collections", "deque defaultdict OrderedDict Counter UserDict UserList"),
    named("collections.abc", "Iterable Iterator Sequence MutableSequence Mapping MutableMapping Set MutableSet"),
    named("pygame", "Rect FRect Surface Vector2 Vector3 Color rect.Rect surface.Surface math.Vector2 math.Vector3"),
    named("pygame.sprite", "Sprite DirtySprite Group GroupSingle RenderUpdates OrderedUpdates LayeredUpdates"),
)
# These run as a class is made.
CLASS_HOOKS = ("__init_subclass__", "__set_name__", "__class_getitem__")
# These read what a subclass defines, but making such a class changes nothing else.
RECORD_BASES = named("enum", "Enum IntEnum StrEnum Flag IntFlag") | named("typing", "NamedTuple Protocol TypedDict")
# Any other decorator may read or register what it decorates, as click and singledispatch do.
BLIND_DECORATORS = frozenset().union(
    named("", "property staticmethod classmethod"),
    named("abc", "abstractmethod"),
    named("contextlib", "contextmanager"),
    named("dataclasses", "dataclass"),
    named("enum", "unique"),
    named("functools", "cache cached_property lru_cache total_ordering wraps"),
    named("typing", "final overload override runtime_checkable"),
)
# Given plain values, these give a plain value and do nothing else.
PURE_FUNCTIONS = frozenset().union(
    named("", "abs bool bytes chr dict divmod float frozenset int len list max min object ord range round set sorted"),
    named("", "str sum tuple"),
    named("collections", "namedtuple deque"),
    named("enum", "auto"),
    named("math", "acos asin atan atan2 ceil cos degrees exp floor hypot log pow radians sin sqrt tan"),
    named("numpy", "array zeros ones"),
    named("os.path", "abspath dirname join normpath realpath"),
    named("pygame", "Color Rect Vector2 Vector3 math.Vector2 math.Vector3"),
    named("re", "compile"),
    named("typing", "TypeVar NewType"),
)


def is_familiar(library: str) -> bool:
    """Whether all that a library could read of an object is the names that its own code spells out."""
    top = library.partition(".")[0]
    return any(top in names for names in (FAMILIAR_PACKAGES, FAMILIAR_IN_PYTHON, FAMILIAR_MEMBERS, PYTHON_2))
