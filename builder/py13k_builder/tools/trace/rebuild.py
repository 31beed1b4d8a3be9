"""Build a project's code again, in each of the ways that its zip may have been built."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.project.tuning_file import read_tuning
from py13k_builder.tools.trace.text import PackedText
from py13k_builder.tools.trace.written import WrittenFile
from py13k_compressor.problems import Origin
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.minify import Code
from py13k_compressor.python.naming.symbols import Kind


class Rebuilt:
    """One build's code, before packing, and what its names stand for. `how` names the flags that give it."""

    def __init__(self, prepared: pipeline.Prepared, choices: Choices, how: str) -> None:
        assembly, printed = pipeline.assembled(prepared, choices)
        self.how, self.plan, self.code = how, prepared.plan, assembly.code
        self.mangler, self.program, self.unhoisted = printed.mangler, printed.mangler.program, printed.unhoisted
        self.lines = {module.file: module.lines for module in self.plan.sources.modules.values()}
        self.files: dict[str, WrittenFile] = {}

    @cached_property
    def main(self) -> PackedText:
        return PackedText(self.code)

    @cached_property
    def modules(self) -> dict[str, PackedText]:
        """The unhoisted ones, by name."""
        return {name: PackedText(code) for name, code in self.unhoisted.items()}

    @property
    def texts(self) -> list[PackedText]:
        return [self.main, *self.modules.values()]

    def on_disk(self, file: str) -> PackedText | None:
        """A file in the game's folder: an unhoisted module, or Python that is bundled as it is."""
        for name, text in self.modules.items():
            if self.plan.sources.modules[name].file == file:
                return text
        if not self.plan.data or file not in self.plan.data.files:
            return None
        lines = self.plan.data.files[file].splitlines()
        offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        code = Code(b"\n".join(lines), tuple((offset, Origin(file, at)) for at, offset in enumerate(offsets, 1)))
        self.lines[file] = tuple(line.decode(errors="replace") for line in lines)
        try:
            return PackedText(code)
        except (SyntaxError, ValueError):
            return None

    def written(self, file: str) -> WrittenFile | None:
        """None for what has no Python source in the project, such as the start-up code."""
        if file in self.lines and file not in self.files:
            self.files[file] = WrittenFile(self.lines[file])
        return self.files.get(file)

    @cached_property
    def renamed(self) -> dict[str, list[tuple[Kind, Origin, str]]]:
        """For each short name, every place that has it, and what was written there."""
        found = defaultdict(list)
        for symbol in self.mangler.symbols.all:
            for node, field in symbol.sites:
                if isinstance(field, str):
                    found[getattr(node, field)].append((symbol.kind, self.program.origin(node), symbol.written))
        return dict(found)

    def attribute(self, short: str) -> str:
        return next((name for kind, _, name in self.renamed.get(short, ()) if kind is Kind.ATTRIBUTE), short)

    @cached_property
    def passed_around(self) -> frozenset[str]:
        """The names that are read other than to be called at once."""
        nodes = [step.node for text in self.texts for step in text.steps]
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        reads = [n for n in nodes if isinstance(n, ast.Name | ast.Attribute) and isinstance(n.ctx, ast.Load)]
        return frozenset(node.id if isinstance(node, ast.Name) else node.attr for node in reads if node not in called)


def rebuilds(project: Project) -> Iterator[Rebuilt]:
    """Each different code that today's source builds to, likeliest first. Packing is the slow part, and is left out."""
    tuned = read_tuning(project.root, project.tuning_file).choices
    tunings = [(tuned, "")] if tuned == Choices() else [(tuned, ""), (Choices(), "no tuning file")]
    seen, prepared = set(), None
    for safe, fast in dict.fromkeys([(project.safe, False), (project.safe, True), (True, False), (True, True)]):
        prepared = pipeline.prepare(replace(project, safe=safe), Options(fast, by_line=True), prepared)
        for packer, each in with_each_packer(prepared):
            for choices, tuning in tunings:
                flags = ["--fast" if fast else "", "--safe" if safe != project.safe else "", packer, tuning]
                rebuilt = Rebuilt(each, choices, " and ".join(filter(None, flags)))
                if rebuilt.code.text not in seen:
                    seen.add(rebuilt.code.text)
                    yield rebuilt


def with_each_packer(prepared: pipeline.Prepared) -> Iterator[tuple[str, pipeline.Prepared]]:
    """A packer changes the code in two ways: mix has names of its own, and deflate unpacks data files without lzma."""
    plan = prepared.plan
    yield "", prepared
    for packer in "lzma", "mix", "deflate":
        if plan.data or (packer != "deflate" and (packer == "mix") != prepared.for_mix):
            flag = f"--packer {packer}" if plan.data or packer == "mix" else "--packer deflate or lzma"
            changed = replace(plan, project=replace(plan.project, packer=packer))
            yield flag, replace(prepared, plan=changed, for_mix=packer == "mix")
