"""Which MIDI channels play drums. General MIDI has channel 10 alone, and GM2, GS and XG each have a way to add more."""

import re
from collections.abc import Iterable

DRUM_CHANNEL = 10
GM2_BANKS = {120: True, 121: False}
XG_BANKS = {126: True, 127: True}  # under GS these are tones

# System exclusive messages, without their first byte. The second is any device's number.
XG_SYSTEM_ON = re.compile(rb"\x43.\x4c\x00\x00\x7e", re.DOTALL)
XG_PART_MODE = re.compile(rb"\x43.\x4c\x08([\x00-\x0f])\x07(.)", re.DOTALL)
GS_RHYTHM_PART = re.compile(rb"\x41.\x42\x12\x40([\x10-\x1f])\x15(.)", re.DOTALL)
GS_CHANNELS = (DRUM_CHANNEL, *range(1, DRUM_CHANNEL), *range(DRUM_CHANNEL + 1, 17))  # by the number of the part


def drum_banks(exclusives: Iterable[bytes]) -> dict[int, bool]:
    """For each bank that decides it, whether its programs are drum kits."""
    return GM2_BANKS | XG_BANKS if any(map(XG_SYSTEM_ON.match, exclusives)) else GM2_BANKS


def part_mode(exclusive: bytes) -> tuple[int, bool] | None:
    """The channel that the message sets, and whether to drums."""
    if found := GS_RHYTHM_PART.match(exclusive):
        return GS_CHANNELS[ord(found[1]) & 15], any(found[2])
    if found := XG_PART_MODE.match(exclusive):
        return ord(found[1]) + 1, any(found[2])
    return None
