"""Say how to start a game that is a package, when it has been named as a folder of scripts."""

import keyword

from py13k_builder.project.project import Project

FULL_NAME_ADVICE = "Import by the full name, or give the entry as a module, such as `game` for game/__main__.py."


def package_advice(project: Project) -> str:
    """`game/ui/menu.py` => `--entry game.ui.menu`, from the folder that holds `game`."""
    entry = project.entry
    top = entry.file.parent
    while top != top.parent and (top.parent / "__init__.py").is_file():
        top = top.parent
    words = [word for word in entry.file.relative_to(top.parent).with_suffix("").parts if word != "__init__"]
    module = ".".join(words)
    if module == entry.module or not all(word.isidentifier() and not keyword.iskeyword(word) for word in words):
        return FULL_NAME_ADVICE
    name = f"{module}:{entry.function}" if entry.function else module.removesuffix(".__main__")
    if top.parent in (project.root, project.root / "src"):
        return f"Start it as a module, with --entry {name}."
    return f"Build {'the folder above it' if top == project.root else top.parent}, with --entry {name}."
