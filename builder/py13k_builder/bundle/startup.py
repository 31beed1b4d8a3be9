"""Put in front of a game the code that it needs before it can start."""

import ast
import hashlib
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from pathlib import Path

from py13k_builder.assets.data_kind import Decoder
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.recoding import Recoding
from py13k_builder.bundle.data_entry import Bundle, bundle
from py13k_builder.bundle.requirements import Requirement, check_constants, requirements
from py13k_builder.bundle.texts import Texts
from py13k_builder.link.linker import Linked
from py13k_builder.project import progress
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages
from py13k_builder.scan.module import MAIN, Module
from py13k_builder.scan.sources import Sources
from py13k_compressor.pack.extractor import specialised_function
from py13k_compressor.problems import Origin
from py13k_compressor.python.minify import Code
from py13k_compressor.python.shrink import shrink_module
from py13k_compressor.python.specialise import specialise

BOOT = Path(__file__).with_name("boot")
PART_NAMES = {
    "unpacker": "file unpacker",
    "arguments": "command-line paths",
    "importer": "module importer",
    "package_check": "missing-package message",
    "starter": "entry starter",
}
BOOT_NAME, DECODER_NAME = "a", b"b"  # the mangler leaves a name that is deleted
LEAST_TO_CACHE = 0.1  # estimated seconds
MOST_ESCAPES = 150  # with more, it is better that all the code takes eight bits a character
ARGUMENT, DECODER = b"ARGUMENT", b"DECODER"
QUOTES = b'"""'


@dataclass(frozen=True)
class Assembly:
    """All the code, and the files that are not in it. `preamble` is the part that comes before the hoisted modules."""

    code: Code
    preamble: bytes
    bundle: Bundle | None


@dataclass(frozen=True)
class Plan:
    """`data` is None if the game gets no folder. `words` is what its surviving code mentions."""

    project: Project
    sources: Sources
    linked: Linked
    data: GameFolder | None
    words: frozenset[str]

    @cached_property
    def requirements(self) -> tuple[Requirement, ...]:
        return requirements(self.sources, self.words)


def assemble(plan: Plan, data: Recoding, texts: Texts, hoisted: Code, unhoisted: Mapping[str, Code]) -> Assembly:
    """An unhoisted module is a file where the game has a folder, and otherwise is imported from its text."""
    project, modules, entry = plan.project, plan.sources.modules, plan.project.entry
    runs_file = plan.linked.on_disk and not entry.function
    others = {name: code for name, code in unhoisted.items() if name != MAIN}
    on_disk = {name: code for name, code in others.items() if plan.data and not modules[name].is_kit}
    in_memory = {name: code for name, code in others.items() if name not in on_disk}

    code, packed, stages = Code(b"", ()), None, Stages(project.root)
    if project.config.explains_missing and plan.requirements:
        code += boot(stages, "package_check", None, **check_constants(plan.requirements))
    if plan.data:
        files = {name: Code(data.files[name], ((0, Origin(name)),)) for name in texts}
        files |= {modules[name].file: text for name, text in on_disk.items() if modules[name].file.endswith(".py")}
        files |= {modules[MAIN].file: unhoisted[MAIN]} if runs_file else {}
        rest, fast = {name: each for name, each in data.files.items() if name not in texts}, data.assets.options.fast
        if rest or data.decoder:
            progress.begin("compressing the data files")
            tail, allow_lzma = data.decoder.stream if data.decoder else b"", project.packer != "deflate"
            packed = stages.run(bundle, rest, tail, project.budget, allow_lzma=allow_lzma, fast=fast)
        code += unpacker(plan, files, packed, data.decoder, has_modules=bool(on_disk) or runs_file)
        if plan.data.arguments:
            code += boot(stages, "arguments", None, PLACES=plan.data.arguments)
    if in_memory:
        parents = tuple(name for name in in_memory if modules[name].package == name)
        code += boot(stages, "importer", in_memory, PACKAGES=parents, SETS_FILE="__file__" in plan.words)
    if runs_file:
        code += boot(stages, "starter", None, MODULE=entry.module)
    elif MAIN in unhoisted:
        code += unhoisted[MAIN]
    return Assembly(code + hoisted, code.text, packed)


def is_cached(decoder: Decoder | None, project: Project) -> bool:
    return bool(decoder and decoder.seconds > LEAST_TO_CACHE and project.config.caches)


def unpacker(
    plan: Plan, files: Mapping[str, Code], packed: Bundle | None, decoder: Decoder | None, *, has_modules: bool
) -> Code:
    assert plan.data
    project, modules = plan.project, plan.sources.modules
    # A path such as `dirname(__file__) + "/../art"` leads through a folder that may have held only code.
    uses_path = has_modules or plan.sources.needs_path
    is_located = uses_path or bool(plan.words & {"__file__", "argv"})
    homes = {posixpath.dirname(module.file) + "/" for module in modules.values() if is_located and not module.is_kit}
    start = project.start.relative_to(project.root).as_posix()
    homes |= {f"{start}/"} - {"./"}
    homes |= {f"{module.file}/" for module in modules.values() if has_modules and is_bare_package(module)}
    contents = [*files, *plan.data.files]
    folders = sorted(f for f in {*homes, *plan.data.folders} - {"/"} if not any(n.startswith(f) for n in contents))
    search = tuple(folder.relative_to(project.root).as_posix() for folder in project.search)
    folders = [
        folder for folder in folders if not any(other != folder and other.startswith(folder) for other in folders)
    ]
    return boot(
        Stages(project.root),
        "unpacker",
        files or None,
        decoder,
        HOME=project.players_folder,
        START="" if start == "." else start,
        ENTRY=modules[MAIN].file,
        FORMERS=project.identity.formers,
        COPIES=bool(project.identity.formers),
        HAS_ARGUMENTS=bool(plan.data.arguments),
        UPDATES=bool(contents) or plan.data.reads_others,
        HAS_TEXTS=bool(files),
        HAS_STRAY_BYTES=any(code.text != code.text.decode(errors="ignore").encode() for code in files.values()),
        HAS_BUNDLE=bool(packed and packed.shares),
        IS_LZMA=bool(packed and packed.is_lzma),
        HAS_DECODER=bool(decoder),
        IS_CACHED=is_cached(decoder, project),
        DIGEST=digest(decoder) if decoder else 0,
        FOLDERS=tuple(folder.rstrip("/") for folder in folders),
        EXECUTABLES=plan.data.executables,
        REMOVABLE=plan.data.removable,
        SEARCH=search[:1] if uses_path else (),
        LATER_SEARCH=search[1:] if uses_path else (),
        SETS_FILE="__file__" in plan.words or has_modules,
        SETS_ARGUMENT="argv" in plan.words,
    )


def is_bare_package(module: Module) -> bool:
    return not module.is_kit and not module.file.endswith((".py", ".pyw"))


def digest(decoder: Decoder) -> int:
    made_from = ascii(decoder.constants).encode() + decoder.source.read_text("utf-8").encode() + decoder.stream
    return int.from_bytes(hashlib.sha256(made_from).digest()[:5])


def boot_text(name: str, constants: Mapping[str, object], *, has_texts: bool, has_decoder: bool) -> bytes:
    tree = specialise(ast.parse((BOOT / f"{name}.py").read_bytes()), constants)
    (function,) = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    function.name = BOOT_NAME
    given = {ARGUMENT.decode(): has_texts, DECODER.decode(): has_decoder}
    function.args.args = list(compress(function.args.args, given.values()))
    function.args.defaults = []
    tree.body += ast.parse(f"{BOOT_NAME}({','.join(compress(given, given.values()))})\ndel {BOOT_NAME}").body
    text = shrink_module(tree)
    if has_decoder:
        before, _, after = text.rpartition(DECODER)
        text = before + DECODER_NAME + after + b"," + DECODER_NAME
    return text + b"\n"


def decoder_text(source: Path, constants: Mapping[str, object]) -> bytes:
    """Its function alone, with the constants in place, so that it leaves no global behind."""
    function = specialised_function(source, constants)
    use = ast.parse(f"exec({function.name})").body  # or it would be dropped as dead code
    text = shrink_module(ast.Module([function, *use], []), for_mix=True)
    return b"def " + DECODER_NAME + text[text.index(b"(") : text.rindex(b"exec(")]


def boot(
    stages: Stages, name: str, texts: Mapping[str, Code] | None, decoder: Decoder | None = None, /, **constants: object
) -> Code:
    """The function in `boot/NAME.py`, called with `texts` and `decoder` if there are any, and then forgotten."""
    own = Origin(PART_NAMES[name])
    text = stages.run(boot_text, name, constants, has_texts=bool(texts), has_decoder=bool(decoder))
    code = Code(b"", ())
    if decoder:
        code = Code(stages.run(decoder_text, decoder.source, decoder.constants), ((0, Origin(decoder.name)),))
    if not texts:
        return code + Code(text, ((0, own),))
    before, _, after = text.rpartition(ARGUMENT)
    code += Code(before + b"{", ((0, own),))
    is_ascii = sum(len(each.text.translate(None, bytes(range(128)))) for each in texts.values()) <= MOST_ESCAPES
    for at, (key, value) in enumerate(texts.items()):
        owner = value.starts[0][1] if value.starts else own
        comma = b"," if at else b""
        code += Code(comma + ascii(key).encode() + b":", ((0, owner),)) + quoted(value, is_ascii=is_ascii)
    return code + Code(b"}" + after, ((0, own),))


def quoted(code: Code, *, is_ascii: bool) -> Code:
    """A string literal of the text, in which each statement keeps its origin, and each line break stays as it is."""
    escapes = {b"\\": b"\\\\", b"\r": b"\\r"} | ({b'"': b'\\"'} if QUOTES in code.text + b'""' else {})
    result = Code(QUOTES, ())
    for piece, origin in code.pieces():
        for plain, escaped in escapes.items():
            piece = piece.replace(plain, escaped)
        piece = piece.decode(errors="surrogateescape").encode("ascii" if is_ascii else "utf-8", "backslashreplace")
        result += Code(piece, ((0, origin),))
    return result + Code(QUOTES, ())
