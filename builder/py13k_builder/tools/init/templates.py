"""Start a project from one of the games that come with py13k."""

import os
import re
import tomllib
from pathlib import Path

from py13k_builder.project.finder import KIT, SHIPPING
from py13k_builder.project.identity import id_line, new_id, random_letters
from py13k_builder.project.settings import CONFIG_FILE, CONFIG_FORMAT, NOT_IN_NAMES, NOT_IN_TOML, as_toml
from py13k_builder.tools.init.new_files import write_new_files
from py13k_builder.tools.init.workflow import WORKFLOW_FILE, Source, workflow
from py13k_compressor.text import composed

# The folder of installed packages, or in an editable install the checkout.
HOME, IN_WHEEL = SHIPPING[KIT].resolve().parent, "py13k_templates"
# Aether's own pyproject.toml is py13k's too.
AETHER_SETTINGS = f"""[tool.py13k]
format = {CONFIG_FORMAT}
name = "aether"
entry = "game"
budget = "13k"
startup = 3  # as it was tuned
"""


def templates() -> dict[str, dict[str, Path]]:
    """Each one's files and folders, by name. The list of what the wheel takes, in pyproject.toml, is the only one."""
    if (HOME / IN_WHEEL).is_dir():
        places = {path.relative_to(HOME).as_posix(): path for path in (HOME / IN_WHEEL).glob("*/*")}
    else:
        wheel = tomllib.loads((HOME / CONFIG_FILE).read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
        places = {target: HOME / source for source, target in wheel["force-include"].items()}
    found: dict[str, dict[str, Path]] = {}
    for target, path in sorted(places.items()):
        _, template, name = target.split("/")
        found.setdefault(template, {})[name] = path
    return found


def start_project(folder: Path, template_name: str, source: Source | None = None) -> None:
    """Writes nothing if any file is in the way. `source` is where the workflow is to fetch py13k from."""
    files = template_files(template_name)
    settings = files.pop(CONFIG_FILE, b"").decode() or AETHER_SETTINGS
    name = NOT_IN_NAMES.sub("-", composed(Path(os.path.abspath(folder)).name)).strip() or template_name
    quoted = as_toml(NOT_IN_TOML.sub("-", name))
    settings = settings.replace(f'name = "{template_name}"', f"name = {quoted}\n{id_line(new_id(random_letters()))}")
    # The settings go first, since every template has them: two that race cannot mix their files.
    write_new_files(folder, {CONFIG_FILE: settings.encode(), **files, WORKFLOW_FILE: workflow(source)})


def template_files(template_name: str) -> dict[str, bytes]:
    files = {}
    for top in templates()[template_name].values():
        for path in top, *sorted(top.rglob("*")):
            name = path.relative_to(top.parent).as_posix()
            if path.is_file() and not re.search(r"(^|/)(\.|__pycache__/)", name):
                files[name] = path.read_bytes()
    return files
