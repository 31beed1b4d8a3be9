"""A project in, the bytes of a zip out. Nothing here prints, or writes outside the cache.

    pack_assets -> Assets;  prepare -> Prepared;  printed -> Printed;  assembled -> Assembly;  finish -> Build

Each stage's result holds those before it, so a tool reads what it needs, or goes on from there in another way.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.packing import Assets, pack_assets
from py13k_builder.assets.recoding import Recoding, recodings
from py13k_builder.bundle.archive import write_zip
from py13k_builder.bundle.costs import HEADINGS, costs
from py13k_builder.bundle.forms import FORMS, Form, bailout, so
from py13k_builder.bundle.notes import entry_notes, naming_notes
from py13k_builder.bundle.players_cache import cache_name
from py13k_builder.bundle.result import Cost, Result
from py13k_builder.bundle.startup import Assembly, Plan, assemble, is_cached
from py13k_builder.bundle.texts import USUAL_ROOM, Texts, best_texts, texts_within
from py13k_builder.bundle.validate.source import Source
from py13k_builder.bundle.validate.validate import validate, validate_texts
from py13k_builder.link.hoist import Terms
from py13k_builder.link.library_names import LibraryNames
from py13k_builder.link.linker import link
from py13k_builder.project import progress
from py13k_builder.project.fit_file import read_fit
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages
from py13k_builder.project.tuning_file import Tuning, read_tuning
from py13k_builder.scan.sources import Sources, kept_names
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.pack.choose import pack
from py13k_compressor.pack.mix_model import DEFAULT_MODEL, MixModel
from py13k_compressor.pack.packed import Packed
from py13k_compressor.problems import InputError, Problem
from py13k_compressor.python.analysis.mangle_safety import Surroundings
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.mangle import Mangler
from py13k_compressor.python.minify import Code, minify
from py13k_compressor.python.program import Program, attribute_names, vocabulary, walk
from py13k_compressor.python.simplify import simplify

# Names are chosen before the packer is. These are about 8 to 100 KB of code, where `auto` comes to choose mix.
NODES_FOR_MIX = range(3_000, 40_000)
MOST_TO_TRY = 2**20  # bytes of data files: more take too long to compress in several ways

PLAIN = Options()


@dataclass(frozen=True)
class Prepared:
    """A game that is linked and simplified. What remains are the choices that `tune` can improve.

    `bailouts` says why it is not in the smallest form, if it is not.
    """

    plan: Plan
    assets: Assets
    program: Program
    surroundings: Surroundings
    for_mix: bool
    bailouts: tuple[Problem, ...] = ()

    @cached_property
    def source(self) -> Source:
        return Source(self.plan.linked.trees, self.plan.linked.unhoisted)

    @cached_property
    def untuned(self) -> "Printed":
        return printed(self, Choices())

    @cached_property
    def recoding(self) -> Recoding:
        ways = recodings(self.assets, self.plan.data or GameFolder(), self.program)
        return (
            min(ways, key=lambda way: self.size_with(way, texts_within(way.files, USUAL_ROOM))) if ways[1:] else ways[0]
        )

    @property
    def allowance(self) -> float:
        return code_allowance(self.recoding)

    @cached_property
    def texts(self) -> Texts:
        """The data files that go in with the code."""
        files = self.recoding.files
        if self.assets.options.fast or sum(map(len, files.values())) > MOST_TO_TRY:
            return texts_within(files, USUAL_ROOM)
        return best_texts(files, partial(self.size_with, self.recoding))

    def size_with(self, recoding: Recoding, texts: Texts) -> int:
        """Tuning has no say in such a choice, so that it cannot undo its own gains."""
        assembly = assemble(self.plan, recoding, texts, self.untuned.hoisted, self.untuned.unhoisted)
        return len(write_zip(packed_code(recoding, assembly, DEFAULT_MODEL), assembly.bundle))


@dataclass(frozen=True)
class Printed:
    """The mangled program and its text, checked against the source. `notes` say where safety cost bytes."""

    mangler: Mangler
    hoisted: Code
    unhoisted: Mapping[str, Code]
    notes: tuple[Problem, ...]


@dataclass(frozen=True)
class Build:
    prepared: Prepared
    tuning: Tuning
    printed: Printed
    assembly: Assembly
    packed: Packed
    archive: bytes
    parts: tuple[Cost, ...]
    warnings: tuple[Problem, ...]

    @property
    def assets(self) -> Assets:
        """With the data files that a kind has claimed."""
        return self.prepared.recoding.assets

    @property
    def folder(self) -> GameFolder | None:
        return self.prepared.plan.data

    @property
    def code(self) -> Code:
        """What the zip unpacks to."""
        return self.assembly.code

    @property
    def result(self) -> Result:
        plan, assets, recoding = self.prepared.plan, self.assets, self.prepared.recoding
        decoder, waits = recoding.decoder, [(self.packed.startup, self.packed.is_cached)]
        waits += [(decoder.seconds, is_cached(decoder, plan.project))] if decoder else []
        return Result(
            self.archive,
            self.parts,
            HEADINGS,
            self.packed.packer,
            sum(seconds for seconds, _ in waits),
            sum(seconds for seconds, is_once in waits if not is_once),
            requires=tuple(dict.fromkeys(each.distribution for each in plan.requirements)),
            identity=plan.project.identity if plan.data else None,
            left_out=plan.data.left_out if plan.data else {},
            warnings=self.warnings,
            notes=(*entry_notes(plan.project), *self.printed.notes, *recoding.notes),
            contents=recoding.kinds,
            unsure=plan.data.unsure if plan.data else frozenset(),
            remarks=tuple(line for batch in assets for line in batch.kind.remarks(batch.in_use, plan.project)),
        )


def build(project: Project, options: Options = PLAIN, earlier: Prepared | None = None) -> Build:
    tuning = read_tuning(project.root, project.tuning_file)
    return finish(prepare(project, options, earlier), tuning)


@deep_recursion()
def prepare(project: Project, options: Options = PLAIN, earlier: Prepared | None = None) -> Prepared:
    """`earlier` is of the same files, and saves the stages that the two have in common."""
    options = replace(options, fit=read_fit(project.root)) if options.fit is None else options
    assets = pack_assets(project, options, earlier.assets if earlier else None)
    return smallest_valid(lambda form: with_assets_in_use(assets, form), assets.sources)


def smallest_valid(attempt: Callable[[Form], Prepared], sources: Sources) -> Prepared:
    """The first form in which no pass raises, and whose result agrees with the source."""
    failures: list[Problem] = []
    for form in FORMS:
        prepared = None
        try:
            bailouts = tuple(replace(each, advice=so(form.outcome)) for each in failures[:1])
            prepared = replace(attempt(form), bailouts=bailouts)
            _ = prepared.untuned
        except Exception as error:
            if isinstance(error, InputError) and (not prepared or form is FORMS[-1]):
                raise
            failures.append(bailout(error, prepared.plan.sources if prepared else sources))
        else:
            return prepared
    advice = "No plainer form passed either, so there is no zip. Simplify this code, and report it as a fault of py13k."
    raise InputError(failures[-1].origin, failures[-1].cause, advice, failures[-1].quote)


def with_assets_in_use(assets: Assets, form: Form) -> Prepared:
    """Each asset is a global with its file as origin. If tree shaking takes one out of a stream, that is made again."""
    prepared = simplified(assets, form)
    program = prepared.program
    fewer = assets.only({program.origin(statement).file for tree in program.trees for statement in tree.body})
    if fewer is not assets:
        return with_assets_in_use(fewer, form)
    for rewrite in filter(None, (batch.packed.rewrite_program for batch in assets)):
        program = rewrite(program)
    return replace(prepared, program=program)


def simplified(assets: Assets, form: Form, *, has_folder: bool = False) -> Prepared:
    """Which files ship depends on the code that survives, and what may be removed depends on the words in them."""
    project, sources, fast = assets.project, assets.sources, assets.options.fast
    has_folder = has_folder or project.config.items("include") != ()
    progress.begin("linking and tree shaking")
    surroundings = surroundings_of(assets)
    terms = Terms(has_folder, project.config.asserts, form.hoists, not form.renames, form.simplifies, surroundings.keep)
    linked = link(sources, assets.values, terms)
    if linked.keeps_lines or not form.renames:
        surroundings = replace(surroundings, keeps_everything=True, keeps_attributes=True, keeps_locals=True)

    def smaller(data: GameFolder | None) -> Program:
        if linked.keeps_lines or not form.simplifies:
            return linked.program
        return simplify(linked.program, with_data(surroundings, data), fast=fast)

    program, words = smaller(None), frozenset[str]()
    while data := assets.folder(program, on_disk=linked.on_disk):
        if not has_folder:
            return simplified(assets, form, has_folder=True)
        missed = data.words() & (attribute_names(linked.program) - attribute_names(program))
        if missed <= words:
            break
        program, words = smaller(data), words | missed
    for rewrite in filter(None, (batch.packed.rewrite_files for batch in assets)):
        data = data and replace(data, files=rewrite(data.files))
    notes = linked.notes + tuple(note for batch in assets for note in batch.packed.notes)
    plan = Plan(project, sources, replace(linked, notes=notes), data, vocabulary(*program.trees))
    suits_mix = project.packer == "auto" and not fast and len(walk(*program.trees)) in NODES_FOR_MIX
    for_mix = project.packer == "mix" or suits_mix
    return Prepared(plan, assets, program, with_data(surroundings, data), for_mix)


@deep_recursion()
def printed(prepared: Prepared, choices: Choices) -> Printed:
    """It raises unless the result agrees with the source."""
    progress.begin("mangling and checking")
    mangler, linked = Mangler(prepared.program, prepared.surroundings), prepared.plan.linked
    by_line = prepared.assets.options.by_line
    notes = (*linked.notes, *naming_notes(mangler.safety, prepared.plan.sources))
    program = mangler.finish(choices, for_mix=prepared.for_mix)
    style = {"by_line": by_line, "keeps_lines": linked.keeps_lines, "prefers_ascii": prepared.for_mix}
    codes = [minify(tree, program.origin, **style) for tree in program.trees]
    validate(prepared.source, program)
    validate_texts(prepared.source, [code.text for code in codes])
    return Printed(mangler, codes[0], dict(zip(program.unhoisted, codes[1:], strict=True)), notes)


@deep_recursion()
def assembled(prepared: Prepared, choices: Choices) -> tuple[Assembly, Printed]:
    """The code as it will be packed, and the game's own part of it."""
    try:
        code = prepared.untuned if choices == Choices() else printed(prepared, choices)
    except Exception as error:
        code, advice = prepared.untuned, so(f"{prepared.plan.project.tuning_file} is passed over")
        code = replace(code, notes=(replace(bailout(error, prepared.plan.sources), advice=advice), *code.notes))
    return assemble(prepared.plan, prepared.recoding, prepared.texts, code.hoisted, code.unhoisted), code


def code_allowance(recoding: Recoding) -> float:
    """The seconds that unpacking the code may take."""
    return recoding.assets.project.config.startup_for_code(recoding.decoder.seconds if recoding.decoder else 0)


def packed_code(recoding: Recoding, assembly: Assembly, model: MixModel) -> Packed:
    progress.begin("compressing the code")
    project, assets = recoding.assets.project, recoding.assets
    return Stages(project.root).run(
        pack,
        assembly.code.text,
        project.packer,
        allowance=code_allowance(recoding),
        model=model,
        fast=assets.options.fast,
        cache_name=cache_name(project, assets.scanned),
    )


def finish(prepared: Prepared, tuning: Tuning) -> Build:
    assets, recoding, folder = prepared.assets, prepared.recoding, prepared.plan.data or GameFolder()
    assembly, code = assembled(prepared, tuning.choices)
    packed = packed_code(recoding, assembly, tuning.model)
    archive = write_zip(packed, assembly.bundle)
    parts = costs(assets, folder.files, recoding.decoder, assembly, packed, len(archive))
    warnings = tuple(
        dict.fromkeys([*prepared.bailouts, *assets.sources.warnings, *folder.warnings, *recoding.warnings])
    )
    return Build(prepared, tuning, code, assembly, packed, archive, parts, warnings)


def surroundings_of(assets: Assets) -> Surroundings:
    return Surroundings(
        keep=kept_names(assets.project, assets.sources),
        keeps_attributes=assets.project.safe,
        keeps_everything=assets.sources.by_path,
        assets=frozenset(assets.streams.union(*(batch.loaded for batch in assets))),
        library_words=(lambda paths: None) if assets.options.fast else LibraryNames(Stages(assets.project.root)),
    )


def with_data(surroundings: Surroundings, data: GameFolder | None) -> Surroundings:
    return replace(surroundings, data_words=data.words()) if data else surroundings
