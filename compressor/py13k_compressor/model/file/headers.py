"""Write and read the fields of a whole model in a file. One function does both, as `Fields` does."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import repeat
from typing import Any

from py13k_compressor.mesh.decode import MOST_TRIANGLES
from py13k_compressor.mesh.file.fields import Fields
from py13k_compressor.model.features import NUMBERS_PER_NODE
from py13k_compressor.model.read.clips import MOST_KEYS
from py13k_compressor.model.read.gltf import MOST_INFLUENCES
from py13k_compressor.model.shipped.corners import SKIN, SMOOTHING, UV
from py13k_compressor.model.shipped.pose import NO_PARENT, UNMOVED

WIDTHS = {UV: (2,), SKIN: range(1, 2 * MOST_INFLUENCES, 2), SMOOTHING: (1,)}
MOST_BITS, MOST_DIGITS = 32, 400
BLANK = (), (), 0, (), 0, (), (), (), ()
"""What a reader passes for the parts, the channels, and the fields that `Model` takes."""


def listed(fields: Fields, kind: str, values: Sequence[Any], blank: Any, most: int = MOST_TRIANGLES) -> Iterator[Any]:
    """A writer gets its own values back, and a reader as many blanks as there are values to come."""
    count = fields.count_to(most, kind, len(values))
    return iter(values) if values else repeat(blank, count)


def decimal(fields: Fields, kind: str, value: float, *hints: object) -> float:
    exact = Decimal(repr(value)).normalize()
    places = fields.number(f"{kind} places", -int(exact.as_tuple().exponent), *hints)
    if abs(places) > MOST_DIGITS:
        raise ValueError("a number is out of range")
    return float(f"{fields.number(kind, int(exact.scaleb(places)), places, *hints)}e{-places}")


def whole_header(fields: Fields, given: Sequence[Any] = BLANK) -> tuple[Any, ...]:
    parts, channels, weighting, materials, levels, parents, bind, clips, names = given
    last = 0, 0
    parts = [
        last := (fields.count("material", material), last[1] + fields.number("node", node - last[1]))
        for material, node in listed(fields, "parts", parts, (0, 0))
    ]
    channels = [
        (fields.count("channel", channel), fields.count("width", width), fields.count_to(MOST_BITS, "bits", bits))
        for channel, width, bits in listed(fields, "channels", channels, (0, 0, 0), len(WIDTHS))
    ]
    weighting = fields.count_to(1, "weighting", weighting)
    materials = [
        tuple(map(fields.count, ("texture", "is filtered", "units", "units"), each))
        for each in listed(fields, "materials", materials, (0,) * 4)
    ]
    levels = fields.count("levels", levels)
    parents = [
        at - 1 - fields.count_to(at, "parent", at - 1 - each)
        for at, each in enumerate(listed(fields, "nodes", parents, NO_PARENT))
    ]
    names = [fields.text(names[at] if names else "") for at in range(len(parents))]
    bind = bind_pose(fields, bind or UNMOVED * len(parents))
    curves = CurveFields(fields, len(bind))
    clips = [
        (fields.text(name), decimal(fields, "seconds", seconds), fields.count("ticks", ticks), *curves.clip(each))
        for name, seconds, ticks, *each in listed(fields, "clips", clips, ("", 0, 0))
    ]
    is_sound = all(width in WIDTHS[channel] for channel, width, _ in channels) and all(clip[1] >= 0 for clip in clips)
    if not is_sound or any(material >= len(materials) or not 0 <= node < len(parents) for material, node in parts):
        raise ValueError("no model has such a header")
    return parts, channels, weighting, materials, levels, parents, bind, clips, names


def bind_pose(fields: Fields, values: Sequence[float]) -> list[float]:
    """A limb's numbers are mostly those of the other side's, so each hints at its like in the node before."""
    found: list[float] = []
    for slot, value in enumerate(values):
        at = slot % NUMBERS_PER_NODE
        before = abs(found[slot - NUMBERS_PER_NODE]) if slot >= NUMBERS_PER_NODE else UNMOVED[at]
        was_usual = at and found[-1] == UNMOVED[at - 1]
        is_usual = fields.count("is unmoved", value == UNMOVED[at], at, (at, before == UNMOVED[at], was_usual))
        found.append(UNMOVED[at] if is_usual else decimal(fields, "bind", value, before, at // 3))
    return found


class CurveFields:
    """A curve is often the one before it, or one from a while back, but for its sign."""

    def __init__(self, fields: Fields, slots: int) -> None:
        self.fields, self.slots, self.room = fields, slots, 2 * MOST_KEYS
        self.units: dict[int, float] = {}
        self.flip = False

    def clip(self, curves: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
        fields, slot = self.fields, -1
        for given_slot, unit, *keys in listed(fields, "curves", curves, (0, 0), self.slots):
            slot += 1 + fields.count("slot", given_slot - slot - 1 if curves else 0, slot % NUMBERS_PER_NODE, slot)
            if slot >= self.slots:
                raise ValueError("a curve is for no node")
            self.units[slot] = decimal(fields, "unit", unit, self.units.get(slot), slot % NUMBERS_PER_NODE // 3)
            pairs = list(zip(keys[::2], keys[1::2], strict=True))
            yield slot, self.units[slot], *self.keys(listed(fields, "keys", pairs, (0, 0), self.room))

    def keys(self, pairs: Iterator[tuple[int, int]]) -> Iterator[int]:
        time, history = -1, [(0, 0), (0, 0)]
        for gap, rise in pairs:
            self.room -= 1
            earlier, last = history[-2:]
            sizes = (time, last[0], abs(last[1])), (last[0], abs(last[1]), earlier[0], abs(earlier[1]))
            gap = self.fields.count("gap", gap, min(time, 1), (last[0], time > 0), time, *sizes)
            slope = abs(last[1]) * gap // max(last[0], 1) if time > 0 else time - 1
            bends = (last[1] > 0, earlier[1] > 0, abs(last[1]) * earlier[0] > abs(earlier[1]) * last[0], min(time, 1))
            total = sum(each for _, each in history[3:][-64:])
            signs = bends, (last[1] > 0, total > 0, min(time, 1)), (time, last, gap)
            rise = self.fields.number(
                "rise",
                rise,
                slope.bit_length() * (slope >= 0) - (slope < 0),
                abs(total),
                *((gap, each) for each in sizes),
                signs=signs,
            )
            time = max(time, 0) + gap
            history.append((gap, rise))
            yield from (gap, rise)
