"""Gather the licences of all that a standalone archive carries."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution
from pathlib import Path

from py13k_builder.tools.release.libraries import installed
from py13k_builder.tools.release.texts import render

LICENCE_FILE = re.compile(r"(?i)(.*[._-])?(licen[cs]es?|copying|copyright|notice|lgpl)([._-].*)?(?<!\.py)(?<!\.pyc)")
NATIVE_LIBRARY = re.compile(r"(?i).*\.(dll|dylib|so(\.\d+)+)|lib.*(?<!gnu)(?<!darwin)\.so")
RUNNERS_OWN = "pyinstaller", "py13k"


def licences(distributions: Iterable[str], bundled: Sequence[Sequence[str]]) -> dict[str, bytes]:
    """By path in the archive's folder of them. `bundled` is PyInstaller's list of each file's place and source."""
    found = {f"Python/{file.name}": file.read_bytes() for file in pythons_licences()}
    libraries = [*map(distribution, distributions), *filter(None, map(installed, RUNNERS_OWN))]
    owners = {}
    for library in libraries:
        for file in library.files or ():
            owners[os.path.realpath(path := Path(str(file.locate())))] = library.name
            in_metadata = file.parts[0].endswith(".dist-info")
            is_licence = LICENCE_FILE.fullmatch(file.name) or (in_metadata and "licenses" in file.parts)
            if is_licence and path.is_file() and (in_metadata or library.name.lower() not in RUNNERS_OWN):
                inner = [part for part in file.parts[1:] if part not in ("licenses", "..")] or [file.name]
                found["/".join([library.name, *inner])] = path.read_bytes()
    native: dict[str, list[str]] = {}
    for place, source, kind in bundled:
        if kind != "SYMLINK" and NATIVE_LIBRARY.fullmatch(name := os.path.basename(place)):
            owner = owners.get(os.path.realpath(source))
            if not owner and (package := systems_licences(source)):
                owner, files = package
                found |= {f"{owner}/{file.name}": file.read_bytes() for file in files}
            native.setdefault(owner or "Python", []).append(name)
    index = render(
        "licences.txt",
        python=sys.version.split()[0],
        libraries=[(each.name, each.version, terms(each), home_page(each)) for each in libraries],
        native={owner: sorted(set(names), key=str.lower) for owner, names in sorted(native.items())},
    )
    return found | {"README.txt": index}


def pythons_licences() -> Iterator[Path]:
    for folder in Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix):
        yield from (file for file in sorted(folder.glob("LICENSE*")) if file.is_file())


def systems_licences(source: str) -> tuple[str, list[Path]] | None:
    """The name and the licences of the conda, Debian or RPM package that a file is from."""
    real = os.path.realpath(source)
    if real.startswith(os.path.realpath(sys.base_prefix)) and (package := condas_licences(real)):
        return package
    for path in real, real.removeprefix("/usr"):  # dpkg may know it by where it was before /usr was merged
        if name := answer("dpkg-query", "--search", path).partition(":")[0]:
            return name, [file for file in [Path("/usr/share/doc", name, "copyright")] if file.is_file()]
    if name := answer("rpm", "--query", "--queryformat", "%{NAME}", "--file", real):
        return name, [file for file in sorted(Path("/usr/share/licenses", name).glob("*")) if file.is_file()]
    return None


def condas_licences(file: str) -> tuple[str, list[Path]] | None:
    inner = Path(os.path.relpath(file, os.path.realpath(sys.base_prefix))).as_posix()
    for record in map(json.loads, map(Path.read_bytes, sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")))):
        if inner in record.get("files", ()):
            folder = Path(record.get("extracted_package_dir") or sys.base_prefix, "info", "licenses")
            return record["name"], [each for each in sorted(folder.rglob("*")) if each.is_file()]
    return None


def answer(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return "" if result.returncode else result.stdout


def terms(library: Distribution) -> str:
    fields = library.metadata.json
    classifiers = [each.rpartition(":: ")[2] for each in fields.get("classifier", ()) if each.startswith("License")]
    return str(fields.get("license_expression") or ", ".join(classifiers) or fields.get("license", "")).split("\n")[0]


def home_page(library: Distribution) -> str:
    """Where its source is, if it says so."""
    fields = library.metadata.json
    links = [each.partition(",") for each in fields.get("project_url", ())]
    links.sort(key=lambda link: not re.search("(?i)source|repo", link[0]))
    return links[0][2].strip() if links else str(fields.get("home_page", ""))
