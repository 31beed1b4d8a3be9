"""Materials, from .mtl files."""

from dataclasses import dataclass, replace

import numpy as np

from py13k_compressor.mesh.mesh import Colour
from py13k_compressor.mesh.read.colours import GREY, UnreadColour, to_bytes
from py13k_compressor.mesh.read.external_files import read_mentioned
from py13k_compressor.mesh.read.statements import NUMBER, Statement, statements
from py13k_compressor.mesh.read.texture import UNDECODABLE, Bitmap, Wrap, decode_image
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader, caseless

VECTOR_OPTIONS = ("-o", "-s", "-t")  # each takes one to three numbers
OTHER_OPTIONS = {"-mm": 2} | dict.fromkeys(
    ("-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-colorspace", "-imfchan", "-texres", "-type"), 1
)


@dataclass(frozen=True)
class Mapping:
    """What a `map_Kd` line says. `library` is the file that says it."""

    library: str
    image: str
    scale: tuple[float, ...]
    offset: tuple[float, ...]
    wrap: Wrap


@dataclass(frozen=True)
class Material:
    kd: Statement | None = None
    map_kd: Statement | None = None
    map_d: Statement | None = None


class Materials:
    """The materials in the libraries that a model names."""

    def __init__(self, read: Reader) -> None:
        self.read = read
        self.by_name: dict[str, Material] = {}
        self.spellings: dict[str, str] = {}
        self.libraries: set[str] = set()
        self.warnings: list[Problem] = []
        self.library_missing = False

    def load(self, mtllib: Statement) -> None:
        """`mtllib a b.mtl` is either one file with a space in its name, or two files, of which the first wins."""
        if mtllib.name in self.libraries:
            return
        self.libraries.add(mtllib.name)
        names = reversed(dict.fromkeys(mtllib.words))
        if self.load_file(mtllib, mtllib.name) or all([self.load_file(mtllib, name) for name in names]):  # noqa: C419
            return
        self.library_missing = True
        cause = f"cannot read {mtllib.name}, so its materials are grey"
        self.warnings.append(mtllib.problem(cause, "Put the .mtl file beside the model."))

    def load_file(self, mtllib: Statement, name: str) -> bool:
        try:
            file, data = self.read_named(mtllib, name)
        except OSError:
            return False
        self.parse(data, file)
        return True

    def read_named(self, statement: Statement, name: str) -> tuple[str, bytes]:
        try:
            return read_mentioned(statement.file, statement.as_written(name), self.read)
        except OSError:
            return read_mentioned(statement.file, name, self.read)

    def parse(self, data: bytes, file: str) -> None:
        name, material = "", Material()
        for statement in statements(data, file):
            if statement.keyword == "newmtl":
                name, material = statement.name, Material()
                self.spellings.setdefault(caseless(name), name)
            elif statement.keyword == "kd":
                material = replace(material, kd=statement)
            elif statement.keyword == "map_kd" and statement.name not in ("", "."):  # Blender's "no image"
                material = replace(material, map_kd=statement)
            elif statement.keyword == "map_d":
                material = replace(material, map_d=statement)
            self.by_name[name] = material

    def find(self, usemtl: Statement) -> Material:
        name = usemtl.name if usemtl.name in self.by_name else self.spellings.get(caseless(usemtl.name), usemtl.name)
        if name not in self.by_name:
            self.by_name[name] = Material()
            if not self.library_missing and name.lower() not in ("", "(null)"):  # Blender's "no material"
                cause = f"no .mtl file defines `{name}`, so it is grey"
                self.warnings.append(usemtl.problem(cause, "Export the model again, with its materials."))
        return self.by_name[name]

    def colour(self, material: Material) -> Colour:
        """Read only when it is used, since a shared library may hold materials that this model can do without."""
        if not (kd := material.kd):
            return GREY
        if kd.name.lower().startswith(("xyz", "spectral")):
            self.refuse(kd, "only RGB colours are read", "Give `Kd` three numbers.")
            return GREY
        channels = [kd.channel(word) for word in kd.words]
        if len(channels) not in (1, 3, 4):
            raise kd.error("a colour needs three numbers, or one for a grey")
        if not np.isfinite(rgb := np.array((channels * 3)[:3])).all():
            self.warnings.append(kd.problem("this is no colour, so it counts as grey", "Give `Kd` three numbers."))
            return GREY
        red, green, blue = to_bytes(rgb).tolist()
        return red, green, blue

    def bitmap(self, map_kd: Statement) -> Bitmap | None:
        mapping, advice = read_mapping(map_kd), "Put the image beside the .mtl file, as PNG or JPEG."
        try:
            image = decode_image(self.read_named(map_kd, mapping.image)[1])
        except OSError as error:
            cause = f"cannot read {mapping.image} ({error.strerror}), so this material has its plain `Kd` colour"
            self.warnings.append(map_kd.problem(cause, advice))
            return None
        if image is None:
            self.refuse(map_kd, f"cannot read {mapping.image}: {UNDECODABLE}", advice)
        return image

    def refuse(self, statement: Statement, cause: str, advice: str) -> None:
        self.warnings.append(UnreadColour(**vars(statement.problem(cause, advice))))


def read_mapping(map_kd: Statement) -> Mapping:
    """`map_Kd -s 2 2 -clamp on my atlas.png`: options come first, and the rest is the image's name."""
    words, options = list(map_kd.words), {}
    while words and ((option := words[0].lower()) in VECTOR_OPTIONS or option in OTHER_OPTIONS):
        count = OTHER_OPTIONS.get(option, 0)
        while option in VECTOR_OPTIONS and count < min(3, len(words) - 1) and NUMBER.fullmatch(words[count + 1]):
            count += 1
        options[option], words = words[1 : count + 1], words[count + 1 :]

    def pair(option: str, default: float) -> tuple[float, ...]:
        return (*map(map_kd.number, options.get(option, ())), default, default)[:2]

    wrap = Wrap.CLAMP if "".join(options.get("-clamp", ())).lower() == "on" else Wrap.REPEAT
    return Mapping(map_kd.file, " ".join(words), pair("-s", 1), pair("-o", 0), wrap)
