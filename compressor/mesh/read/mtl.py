"""Material colours from .mtl files."""

import posixpath

from compressor.mesh.model import Colour
from compressor.mesh.read.statements import Statement, statements, to_colour
from compressor.problems import Problem
from compressor.text import Reader, beside

DEFAULT_COLOUR = (204, 204, 204)


class Materials:
    """The diffuse colour of each material in the libraries that a model names."""

    def __init__(self, read: Reader) -> None:
        self.read = read
        self.colours: dict[str, Colour] = {}
        self.warnings: list[Problem] = []
        self.library_missing = False

    def load(self, mtllib: Statement) -> None:
        """`mtllib a b.mtl` is either one file with a space in its name, or two files."""
        if self.load_file(mtllib, mtllib.name) or all([self.load_file(mtllib, word) for word in mtllib.words]):  # noqa: C419
            return
        self.library_missing = True
        cause = f"cannot read {mtllib.name}, so its materials are grey"
        self.warnings.append(mtllib.problem(cause, "Put the .mtl file beside the model."))

    def load_file(self, mtllib: Statement, name: str) -> bool:
        path = beside(mtllib.origin.file, name.strip('"'))
        # Exporters often write a path on the artist's own disk.
        for file in path, beside(mtllib.origin.file, posixpath.basename(path)):
            try:
                data = self.read(file)
            except OSError:
                continue
            self.parse(data, file)
            return True
        return False

    def parse(self, data: bytes, file: str) -> None:
        material = ""
        for statement in statements(data, file):
            if statement.keyword == "newmtl":
                material = statement.name
                self.colours[material] = DEFAULT_COLOUR
            elif statement.keyword == "kd" and statement.name.startswith(("xyz", "spectral")):
                self.warnings.append(statement.problem("only RGB is read, so this is grey", "Give `Kd` three numbers."))
            elif statement.keyword == "kd":
                channels = statement.numbers()
                if len(channels) not in (1, 3, 4):
                    raise statement.error("a colour needs three numbers, or one for a grey")
                self.colours[material] = to_colour((channels * 3)[:3])
            elif statement.keyword == "map_kd":
                cause = "textures are not packed, so this material has its plain `Kd` colour"
                self.warnings.append(statement.problem(cause, "Colour the faces with materials or vertex colours."))

    def colour(self, usemtl: Statement) -> Colour:
        if usemtl.name not in self.colours:
            self.colours[usemtl.name] = DEFAULT_COLOUR
            if not self.library_missing and usemtl.name not in ("", "(null)"):  # Blender's "no material"
                cause = f"no .mtl file defines `{usemtl.name}`, so it is grey"
                self.warnings.append(usemtl.problem(cause, "Export the model again, with its materials."))
        return self.colours[usemtl.name]
