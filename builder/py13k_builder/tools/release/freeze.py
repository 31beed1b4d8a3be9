"""PyInstaller's side of `--standalone`. A spec file calls `freeze`, in a process of its own."""

import json
import os
import pkgutil
import re
import shutil
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.depend.bindepend import resolve_library_path
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

from py13k_builder.ingame.runner.start import GAME_FOLDER, ICON
from py13k_builder.tools.release.names import CONTENTS

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its place in the bundle, its source, and its kind."""

PROGRAM = "program"
# The standard library is there for any zip that is dropped on the program. These come only if the game imports them.
ON_REQUEST = re.compile(
    r"_?(curses(_panel)?|dbm|gdbm|readline|sqlite3|tkinter|crypt|nis|ossaudiodev)|antigravity|distutils"
    r"|doctest|ensurepip|idlelib|lib2to3|msilib|pydoc(_data)?|test|this|turtle(demo)?|unittest|venv|_test.*|_?xx.*"
)
# Others import these if they can, and do without. readline's licence would bind the whole program.
DISPENSABLE = ("readline", "pydoc_data", "_gdbm")
DEVELOPERS_PARTS = {"__main__", "__pyinstaller", "_pyinstaller", "conftest", "docs", "examples", "test", "tests"}
TOOLS = ("numpy.distutils", "numpy.f2py", "numpy.testing", "OpenGL.Tk")
# PyInstaller's hooks know the data files of these. Any other library is taken whole.
HOOKED = ("numpy", "pygame", "PIL", "OpenGL", "scipy", "cv2")
NOT_DATA = ["**/*.pyi", "**/*.pxd", "**/*.pyx", "**/*.[ch]", *(f"**/{part}/**" for part in DEVELOPERS_PARTS)]
# The player's graphics driver loads these too, and fails if it finds an older one than its own system's.
SYSTEMS_OWN = re.compile(r"lib(stdc\+\+|gcc_s|X\w+|X11-xcb|xcb[\w-]*|GL\w*|EGL|OpenGL|drm|gbm|wayland[\w-]*)\.so.*")
XINPUT = "libXi.so.6"  # where a system lacks it, SDL 2.28 crashes at `pygame.mouse.set_pos`
# These take longer than all else before the game's first line, and the runner does without what they patch.
SLOW_HOOKS = ("pyi_rth_inspect", "pyi_rth_multiprocessing")


def freeze(folder: str) -> None:
    """`folder` has the job, the runner's source, and the game. All that was bundled is then listed there."""
    work = Path(folder)
    job = json.loads((work / "job.json").read_bytes())
    tops = {name.partition(".")[0] for name in job["imported"]}
    standard = [name for name in sorted(sys.stdlib_module_names) if name in tops or not ON_REQUEST.fullmatch(name)]
    whole = [name for name in job["packages"] if name not in HOOKED and is_package(name)]
    datas = [each for name in whole for each in collect_data_files(name, excludes=NOT_DATA)]
    datas += [each for name in job["distributions"] for each in copy_metadata(name)]
    analysis = Analysis(
        [str(work / "source" / "py13k_runner.py")],
        hiddenimports=[*job["imported"], *(each for top in (*standard, *job["packages"]) for each in modules_in(top))],
        excludes=[*job["unwanted"], *(name for name in DISPENSABLE if name not in tops)],
        binaries=[each for name in whole for each in collect_dynamic_libs(name)],
        datas=datas,
    )
    binaries = [each for each in analysis.binaries if not SYSTEMS_OWN.fullmatch(each[0])]
    if sys.platform == "linux" and (xinput := resolve_library_path(XINPUT)):
        binaries.append((XINPUT, xinput, "BINARY"))
    datas = [each for each in analysis.datas if not re.search(r"\.dist-info[\\/](?!METADATA|entry_points)", each[0])]
    (work / "bundled.json").write_text(json.dumps(binaries + datas))

    copies = Copies(work / "copies", job["private"])
    game = [(f"{GAME_FOLDER}/{file.name}", str(file), "DATA") for file in sorted((work / GAME_FOLDER).iterdir())]
    icon = str(work / GAME_FOLDER / ICON)
    modules = PYZ([copies.fit_to_ship(each) for each in analysis.pure])
    modules.dependencies = [copies.fit_to_ship(each) for each in modules.dependencies]
    program = EXE(
        modules,
        [each for each in analysis.scripts if each[0] not in SLOW_HOOKS],
        exclude_binaries=True,
        name=job["program"],
        console=False,
        icon=None if sys.platform == "linux" else icon,
        contents_directory=CONTENTS,
        argv_emulation=True,  # which is how macOS hands over a file that is dropped on it
    )
    collected = COLLECT(program, [*map(copies.fit_to_ship, binaries + datas), *game], name=PROGRAM)
    if sys.platform == "darwin":
        drops = {"CFBundleTypeExtensions": ["zip", "pyz"], "CFBundleTypeRole": "Viewer", "LSHandlerRank": "None"}
        BUNDLE(
            collected,
            name=f"{job['name']}.app",
            icon=icon,
            bundle_identifier="py13k." + re.sub(r"[^A-Za-z0-9]", "-", job["name"]),
            info_plist={"CFBundleDocumentTypes": [drops]},
        )


def is_package(name: str) -> bool:
    return bool(getattr(find_spec(name), "submodule_search_locations", None))


def modules_in(name: str, folders: list[str] | None = None) -> Iterator[str]:
    """A module and all within it that a game could use, without importing any."""
    if folders is None:
        if not (spec := find_spec(name)):
            return
        folders = list(spec.submodule_search_locations or ())
    yield name
    for each in pkgutil.iter_modules(folders):
        if each.name not in DEVELOPERS_PARTS and (inner := f"{name}.{each.name}") not in TOOLS:
            yield from modules_in(inner, [os.path.join(folder, each.name) for folder in folders if each.ispkg])


class Copies:
    """A Python that was built in a home folder has that path in it, and often its debugging symbols too."""

    def __init__(self, folder: Path, private: list[str]) -> None:
        self.folder, self.count = folder, 0
        # The same length keeps every offset in a binary right. A linker may share a path's end with another text.
        home = str(Path.home())
        hidden = re.sub(rb"[^/\\:]", b"x", os.fsencode(home))
        self.private = {os.fsencode(path): hidden + os.fsencode(path.removeprefix(home)) for path in private}
        self.libraries = (*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("platlib"))

    def fit_to_ship(self, entry: Entry) -> Entry:
        place, source, kind = entry
        if kind == "SYMLINK" or not source or not os.path.isfile(source):
            return entry
        original = data = Path(source).read_bytes()
        self.count += 1
        copy = self.folder / str(self.count) / os.path.basename(source)
        copy.parent.mkdir(parents=True)
        # A wheel's libraries have been patched after linking, and `strip` can break those.
        is_pythons = source.startswith(sys.base_prefix) and not source.startswith(self.libraries)
        if sys.platform == "linux" and is_pythons and b".debug_info" in data and shutil.which("strip"):
            stripping = subprocess.run(["strip", "--strip-debug", "-o", copy, source], capture_output=True)
            data = data if stripping.returncode else copy.read_bytes()
        for path, stand_in in self.private.items():
            data = data.replace(path, stand_in)
        if data == original:
            return entry
        copy.write_bytes(data)
        shutil.copymode(source, copy)
        return place, str(copy), kind
