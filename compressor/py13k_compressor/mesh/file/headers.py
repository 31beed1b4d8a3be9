"""Write and read what comes before each model's faces in a file: its name, and the arguments of `read_model`.

- Name: the file's, without its suffix.
- Part names: in order.
- Step: three significant digits, rounded down.
- Origin: in tenths of a step. A cell lies at `(cell + origin) x step`.
- Bits: the length of the largest coordinate, without its sign.
- Pieces: how often the traversal starts afresh.
- First face's attributes: red, green, blue, switches and part.
- Copies: up to eight. Each is one of the 48 turns and reflections of the grid, a shift, and the part that each part's
  image belongs to.
"""

from decimal import Decimal

from py13k_compressor.mesh.decode import MOST_TRIANGLES
from py13k_compressor.mesh.encode import Header
from py13k_compressor.mesh.file.fields import Fields
from py13k_compressor.mesh.quantise.motion import TURNS, Motion
from py13k_compressor.mesh.quantise.symmetry import MOST_SYMMETRIES

ATTRIBUTE_FIELDS = ("red", "green", "blue", "switches", "part")
MOST_BITS = 20


def write_header(fields: Fields, name: str, header: Header) -> None:
    names, step, origin, bits, pieces, attributes, *copies = header
    fields.text(name)
    fields.count("parts", len(names))
    for part in names:
        if not fields.count("is named as its model", part == name):
            fields.text(part)
    exponent = Decimal(repr(step)).adjusted() - 2
    fields.number("exponent", exponent)
    fields.count("step", int(Decimal(repr(step)).scaleb(-exponent)))
    for value in origin:
        whole, tenths = divmod(int(Decimal(repr(value)).scaleb(1)), 10)
        fields.number("origin", whole)
        fields.count("tenths", tenths)
    fields.count("bits", bits)
    fields.count("pieces", pieces)
    for kind, value in zip(ATTRIBUTE_FIELDS, attributes, strict=True):
        fields.count(kind, value)
    fields.count("copies", len(copies))
    for motion, _, images in copies:
        axes, signs, shift = zip(*motion, strict=True)
        fields.count("turn", TURNS.index(Motion(axes, signs)))
        for value in shift:
            fields.number("shift", value)
        for part, image in enumerate(images):
            fields.number("image", image - part)


def read_header(fields: Fields) -> tuple[str, Header]:
    name = fields.text()
    parts = range(fields.count_to(MOST_TRIANGLES, "parts"))
    names = [name if fields.count("is named as its model") else fields.text() for _ in parts]
    if not names:
        raise ValueError("a model has at least one part")
    exponent = fields.number("exponent")
    step = float(f"{fields.count('step')}e{exponent}")
    origin = [(fields.number("origin") * 10 + fields.count("tenths")) / 10 for _ in range(3)]
    bits, pieces = fields.count_to(MOST_BITS, "bits"), fields.count_to(MOST_TRIANGLES, "pieces")
    attributes = tuple(map(fields.count, ATTRIBUTE_FIELDS))
    copies = []
    for _ in range(fields.count_to(MOST_SYMMETRIES, "copies")):
        turn = TURNS[fields.count("turn")]
        motion = tuple(zip(turn.axes, turn.signs, [fields.number("shift") for _ in range(3)], strict=True))
        copies.append((motion, turn.winding, [part + fields.number("image") for part in parts]))
    return name, (names, step, origin, bits, pieces, attributes, *copies)
