"""Store a recording as Ogg Opus. libsndfile encodes it, and its pages are written again without their waste."""

import io
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

import soundfile

from py13k_compressor.sound.recording import Recording, resampled

OPUS_RATE = 48_000
LOWEST, HIGHEST = 6, 256  # kilobits a second for each channel, at libsndfile's two ends
LEAST_FOR_STEREO = 32
TAGS = b"OpusTags"
LOOP_TAG = re.compile(rb"LOOP[-_]?(START|END|LENGTH)=.{1,32}", re.IGNORECASE)
MOST_LOOP_TAGS = 8
PAGE_HEAD = struct.Struct("<4sBBqIIIB")
MOST_SEGMENTS = 255
CONTINUED = 1
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass(frozen=True)
class Page:
    flags: int
    granule: int
    lacing: bytes
    body: bytes


def as_opus(recording: Recording, kilobits: int, tags: Sequence[bytes] = ()) -> bytes:
    """libsndfile's own file has a random serial number, and pads its tags with 700 bytes."""
    samples = recording.samples
    if kilobits < LEAST_FOR_STEREO or samples.shape[1] > 2 or (samples == samples[:, :1]).all():
        samples = samples.mean(1, keepdims=True)
    level = 1 - (kilobits / samples.shape[1] - LOWEST) / (HIGHEST - LOWEST)
    samples, stream = resampled(samples, recording.rate, OPUS_RATE).clip(-1, 1), io.BytesIO()
    soundfile.write(stream, samples, OPUS_RATE, "OPUS", format="OGG", compression_level=level)
    head, _, *audio = pages(stream.getvalue())
    return b"".join(written(page, number) for number, page in enumerate([head, page_of(tags), *joined(audio)]))


def page_of(tags: Sequence[bytes]) -> Page:
    body = TAGS + struct.pack("<4xI", len(tags)) + b"".join(struct.pack("<I", len(tag)) + tag for tag in tags)
    full, rest = divmod(len(body), 255)
    return Page(0, 0, bytes([255] * full + [rest]), body)


def loop_tags(data: bytes) -> list[bytes]:
    """Those of a sound Ogg Opus file that tell `pygame.mixer.music` which part to repeat."""
    if not data.startswith(b"OggS"):
        return []
    headers = takewhile(lambda page: page.granule <= 0, islice(pages(data), 1, None))
    stream = io.BytesIO(b"".join(page.body for page in headers))
    if stream.read(len(TAGS)) != TAGS:
        return []

    def number() -> int:
        return int.from_bytes(stream.read(4), "little")

    stream.read(number())  # the encoder's name
    tags = [stream.read(number()) for _ in range(min(number(), len(data) // 4))]
    return list(filter(LOOP_TAG.fullmatch, tags))[-MOST_LOOP_TAGS:]


def pages(data: bytes) -> Iterator[Page]:
    stream = io.BytesIO(data)
    while len(head := stream.read(PAGE_HEAD.size)) == PAGE_HEAD.size:
        _, _, flags, granule, *_, segments = PAGE_HEAD.unpack(head)
        lacing = stream.read(segments)
        yield Page(flags, granule, lacing, stream.read(sum(lacing)))


def joined(audio: list[Page]) -> list[Page]:
    found = audio[:1]
    for page in audio[1:]:
        last = found[-1]
        if len(last.lacing + page.lacing) <= MOST_SEGMENTS and page.granule >= 0:
            flags = last.flags | (page.flags & ~CONTINUED)
            found[-1] = replace(page, flags=flags, lacing=last.lacing + page.lacing, body=last.body + page.body)
        else:
            found.append(page)
    return found


def written(page: Page, number: int) -> bytes:
    def with_checksum(checksum: int) -> bytes:
        head = PAGE_HEAD.pack(b"OggS", 0, page.flags, page.granule, 0, number, checksum, len(page.lacing))
        return head + page.lacing + page.body

    # Ogg's CRC is zlib's with every bit order reversed, and with nothing inverted.
    mirrored = zlib.crc32(with_checksum(0).translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return with_checksum(int.from_bytes(mirrored.to_bytes(4, "little").translate(MIRRORED)))
