"""A project in, the bytes of a zip out. Nothing here prints, or writes outside the cache."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.pack.choose import pack
from py13k_compressor.problems import InputError, Problem
from py13k_compressor.python.analysis.mangle_safety import Surroundings
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.draft import Draft
from py13k_compressor.python.minify import Code, minify
from py13k_compressor.python.program import Program, attribute_names, vocabulary, walk
from py13k_compressor.python.simplify import simplify

from py13k_builder.assets.files.choice import Data, choose_data
from py13k_builder.assets.mesh.load import LoadedModel
from py13k_builder.assets.mesh.pack import (
    files_in_use,
    idle_choices,
    idle_entries,
    load_models,
    stock_models,
    with_indices_inlined,
)
from py13k_builder.assets.shader.pack import Shaders, pack_shaders, strip_shaders
from py13k_builder.bundle.archive import write_zip
from py13k_builder.bundle.costs import Asset, Cost, costs, describe
from py13k_builder.bundle.forms import FORMS, Form, bailout, so
from py13k_builder.bundle.notes import naming_notes
from py13k_builder.bundle.startup import Assembly, Plan, assemble
from py13k_builder.bundle.validate.source import Source
from py13k_builder.bundle.validate.validate import validate, validate_texts
from py13k_builder.link.hoist import Terms
from py13k_builder.link.library_names import LibraryNames
from py13k_builder.link.linker import link
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit, read_fit
from py13k_builder.project.project import Project
from py13k_builder.project.tuning_file import Tuning, read_tuning
from py13k_builder.scan.asset_calls import RUNTIME, Slot
from py13k_builder.scan.sources import Sources, scan

# Names are chosen before the packer is. These are about 8 to 100 KB of code, where `auto` comes to choose mix.
NODES_FOR_MIX = range(3_000, 40_000)


@dataclass(frozen=True)
class Prepared:
    """A game that is linked and simplified. What remains are the choices that `tune` can improve.

    `models` are those that it ships. `bailouts` says why it is not in the smallest form, if it is not.
    """

    plan: Plan
    assets: tuple[Asset, ...]
    program: Program
    surroundings: Surroundings
    for_mix: bool
    models: Mapping[str, LoadedModel] = field(default_factory=dict)
    bailouts: tuple[Problem, ...] = ()

    @cached_property
    def source(self) -> Source:
        trees = {name: module.tree for name, module in self.plan.sources.modules.items()}
        return Source(trees, self.program.unhoisted.keys())

    @cached_property
    def untuned(self) -> "Printed":
        return printed(self, Choices())


@dataclass(frozen=True)
class Printed:
    """The text of the hoisted modules, and of each whole one. It has been checked against the source."""

    hoisted: Code
    unhoisted: Mapping[str, Code]
    notes: tuple[Problem, ...]


@dataclass(frozen=True)
class Build:
    """`startup` is the estimated CPU seconds of unpacking. `notes` say where safety cost bytes.
    `data` is None if the game has no folder.

    `code` is what the zip unpacks to, and `bits` has what the packer spent on each of its bytes.
    """

    archive: bytes
    packer: str
    startup: float
    data: Data | None
    parts: tuple[Cost, ...]
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]
    code: Code
    bits: tuple[float, ...]
    requires: tuple[str, ...] = ()


def build(project: Project, *, fast: bool = False) -> Build:
    tuning = read_tuning(project.root, project.tuning_file)
    return finish(prepare(project, fast=fast), tuning, fast=fast)


@deep_recursion()
def prepare(project: Project, *, fast: bool = False, fit: Fit | None = None) -> Prepared:
    """`fit` stands in for the saved choices of `--fit`."""
    fit = read_fit(project.root) if fit is None else fit
    sources = scan(project)
    models = load_models(project, sources, fit)
    shaders = strip_shaders(project, sources) if fast else pack_shaders(project, sources, kept_names(project, sources))
    warnings = (
        *sources.warnings,
        *(w for model in models.values() for w in model.warnings),
        *idle_entries(project, models),
        *idle_choices(project, fit),
    )
    mentioned = frozenset(file for model in models.values() for file in model.mentioned)
    sources = replace(shaders.sources, warnings=warnings, read_by_models=mentioned)
    return smallest_valid(lambda form: with_models(project, sources, shaders, models, form, fast=fast), sources)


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


def with_models(
    project: Project, sources: Sources, shaders: Shaders, models: Mapping[str, LoadedModel], form: Form, *, fast: bool
) -> Prepared:
    """Models share one stream, so if the code that loads one turns out to be unused, the stream is made again."""
    files = Files(project.root)
    while True:
        stock = stock_models(sources, models, fast=fast)
        values: dict[Slot, str | int] = {slot: stock.index(slot) for slot in sources.slots} | shaders.texts
        assets = {slot.request.file: describe(slot, files, stock.shares.get(slot.request.file, 0)) for slot in values}
        prepared = simplified(project, stock.sources, shaders, values, tuple(assets.values()), form, fast=fast)
        in_use = files_in_use(prepared.program)
        if in_use.issuperset(models):
            program = prepared.program if fast else with_indices_inlined(prepared.program, stock)
            return replace(prepared, program=program, models=models)
        models = {file: model for file, model in models.items() if file in in_use}


def simplified(
    project: Project,
    sources: Sources,
    shaders: Shaders,
    values: Mapping[Slot, str | int],
    assets: tuple[Asset, ...],
    form: Form,
    *,
    fast: bool,
    has_folder: bool = False,
) -> Prepared:
    """Which files ship depends on the code that survives, and what may be removed depends on the words in them."""
    has_folder = has_folder or project.config.items("include") != ()
    linked = link(sources, values, Terms(has_folder, project.config.asserts, form.hoists, not form.renames))
    surroundings = surroundings_of(project, sources, fast=fast)
    if linked.keeps_lines or not form.renames:
        surroundings = replace(surroundings, keeps_everything=True, keeps_attributes=True, keeps_locals=True)

    def smaller(data: Data | None) -> Program:
        if linked.keeps_lines or not form.simplifies:
            return linked.program
        return simplify(linked.program, with_data(surroundings, data), fast=fast)

    program, words = smaller(None), frozenset[str]()
    while data := choose_data(project, sources, program, on_disk=linked.on_disk):
        if not has_folder:
            return simplified(project, sources, shaders, values, assets, form, fast=fast, has_folder=True)
        missed = data.words() & (attribute_names(linked.program) - attribute_names(program))
        if missed <= words:
            break
        program, words = smaller(data), words | missed
    if data and shaders.inline:
        data = replace(data, files=shaders.inline.in_files(data.files))
    plan = Plan(project, sources, replace(linked, notes=linked.notes + shaders.notes), data, vocabulary(*program.trees))
    suits_mix = project.packer == "auto" and not fast and len(walk(*program.trees)) in NODES_FOR_MIX
    for_mix = project.packer == "mix" or suits_mix
    return Prepared(plan, assets, program, with_data(surroundings, data), for_mix)


@deep_recursion()
def printed(prepared: Prepared, choices: Choices, *, by_line: bool = False) -> Printed:
    """It raises unless the result agrees with the source."""
    draft, linked = Draft(prepared.program, prepared.surroundings), prepared.plan.linked
    notes = (*linked.notes, *naming_notes(draft.safety, prepared.plan.sources))
    program = draft.finish(choices, for_mix=prepared.for_mix)
    codes = [minify(tree, program.origin, by_line=by_line, keeps_lines=linked.keeps_lines) for tree in program.trees]
    validate(prepared.source, program)
    validate_texts(prepared.source, [code.text for code in codes])
    return Printed(codes[0], dict(zip(program.unhoisted, codes[1:], strict=True)), notes)


@deep_recursion()
def assembled(
    prepared: Prepared, choices: Choices, *, fast: bool = False, by_line: bool = False
) -> tuple[Assembly, tuple[Problem, ...]]:
    """The code as it will be packed, and the notes on it. `by_line` gives it finer origins."""
    try:
        code = prepared.untuned if choices == Choices() and not by_line else printed(prepared, choices, by_line=by_line)
    except Exception as error:
        code = printed(prepared, Choices(), by_line=by_line)
        advice = so(f"{prepared.plan.project.tuning_file} is passed over")
        code = replace(code, notes=(replace(bailout(error, prepared.plan.sources), advice=advice), *code.notes))
    return assemble(prepared.plan, code.hoisted, code.unhoisted, fast=fast), code.notes


def finish(prepared: Prepared, tuning: Tuning, *, fast: bool = False, by_line: bool = False) -> Build:
    plan, project, sources = prepared.plan, prepared.plan.project, prepared.plan.sources
    assembly, notes = assembled(prepared, tuning.choices, fast=fast, by_line=by_line)
    packed = pack(assembly.code.text, project.packer, allowance=project.config.startup, model=tuning.model, fast=fast)
    archive = write_zip(packed, assembly.bundle)

    data = plan.data or Data()
    parts = costs(sources.modules.values(), prepared.assets, data.files, assembly, packed, len(archive))
    warnings = tuple(dict.fromkeys([*prepared.bailouts, *sources.warnings, *data.warnings]))
    built = Build(archive, packed.packer, packed.startup, plan.data, parts, warnings, notes, assembly.code, packed.bits)
    return replace(built, requires=tuple(dict.fromkeys(each.distribution for each in plan.requirements)))


def kept_names(project: Project, sources: Sources) -> frozenset[str]:
    keep = {name.rpartition(".")[2] for name in project.config.items("keep") or ()}
    return frozenset(keep.union(*(module.kept_names() for module in sources.modules.values())))


def surroundings_of(project: Project, sources: Sources, *, fast: bool) -> Surroundings:
    stock = [module.file for name, module in sources.modules.items() if name == RUNTIME]
    return Surroundings(
        keep=kept_names(project, sources),
        keeps_attributes=project.safe,
        keeps_everything=sources.by_path,
        assets=frozenset(stock + [slot.request.file for slot in sources.slots]),
        library_words=(lambda paths: None) if fast else LibraryNames(),
    )


def with_data(surroundings: Surroundings, data: Data | None) -> Surroundings:
    return replace(surroundings, data_words=data.words()) if data else surroundings
