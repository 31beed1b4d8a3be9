"""Find a module's file as Python would, without importing anything."""

import importlib.util
import os
import sys
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path

import py13k_compressor

KIT, CODECS, BUILDER = "py13k", "py13k_compressor", "py13k_builder"
# The packages that can ship. The kit is only looked for, since importing it would import the layers above this one.
SHIPPING = {
    KIT: Path(str(getattr(importlib.util.find_spec(KIT), "origin", ""))).parent,
    CODECS: Path(py13k_compressor.__file__).parent,
}
# Python has loaded these before it looks at the project, so a file of the same name is never imported.
PRELOADED = {"abc", "builtins", "codecs", "encodings", "io", "marshal", "os", "site", "stat", "sys", "time", "__main__"}


@dataclass(frozen=True)
class Place:
    """A module has a file, a package has a folder too, and a package with no code of its own has only the folder."""

    file: Path | None
    folder: Path | None
    is_kit: bool = False


class Finder:
    def __init__(self, search: tuple[Path, ...]) -> None:
        self.search = search
        self.find = cache(self.look_up)

    def look_up(self, name: str) -> Place | None:
        """None if the module is not the project's or the kit's."""
        if name in SHIPPING:
            return Place(None, SHIPPING[name], is_kit=True)
        package, _, last = name.rpartition(".")
        if not package:
            return None if name in PRELOADED else self.find_top(name)
        parent = self.find(package)
        if not parent or not parent.folder or not (place := look_in(parent.folder, last)):
            return None
        return Place(place.file, place.folder, parent.is_kit)

    def names(self, files: list[Path]) -> list[str]:
        """The names that these files could be imported by."""
        paths = [file.relative_to(folder) for folder in self.search for file in files if file.is_relative_to(folder)]
        names = (".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths)
        return [name for name in dict.fromkeys(names) if name.rpartition(".")[2] not in ("__init__", "__main__")]

    def is_contested(self, name: str, added: tuple[Path, ...]) -> bool:
        """Whether it would depend on the order of `sys.path` if a module comes from one of the `added` folders."""
        having = [folder for folder in self.search if (place := look_in(folder, name)) and place.file]
        rivals = len(having) + (name in sys.stdlib_module_names and self.search[0] not in having)
        return rivals > 1 and any(folder in added for folder in having)

    def find_top(self, name: str) -> Place | None:
        is_standard = name in sys.stdlib_module_names
        places = [place for folder in self.search[: 1 if is_standard else None] if (place := look_in(folder, name))]
        for place in places:
            if place.file:
                return place
        # A folder of sounds called `random` or `pygame` does not hide the library.
        if is_standard or (places and is_installed(name)):
            return None
        return next((place for place in places if place.folder and any(place.folder.rglob("*.py"))), None)


def part_name(path: Path) -> str:
    """What a build calls a file of py13k's own, as in `py13k/gpu.py` and `compressor/mesh/decode.py`."""
    name, folder = next((name, folder) for name, folder in SHIPPING.items() if path.is_relative_to(folder))
    return (name.removeprefix(f"{KIT}_") / path.relative_to(folder)).as_posix()


def library_spec(name: str) -> ModuleSpec | None:
    """Finding a top-level module does not import it."""
    return importlib.util.find_spec(name) if name.isidentifier() else None


def is_available(library: str) -> bool:
    """Whether Python has it, or could find it here."""
    return library in (*sys.stdlib_module_names, "__main__") or bool(library_spec(library))


def is_installed(name: str) -> bool:
    spec = library_spec(name)
    return bool(spec and spec.origin and "-packages" in spec.origin)


def look_in(folder: Path, name: str) -> Place | None:
    names = os.listdir(folder)  # Python minds letter case even where the file system does not
    package = folder / name if name in names and (folder / name).is_dir() else None
    if package and (package / "__init__.py").is_file():
        return Place(package / "__init__.py", package)
    if f"{name}.py" in names and (folder / f"{name}.py").is_file():
        return Place(folder / f"{name}.py", None)
    return Place(None, package) if package else None
