"""Start a project from one of the games that come with py13k."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from builder.ci.workflow import WORKFLOW_FILE, Source, workflow
from builder.identity import id_line, new_id, random_letters
from builder.new_files import write_new_files
from compressor.problems import InputError, Origin
from compressor.text import composed
from py13k.unshipped.config import CONFIG_FILE, CONFIG_FORMAT, NOT_IN_NAMES, NOT_IN_TOML
from py13k.unshipped.isolation import TOOLCHAIN

WHEEL_DATA = TOOLCHAIN / "py13k_templates"
AETHER_SETTINGS = f"""[tool.py13k]
format = {CONFIG_FORMAT}
name = "aether"
entry = "game"
budget = "13k"
startup = 1.9
"""


@dataclass(frozen=True)
class Template:
    """`home` is its folder in the checkout. `settings` is for one whose pyproject.toml there is not its alone."""

    home: str
    contents: tuple[str, ...]
    settings: str = ""


TEMPLATES = {
    "starter": Template("examples/starter", (CONFIG_FILE, "main.py", "rules.py", "view.py", "models", "shaders")),
    "aether": Template(".", ("game", "shaders"), AETHER_SETTINGS),
    "broadside": Template("examples/broadside", (CONFIG_FILE, "game", "models", "shaders")),
    "reef": Template("examples/reef", (CONFIG_FILE, "game", "models", "shaders")),
}


def start_project(folder: Path, template_name: str, source: Source | None = None) -> None:
    """Writes nothing if any file is in the way. `source` is where the workflow is to fetch py13k from."""
    files = template_files(template_name)
    settings = TEMPLATES[template_name].settings or files.pop(CONFIG_FILE).decode()
    name = NOT_IN_NAMES.sub("-", composed(Path(os.path.abspath(folder)).name)).strip() or template_name
    quoted = json.dumps(NOT_IN_TOML.sub("-", name), ensure_ascii=False)
    settings = settings.replace(f'name = "{template_name}"', f"name = {quoted}\n{id_line(new_id(random_letters()))}")
    # The settings go first, since every template has them: two that race cannot mix their files.
    write_new_files(folder, {CONFIG_FILE: settings.encode(), **files, WORKFLOW_FILE: workflow(source)})


def template_files(template_name: str) -> dict[str, bytes]:
    template = TEMPLATES[template_name]
    # In an editable install, the toolchain and the games are all in the checkout.
    home = WHEEL_DATA / template_name if WHEEL_DATA.is_dir() else TOOLCHAIN / template.home
    files = {}
    for top in (home / name for name in template.contents):
        if not top.exists():
            raise InputError(Origin(str(top)), "this part of the template is missing", "Install py13k again.")
        for path in top, *sorted(top.rglob("*")):
            name = path.relative_to(home).as_posix()
            if path.is_file() and not re.search(r"/(\.|__pycache__/)", name):
                files[name] = path.read_bytes()
    return files
