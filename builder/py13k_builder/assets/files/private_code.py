"""Modules, models and shaders ship in another form than data does, but can be as private."""

import ast
from collections.abc import Iterator

from py13k_builder.assets.files.credentials import holds_a_credential
from py13k_builder.assets.files.ignored import Git
from py13k_builder.assets.files.included import Included
from py13k_builder.assets.files.questions import Question
from py13k_builder.link.fallback import imports_of
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import statements

SHORTEST_CREDENTIAL, LONGEST_LABEL = 16, 64


def private_code(sources: Sources, index: Index, included: Included, git: Git) -> Iterator[Question]:
    modules = {module.file: module for module in sources.modules.values() if module.source_bytes and not module.is_kit}
    files = [*modules, *dict.fromkeys(slot.request.file for slot in sources.slots)]
    ignored = git.ignored(files)
    for file in files:
        if file in ignored and not included.covers(file):
            is_needed = file not in modules or is_always_imported(modules[file].name, sources)
            cause = f"the game {'imports' if file in modules else 'loads'} this file, but git ignores it"
            yield Question(file, cause, is_needed=is_needed)
    found: dict[str, int] = {}
    for node in index.all(ast.Constant):
        if isinstance(node.value, str | bytes) and len(node.value) >= SHORTEST_CREDENTIAL:
            origin = index.program.origin(node)
            if origin.file in modules and origin.file not in ignored and not included.names(origin.file):
                text = node.value if isinstance(node.value, str) else node.value.decode("latin-1")
                lines = modules[origin.file].lines[max(origin.line - 2, 0) : origin.line + 1]
                lead = "\n".join(line[:400] for line in lines).rpartition(text[:SHORTEST_CREDENTIAL])[0]
                if holds_a_credential((lead[-LONGEST_LABEL:] + text).encode(errors="replace")):
                    found.setdefault(origin.file, origin.line)
    for file, number in found.items():
        cause = f"line {number} has what looks like a credential, which any player could read"
        yield Question(file, cause, is_credential=True, is_needed=True)


def is_always_imported(name: str, sources: Sources) -> bool:
    imports = ((module, node) for module in sources.modules.values() for node in statements(module.tree))
    return any(name in imports_of(node) and not module.is_optional(node) for module, node in imports)
