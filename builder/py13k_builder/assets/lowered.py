"""The data files that the settings or `--fit` make lose something, as a game that runs from source is to read them."""

from py13k_builder.assets.data_kind import DataKind
from py13k_builder.assets.registry import KINDS
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import read_fit
from py13k_builder.project.listing import project_files
from py13k_builder.project.project import Project
from py13k_builder.project.stages import keeping
from py13k_builder.scan.slots import Request
from py13k_compressor.problems import Origin

DATA_KINDS = [kind for kind in KINDS.values() if isinstance(kind, DataKind)]
LOADERS = [loader for kind in DATA_KINDS for loader in kind.loaders]


@keeping()
def lowered_files(project: Project) -> dict[str, bytes]:
    config, fit, files = project.config, read_fit(project.root), Files(project.root)
    paths = [*fit, *(rule.pattern for rules in config.tables.values() for rule in rules)]
    folders = {part for path in paths for part in path.split("/")}
    names = [each.name for each in project_files(project, folders) if not each.leaves_project] if paths else []
    return {
        name: kind.load(Request(name, Origin(name), ""), files, config, fit).value.content
        for kind in DATA_KINDS
        for name in names
        if kind.is_lowered(name, config, fit)
    }
