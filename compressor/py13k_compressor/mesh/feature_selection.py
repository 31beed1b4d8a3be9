"""Choose the decoder's features for a game: each only where it saves more than its code costs."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.mesh.encode import Stream, check, encode, listed
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.smoothness import is_smooth
from py13k_compressor.mesh.traversal import Script, Traversal

# Bytes that each feature adds to a game under the mix packer. A test keeps them near the truth.
CODE_BYTES = {
    "traverses": 310,
    "learns": 260,
    "is_thorough": 60,
    "has_parts": 25,
    "has_attributes": 35,
    "has_copies": 45,
    "has_motions": 6,
    "is_crowded": 20,
    "has_smooth": 1350,
}
BYTES_PER_DIGIT = 3 / 8 * 1.03  # the packer takes a while to learn that they are random
MIX_PER_DEFLATE = 0.75
# Bounds that spare the build a trial which cannot win.
MOST_THOROUGH_GAIN = 0.07
MOST_SMOOTH_GAIN = 0.35
LEAST_BYTES_PER_STEP = 0.2
MOST_FACES_TO_LIST = 400


def cheapest(
    shapes: Sequence[Shape], *, fast: bool = False, must_traverse: bool = False, must_learn: bool = False
) -> Stream:
    """`fast` keeps all the copies, and leaves out the arithmetic coder, which takes most of the time."""
    variants = [shapes] if fast else copy_variants(shapes)
    traversals = [[Traversal(shape).script() for shape in variant] for variant in variants]
    fewest = min(map(step_count, traversals))
    copying = CODE_BYTES["has_copies"] + CODE_BYTES["has_attributes"] + sum(10 * len(shape.copies) for shape in shapes)
    traversals = [scripts for scripts in traversals if (step_count(scripts) - fewest) * LEAST_BYTES_PER_STEP < copying]

    streams = [] if must_learn else [encode(scripts, needs(scripts)) for scripts in traversals]
    if not must_traverse and sum(len(shape.faces) for shape in shapes) <= MOST_FACES_TO_LIST:
        streams.append(listed(shapes))
    if must_learn or not fast:
        learnt = [(encode(scripts, replace(needs(scripts), learns=True)), scripts) for scripts in traversals]
        stream, scripts = min(learnt, key=lambda pair: cost(pair[0]))
        streams.append(stream)
        streams += () if fast else [*thorough_streams(stream, scripts), *smooth_streams(stream, scripts)]
    best = min(streams, key=cost)
    check(shapes, best.decode())
    return best


def thorough_streams(stream: Stream, scripts: Sequence[Script]) -> Iterator[Stream]:
    """With more contexts, unless they cannot pay. They do nothing for a smooth model."""
    plain_bits = sum(share for share, script in zip(stream.shares, scripts, strict=True) if not script.is_smooth)
    plain_digits = len(stream.data) * (plain_bits / sum(stream.shares))
    if plain_digits * BYTES_PER_DIGIT * MOST_THOROUGH_GAIN > CODE_BYTES["is_thorough"]:
        yield encode(scripts, replace(stream.features, is_thorough=True))


def smooth_streams(stream: Stream, scripts: Sequence[Script]) -> Iterator[Stream]:
    """With a `Surface` for each model that gains by one, unless that cannot pay."""
    if len(stream.data) * BYTES_PER_DIGIT * MOST_SMOOTH_GAIN > CODE_BYTES["has_smooth"]:
        scripts = [
            Traversal(each.shape, is_smooth=True).script() if is_smooth(each.shape) else each for each in scripts
        ]
        if needs(scripts).has_smooth:
            yield (smooth := encode(scripts, needs(scripts)))
            yield from thorough_streams(smooth, scripts)


def copy_variants(shapes: Sequence[Shape]) -> Iterator[list[Shape]]:
    """With all their copies, with only the mirrors through the origin, and with none."""
    every = [shape.copies for shape in shapes]
    mirrors = [tuple(copy for copy in copies if copy[0].is_mirror_at_origin) for copies in every]
    for variant in dict.fromkeys((tuple(every), tuple(mirrors), ((),) * len(shapes))):
        yield [replace(shape, copies=copies) for shape, copies in zip(shapes, variant, strict=True)]


def step_count(scripts: Sequence[Script]) -> int:
    return sum(len(script.steps) for script in scripts)


def needs(scripts: Sequence[Script]) -> Features:
    """The fewest features that can follow these traversals. Only a decoder that learns can follow a smooth one."""
    motions = [motion for script in scripts for motion, _ in script.shape.copies]
    return Features(
        learns=any(script.is_smooth for script in scripts),
        is_thorough=False,
        has_parts=any(len(script.shape.part_names) > 1 for script in scripts),
        has_attributes=any(script.has_attributes for script in scripts),
        has_copies=bool(motions),
        has_motions=not all(motion.is_mirror_at_origin for motion in motions),
        is_crowded=any(script.is_crowded for script in scripts),
        has_smooth=any(script.is_smooth for script in scripts),
    )


def cost(stream: Stream) -> float:
    """About how many bytes it adds to a game, beyond those that any model needs."""
    return data_cost(stream) + sum(CODE_BYTES[name] for name, is_on in asdict(stream.features).items() if is_on)


def data_cost(stream: Stream) -> float:
    digits, numbers = (stream.data, ()) if isinstance(stream.data, str) else ("", stream.data)
    text = ascii((stream.headers, numbers)).replace(" ", "")
    return len(digits) * BYTES_PER_DIGIT + deflated_size(text) * MIX_PER_DEFLATE
