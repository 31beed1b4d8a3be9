"""Find the script that starts a game, in a project that names none and has no main.py.

It goes by eye, and parses no file: one that Python cannot read is reported by the build, with its line.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from py13k_builder.project.settings import CONFIG_FILE
from py13k_builder.project.tool_folders import is_tools_folder

DEEPEST, MOST_FOLDERS, MOST_FILES = 4, 2000, 1000
CODE_FOLDERS = ("code", "source", "src")
IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|[^#\n]*)", re.MULTILINE)
OPENS_A_WINDOW = re.compile(r"\b(set_mode|open_window|Window)\(")
IS_SURELY_RUN = re.compile(r"^(if\b.*__main__|while )", re.MULTILINE)
MAY_BE_RUN = re.compile(r"^([\w.]+\(|try:)", re.MULTILINE)
FOR_DEVELOPERS = re.compile(r"(?i)editor|(?<![a-z])(build|dist|docs|make|setup|tests?|tools?)(?![a-z])")


def game_scripts(root: Path) -> list[Path]:
    """Those that run something and lead to a window, shallowest first, and relative to the project."""
    texts = dict(islice(python_texts(root), MOST_FILES))
    imports = {file: set(imported_by(file, texts)) - {file} for file in texts}
    imported = {each for file in texts if not FOR_DEVELOPERS.search(str(file)) for each in imports[file]}
    windowed = {file for file, text in texts.items() if OPENS_A_WINDOW.search(text)}
    while more := {file for file in texts.keys() - windowed if imports[file] & windowed}:
        windowed |= more
    scripts = (
        file
        for file in windowed
        if IS_SURELY_RUN.search(texts[file]) or (file not in imported and MAY_BE_RUN.search(texts[file]))
    )
    games = (file for file in scripts if file.name != "__init__.py" and not FOR_DEVELOPERS.search(str(file)))
    return sorted(games, key=lambda file: (len(file.parts), file.stem not in ("main", "__main__"), file.parts))


def obvious_script(scripts: list[Path]) -> Path | None:
    """A script in some other folder may be a project of its own, and the folder above it no project at all."""
    on_top = [file for file in scripts if len(file.parts) == 1]
    likely = on_top or [file for file in scripts if file.parts[0] in CODE_FOLDERS or file.stem == "__main__"]
    rivals = [file for file in scripts if file.stem in ("main", "__main__")] if not on_top else []
    return only[0] if len(only := rivals or likely) == 1 and only[0] in likely else None


def entry_for(script: Path, root: Path) -> str:
    """`src/game/__main__.py` => `game`, which is how a package is started."""
    words = script.parent.parts[script.parts[0] == "src" and len(script.parts) > 2 :]
    is_package = (root / script.parent / "__init__.py").is_file() and all(map(str.isidentifier, words))
    return ".".join(words) if script.stem == "__main__" and words and is_package else script.as_posix()


def python_texts(root: Path) -> Iterator[tuple[Path, str]]:
    """Outer folders first, and none that has settings of its own."""
    folders = [root]
    for folder in islice(folders, MOST_FOLDERS):
        with suppress(OSError):
            for path in sorted(each for each in folder.iterdir() if not each.name.startswith(".")):
                if path.is_dir():
                    is_apart = path.is_symlink() or is_tools_folder(path) or os.path.exists(path / CONFIG_FILE)
                    if not is_apart and len(path.relative_to(root).parts) <= DEEPEST:
                        folders.append(path)
                elif path.suffix in (".py", ".pyw") and path.is_file():
                    yield path.relative_to(root), path.read_text("utf-8-sig", "replace")


def imported_by(file: Path, texts: dict[Path, str]) -> Iterator[Path]:
    for dots, source, listed in IMPORT.findall(texts[file]):
        folders = list(file.parents)[len(dots) - 1 : len(dots)] if dots else [*file.parents, Path("src")]
        for name in re.findall(r"(?:^|[,(])\s*([\w.*]+)", listed):
            words = [word for word in f"{source}.{name}".split(".") if word]
            for folder in folders:
                stems = [folder.joinpath(*words[:length]) for length in range(1, len(words) + 1)]
                forms = (form for stem in stems for form in (stem / "__init__.py", Path(f"{stem}.py")))
                if found := [form for form in forms if form in texts]:
                    yield from found
                    break
