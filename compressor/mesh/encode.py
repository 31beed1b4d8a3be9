"""Write a quantised model as the text that `decode` describes and reads."""

from itertools import groupby

from compressor.mesh.decode import BASE, FIRST_DIGIT
from compressor.mesh.quantise import Cell, GridModel


def encode(model: GridModel) -> str:
    order: dict[Cell, int] = {}
    faces = []
    for group in model.groups:
        runs = [(colour, list(run)) for colour, run in groupby(group.faces, lambda face: face.colour)]
        faces.append(len(runs))
        for colour, run in runs:
            faces += [*colour, len(run)]
            for corner in (corner for face in run for corner in face.corners):
                unused = len(order)
                faces.append(unused - order.setdefault(corner, unused))

    vertices = [len(order)]
    previous = (0, 0, 0)
    for cell in order:
        vertices += [fold(now - before) for now, before in zip(cell, previous, strict=True)]
        previous = cell

    digits = "".join(write_number(number) for number in vertices + faces)
    return "\n".join([*(group.name for group in model.groups), repr(model.step), digits])


def fold(step: int) -> int:
    return 2 * step if step >= 0 else -2 * step - 1


def write_number(number: int) -> str:
    text = chr(FIRST_DIGIT + number % BASE)
    while number := number // BASE:
        text = chr(FIRST_DIGIT + BASE + number % BASE) + text
    return text
