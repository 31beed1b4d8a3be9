"""Choose how a game's images ship: in our own codec, where that pays and time allows, or else as plain files.

- py13k's codec, at 0.4 to 0.65 of WebP: pixel art, once it saves more than its decoder's 1,000 to 1,500 bytes. That
  takes 2 to 3 KB of WebP. A close call is built both ways.
- Lossless WebP: other RGB and RGBA images.
- PNG, by zopfli, or left for the zip to compress with the others: images with a palette or a colorkey, which WebP
  lacks.

A game may have all three. Each form is loaded and compared with the original before it is used, and the original stays
if it is the smallest. A `.tga` stays a TGA, since SDL goes by that ending. `--fast` uses only quickly made plain files.

- With neither `startup` nor `cache` set, decoding may take: 11 s, beside the code's 2.8. That is about 650,000 pixels.
- With `startup`, or `cache = false`: three quarters of `startup`, or all but 2.8 s of it if that is more. The code has
  what they leave.

These are estimated seconds, counted from operations, and an idle machine takes about half as long. The images that save
most for their time go in first, and the rest ship as plain files. Without `startup`, a second must save about 1% of the
game's data, so a game with megabytes of music starts at once.

Plain files get the utmost effort for the first 1.5 million pixels, smallest images first, and less after that. So a
build's time grows in step with its images.
"""

import lzma
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, count
from pathlib import Path

from py13k_builder.assets.data_kind import Decoder, Recoded
from py13k_builder.assets.image.forms import Original, exact_picture, packed_size, smallest_file
from py13k_builder.assets.image.load import LoadedImage
from py13k_builder.assets.image.sight import Sight
from py13k_builder.assets.image.surface import pixel_count
from py13k_builder.project import progress
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages
from py13k_compressor.image import decode
from py13k_compressor.image.encode import Coded, TooSlow, decoder, encode, forecast
from py13k_compressor.image.files import Effort, plain_file
from py13k_compressor.image.picture import Picture

# What it adds lies between these. It is dearest where the game's own code would not have needed `mix`.
DECODER_BYTES, DEAREST_DECODER = 900, 2000
FILE_BYTES = 12  # at most, what the second entry spends on a file, beyond what the decoder's list does
USUAL_RATIO = 0.55  # of our codec to a plain file
SURE_GAIN = 0.5  # neither more effort nor compressing them together makes plain files this much smaller
CAUTION = 0.97  # each attempt aims a little lower
LOSS_TO_IGNORE = 50  # bytes: the first images pay for teaching the model
LEAST_SHARE = 0.01  # of the data, rounded down to a power of two: what a second must save
SAMPLE = 2**16
MOST_TO_OFFER = 6_000_000  # pixels
# The pixels, smallest images first, that get each effort. An image counts for more than its own.
EFFORTS = {Effort.UTMOST: 1_500_000, Effort.USUAL: 12_000_000}
PIXELS_PER_FILE = 4000
MOST_WHEN_FAST = 4_000_000
MOST_TO_JOIN = 2**21  # pixels

Job = tuple[bytes, str, Sight]


@dataclass(frozen=True)
class Offer:
    """What our codec could do with an image. `seconds` is a forecast."""

    plain_bytes: int
    seconds: float


@dataclass(frozen=True)
class Patience:
    """The seconds that decoding may take, and the bytes that each must save."""

    seconds: float
    least_rate: float


def pack_images(
    images: Mapping[str, LoadedImage], others: Iterable[bytes], project: Project, *, fast: bool
) -> Recoded[LoadedImage]:
    stages = Stages(project.root)
    counts = {name: pixel_count(image.content, name) for name, image in images.items() if image.sight < Sight.FILE}
    names = sorted(filter(counts.__getitem__, counts), key=counts.__getitem__)
    jobs = {name: (images[name].content, name, images[name].sight) for name in names}
    offers = {} if fast else offers_for(jobs, counts, stages)
    coded = None
    if offers:
        rest = [*others, *(image.content for name, image in images.items() if name not in offers)]
        patience = patience_for(project, sum(each.plain_bytes for each in offers.values()), rest)
        coded = stages.run(coded_within, {name: jobs[name] for name in offers}, offers, patience)
    seconds = {name: offer.seconds for name, offer in offers.items()} | (coded.seconds if coded else {})
    bits = coded.bits if coded else {}
    files = {name: image.content for name, image in images.items()}
    files |= plain_files({name: job for name, job in jobs.items() if name not in bits}, counts, stages, fast)

    def recoded(files: dict[str, bytes], coded: Coded | None) -> Recoded[LoadedImage]:
        assets = {
            name: replace(
                image, shipped=files[name], bits=coded.bits.get(name) if coded else None, seconds=seconds.get(name, 0)
            )
            for name, image in images.items()
        }
        return Recoded(assets, files, decoder_of(coded) if coded else None)

    if not coded or len(coded.stream) + DEAREST_DECODER < SURE_GAIN * sum(offers[name].plain_bytes for name in bits):
        return recoded(files, coded)
    rivals = plain_files({name: job for name, job in jobs.items() if name in bits}, counts, stages, fast)
    gain, plain = joint_size(rivals) - len(coded.stream), recoded(files | rivals, None)
    if gain + FILE_BYTES * len(rivals) < DECODER_BYTES:
        return plain
    return replace(recoded(files, coded), rival=plain if gain < DEAREST_DECODER else None)


def decoder_of(coded: Coded) -> Decoder:
    source, seconds = Path(decode.__file__), sum(coded.seconds.values())
    return Decoder("image decoder", source, coded.constants, coded.stream, coded.shares, seconds)


def patience_for(project: Project, image_bytes: int, others: Iterable[bytes]) -> Patience:
    """Unless `startup` says otherwise, players do not wait for what is a trifle beside the rest of the game."""
    if "startup" in project.config.settings:
        return Patience(project.config.startup_for_files, 0)
    total = image_bytes + sum(len(c) * len(zlib.compress(c[:SAMPLE], 1)) // len(c[:SAMPLE]) for c in others if c)
    return Patience(project.config.startup_for_files, LEAST_SHARE * (1 << total.bit_length() - 1))


def offers_for(jobs: Mapping[str, Job], counts: Mapping[str, int], stages: Stages) -> dict[str, Offer]:
    """Of the smallest images, and no more than any allowance could use."""
    names = [
        n for n, total in zip(jobs, accumulate(map(counts.__getitem__, jobs)), strict=True) if total <= MOST_TO_OFFER
    ]
    progress.begin("measuring the images")
    offers = {name: found for name in names if (found := stages.run(offer, *jobs[name]))}
    return offers if sum(each.plain_bytes for each in offers.values()) > DECODER_BYTES else {}


def offer(content: bytes, name: str, sight: Sight) -> Offer | None:
    picture = exact_picture(content, name, sight)
    if not picture:
        return None
    return Offer(packed_size(smallest_file(content, name, sight, Effort.USUAL)), forecast(picture))


def coded_within(jobs: Mapping[str, Job], offers: Mapping[str, Offer], patience: Patience) -> Coded | None:
    """Those that save most for their time go in. Encoding then tells what they really take, and save."""
    progress.begin("coding the images")
    savings = {name: each.plain_bytes * (1 - USUAL_RATIO) for name, each in offers.items()}
    seconds, pictures = {name: each.seconds for name, each in offers.items()}, dict[str, Picture]()
    for attempt in count():
        room, chosen = patience.seconds * CAUTION**attempt, []
        for name in sorted(savings, key=lambda name: -savings[name] / seconds[name]):
            if seconds[name] <= room and savings[name] > patience.least_rate * seconds[name]:
                chosen.append(name)
                room -= seconds[name]
        if sum(offers[name].plain_bytes for name in chosen) <= DECODER_BYTES:
            break
        pictures |= {n: picture for n in chosen if n not in pictures and (picture := exact_picture(*jobs[n]))}
        try:
            coded = encode({name: pictures[name] for name in sorted(chosen, key=natural_order)}, patience.seconds)
        except TooSlow as error:
            seconds |= error.seconds
            savings = {name: savings[name] for name in chosen}
            continue
        seconds |= coded.seconds
        savings = {name: offers[name].plain_bytes - share for name, share in coded.shares.items()}
        loss = sum(max(-saving, 0) for saving in savings.values())
        if sum(coded.seconds.values()) <= patience.seconds and loss <= LOSS_TO_IGNORE + len(coded.stream) / 100:
            check(coded, jobs)
            return coded
    return None


def natural_order(name: str) -> list[object]:
    """Frame 10 follows frame 9, and is coded from it."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def check(coded: Coded, jobs: Mapping[str, Job]) -> None:
    decoded = decoder(coded.constants)(coded.stream)
    if not all(Original(*jobs[name]).loads_alike(decoded[name]) for name in coded.shares):
        raise AssertionError("the images do not decode to what they were")


def plain_files(jobs: Mapping[str, Job], counts: Mapping[str, int], stages: Stages, fast: bool) -> dict[str, bytes]:
    """Each as small as it gets, or, if that is smaller, with its PNGs left for the zip to compress all together."""
    files, total = {}, 0
    for name, job in jobs.items():
        total += counts[name] + PIXELS_PER_FILE
        effort = next((effort for effort, most in EFFORTS.items() if total <= most and not fast), Effort.QUICK)
        progress.begin(f"optimising {name}")
        if not fast or total <= MOST_WHEN_FAST:
            files[name] = stages.run(smallest_file, *job, effort)
    if fast or len(files) < 2 or sum(counts[name] for name in jobs) > MOST_TO_JOIN:
        return files
    return stages.run(joined_if_smaller, jobs, files)


def joined_if_smaller(jobs: Mapping[str, Job], files: dict[str, bytes]) -> dict[str, bytes]:
    stored = {name: plain_file(each, Effort.STORED) for name, job in jobs.items() if (each := exact_picture(*job))}
    return min(files, files | stored, key=joint_size)


def joint_size(files: Mapping[str, bytes]) -> int:
    content = b"".join(files[name] for name in sorted(files))
    return min(len(zlib.compress(content, 9, -zlib.MAX_WBITS)), len(lzma.compress(content, lzma.FORMAT_ALONE)) + 20)
