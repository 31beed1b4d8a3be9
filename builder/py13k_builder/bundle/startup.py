"""Put in front of a game the code that it needs before it can start."""

import ast
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from py13k_builder.assets.folder import GameFolder
from py13k_builder.bundle.data_entry import Bundle, bundle, split_texts
from py13k_builder.bundle.requirements import Requirement, check_constants, requirements
from py13k_builder.link.linker import Linked
from py13k_builder.project import progress
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages
from py13k_builder.scan.module import MAIN, Module
from py13k_builder.scan.sources import Sources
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
BOOT_NAME = "a"  # the mangler leaves a name that is deleted
ARGUMENT = b"ARGUMENT"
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


def assemble(plan: Plan, hoisted: Code, unhoisted: Mapping[str, Code], *, fast: bool) -> Assembly:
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
        texts, binaries = split_texts(plan.data.files)
        files = {name: Code(text.encode(), ((0, Origin(name)),)) for name, text in texts.items()}
        files |= {modules[name].file: text for name, text in on_disk.items() if modules[name].file.endswith(".py")}
        files |= {modules[MAIN].file: unhoisted[MAIN]} if runs_file else {}
        if binaries:
            progress.begin("compressing the data files")
            packed = stages.run(bundle, binaries, project.budget, allow_lzma=project.packer != "deflate", fast=fast)
        code += unpacker(plan, files, packed, has_modules=bool(on_disk) or runs_file)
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


def unpacker(plan: Plan, files: Mapping[str, Code], packed: Bundle | None, *, has_modules: bool) -> Code:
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
        HOME=project.players_folder,
        START="" if start == "." else start,
        ENTRY=modules[MAIN].file,
        FORMERS=project.identity.formers,
        COPIES=bool(project.identity.formers),
        HAS_ARGUMENTS=bool(plan.data.arguments),
        UPDATES=bool(contents) or plan.data.reads_others,
        HAS_TEXTS=bool(files),
        HAS_BUNDLE=bool(packed),
        IS_LZMA=bool(packed and packed.deflated is None),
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


def boot_text(name: str, constants: Mapping[str, object], *, has_texts: bool) -> bytes:
    tree = specialise(ast.parse((BOOT / f"{name}.py").read_bytes()), constants)
    (function,) = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    function.name = BOOT_NAME
    function.args.args = function.args.args if has_texts else []
    arguments: list[ast.expr] = [ast.Name(ARGUMENT.decode(), ast.Load())] if has_texts else []
    tree.body += [
        ast.Expr(ast.Call(ast.Name(BOOT_NAME, ast.Load()), arguments, [])),
        ast.Delete([ast.Name(BOOT_NAME, ast.Del())]),
    ]
    return shrink_module(tree) + b"\n"


def boot(stages: Stages, name: str, texts: Mapping[str, Code] | None, **constants: object) -> Code:
    """The function in `boot/NAME.py`, called with `texts` if there are any, and then forgotten."""
    own, text = Origin(PART_NAMES[name]), stages.run(boot_text, name, constants, has_texts=bool(texts))
    if not texts:
        return Code(text, ((0, own),))
    before, _, after = text.rpartition(ARGUMENT)
    code = Code(before + b"{", ((0, own),))
    for at, (key, value) in enumerate(texts.items()):
        owner = value.starts[0][1] if value.starts else own
        code += Code(b"," * bool(at) + ascii(key).encode() + b":", ((0, owner),)) + quoted(value)
    return code + Code(b"}" + after, ((0, own),))


def quoted(code: Code) -> Code:
    """A string literal of the text, in which each statement keeps its origin, and each line break stays as it is."""
    escapes = {b"\\": b"\\\\", b"\r": b"\\r"} | ({b'"': b'\\"'} if QUOTES in code.text + b'""' else {})
    result = Code(QUOTES, ())
    for piece, origin in code.pieces():
        for plain, escaped in escapes.items():
            piece = piece.replace(plain, escaped)
        result += Code(piece, ((0, origin),))
    return result + Code(QUOTES, ())
