"""Make image files from one context-mixing stream.

The method is that of Mahoney's PAQ, with each pixel asked as a series of guesses, as in Ausbeck's piecewise-constant
model, and a run mode as in JPEG-LS. Floats meet only `+ - * / //`, so every machine decodes the same bits.
The encoder runs this very function, and tells it each answer.

1. Each image has a period, the size of its tiles or frames, which the encoder finds by counting matches. The model
   looks that far to the left and above, and at the mirror image within the tile. Above the first rows lies the image
   before.
2. Where the row above is flat, one question asks whether the next 16 pixels are too.
3. Any other pixel is a series of guesses: the colours that last followed these ten neighbours, and six of them, also as
   seen in a mirror; the neighbours; the colour that last followed this pair of tiles; those that have followed the
   pixel before; a new colour; and then all colours by recency.
4. Each answer is predicted by mixing nine contexts, as in the `mix` packer. They were found by hill climbing on five
   sets of pixel art, with a charge for each term's code.
5. In a game whose art is mostly shaded or antialiased, guesses after the fifth are instead judged by their likeness to
   the neighbours.
6. A new colour is four bytes, predicted from the neighbours. A palette is coded as a row of pixels.

The decoder writes ordinary PNGs, so the game loads them as it always did.

Measured and not kept: a match model that follows the last like place gained nothing beside the period. Three periods, a
second set of weights, and slot rates that depend on a count or a context each gained less than their code, as did
guessing in order of likeness. The run question costs about 1%, and spares two pixels in five the rest of the model.
"""

from typing import Any

# Each has its name, width, height, period, PNG colour type, the length of its palette, and its tRNS chunk.
# A palette comes before the pixels, and one of no length is the last again. An uncompressed BMP or TGA has its header
# in the chunk's place, and then the padding of its rows.
IMAGES: Any = ()
SLOT_COUNT = 0
HAS_PALETTES = True
HAS_KEYS = True
HAS_RAW = True
HAS_SHADING = True
IS_ENCODING = False
ENCODER: Any = None

INDEXED = 3
HISTORY = 99999  # no neighbour lies further back, so edges need no code
RUN = 16
LAST_RANK = 7
FIRST_TO_SEARCH = 5
GREEN = 1
NEW_COLOUR = ()
NEIGHBOURS = (1, 0), (0, 1), (-1, 1), (1, 1), (2, 0), (0, 2), (-1, 2), (-2, 1), (2, 1), (1, 2)  # to the west, and north

CONTEXT_COUNT = 9
FIRST_WEIGHT = 0.54
WEIGHT_RATE = 0.054
CERTAIN_SUM = 3.3
FIRST_SLOT = 0.54
SLOT_RATE = 0.12
SLOT_PUSH = 0.014
SLOT_KEPT = 0.77
LEAST_SQUARED_ERROR = 4e-4
RADIX = 256
LEAST_SPAN = 1e6
ALMOST_ONE = 1.00001


def decode(stream: bytes) -> dict[str, bytes]:
    """The stream is read from its end. A colour is four bytes, and one object wherever it occurs."""
    import collections
    import itertools
    import operator
    import struct
    import zlib

    digits = [*stream]
    offset: float = 0
    span: float = 1
    # A context is numbered when it is first met. Its slot holds a leaning, or the colours that have followed it.
    numbers: dict[object, int] = collections.defaultdict(itertools.count().__next__)
    slots: Any = ENCODER.slots if IS_ENCODING else [0.0] * SLOT_COUNT
    weight_sets = [[FIRST_WEIGHT] * CONTEXT_COUNT for _ in range(CONTEXT_COUNT)]

    def ask(weight_set: int, *contexts: object) -> bool:
        nonlocal offset, span
        weights = weight_sets[weight_set]
        places = operator.itemgetter(*contexts)(numbers)
        total, index = CERTAIN_SUM, 0
        for place in places:
            total += slots[place] * weights[index]
            index += 1
        odds = 2 * CERTAIN_SUM / total - 1
        odds *= odds
        odds *= odds
        while span < LEAST_SPAN:
            span *= RADIX
            offset = offset * RADIX + (0 if IS_ENCODING else digits.pop())
        split = span // (ALMOST_ONE + odds * odds) + 1
        bit: bool = ENCODER.answer(split, span, len(contexts)) if IS_ENCODING else offset < split
        error = bit - split / span
        if bit:
            span = split
        else:
            offset -= split
            span -= split
        if error * error > LEAST_SQUARED_ERROR:
            first_slot = bit - 0.5
            step = error * SLOT_RATE + first_slot * SLOT_PUSH
            index = 0
            for place in places:
                if slot := slots[place]:
                    gain = slot * error
                    weights[index] += gain * WEIGHT_RATE
                    slots[place] = step + (slot * SLOT_KEPT if gain < 0.0 else slot)
                else:
                    slots[place] = first_slot * FIRST_SLOT
                index += 1
        return bit

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    recent: list[Any] = [bytes(4)]
    pixels = recent * HISTORY
    files = {}
    for name, width, height, period, colour_type, count, extra, *padding in IMAGES:
        # The mirror image is that of the pixel two back, whose neighbours to the east are by then known.
        around, mirrored = [
            operator.itemgetter(*[centre - side * across - up * width for across, up in NEIGHBOURS])
            for centre, side in ((0, 1), (-3, -1))
        ]
        at, wait = -count, 0
        while at < width * height:
            near = w, n, ne, nw, ww, nn, nne, nee, nww, nnw = around(pixels)
            column, row = at % width % period, at // width % period
            left, above = pixels[-period], pixels[-period * width]
            if not wait and w is n is nw and pixels[-width : RUN + 1 - width] == [w] * (RUN + 1):
                if IS_ENCODING:
                    ENCODER.ask_run(len(pixels), w)
                if ask(2, (w is left, w is above), (w,), column, ~row):
                    pixels += [w] * RUN
                    at += RUN
                    continue
                wait = RUN

            mirror = ~(2 * column % period)
            opposite, www, nnn = pixels[mirror], pixels[-3], pixels[-3 * width]
            ten, six, tiles, one = numbers[near], numbers[near[:6]], numbers[left, above], numbers[w]
            a, b, c = slots[ten], slots[six], slots[tiles]
            followers = slots[one] = slots[one] or []
            is_mirror_w, is_mirror_n = w is pixels[mirror + 1], n is pixels[mirror - width]
            refused: set[object] = {0.0}  # which is what an empty slot guesses
            rank = 0
            for colour in itertools.chain((a, b, w, n, ne, c, left), followers, [NEW_COLOUR], recent):
                if colour not in refused:
                    if IS_ENCODING:
                        ENCODER.ask_colour(len(pixels), colour)
                    if HAS_SHADING and rank == FIRST_TO_SEARCH:
                        # Among many colours the neighbours' shapes say little, and likeness says more, sooner.
                        shade = colour and (colour[GREEN] - w[GREEN] >> 4, colour[GREEN] - n[GREEN] >> 4)
                        seen = colour is opposite, colour is above, colour is nn, colour is ww, colour is nw, not colour
                        if ask(
                            4,
                            (colour, w, 0),
                            (colour, 0, n),
                            (shade,),
                            (len(refused).bit_length(), not colour, ()),
                            seen,
                        ):
                            break
                        refused.add(colour)
                        continue
                    is_later = rank > 0
                    shape = numbers[
                        colour is w, colour is n, colour is ne, colour is nw, colour is nn, colour is nne,
                        colour is nww, colour is nnw, wait,
                    ]  # fmt: skip
                    if ask(
                        is_later,
                        (colour, w, ne, is_later),
                        (colour, column, colour is www, colour is nnn, ten),
                        (colour, n, nn, colour is above, colour is nnn, n is pixels[-period * width - width]),
                        (colour, w, n, nw, is_later, a),
                        (colour, w, column, colour is ww, colour is opposite, is_mirror_w),
                        (colour, shape, colour is nee, colour is ww, colour is www, colour is nnn),
                        (rank, shape, not colour, colour is a, colour is b, colour is c, w is n, n is nw, w is nw),
                        (
                            rank, wait, colour is b, colour is left, w is pixels[~period],
                            colour is opposite, is_mirror_w, is_mirror_n, colour is w,
                        ),
                        (
                            column, row, n is nw, colour is www,
                            colour is opposite, is_mirror_w, is_mirror_n, colour is w, colour is n, colour is ne,
                            colour is nw,
                        ),
                    ):  # fmt: skip
                        break
                    refused.add(colour)
                    rank += rank < LAST_RANK

            if not colour:
                # Each channel is found by halving, and tends to differ from the neighbours as the last channel did.
                colour, value, west, north = b"", 0, 0, 0
                for channel in range(4):
                    before, value, step = value, 0, 128
                    while step:
                        level = value + step
                        if IS_ENCODING:
                            ENCODER.ask_level(len(pixels), channel, level)
                        miss = level - before + west - w[channel]
                        value += step * ask(
                            3,
                            (level, ~channel),
                            (before, level, 0),
                            (-step, miss >> 4),
                            (-step, level - before + north - n[channel] >> 4, 0),
                            (step, miss > 0, channel, 0),
                        )
                        step >>= 1
                    west, north = w[channel], n[channel]
                    colour += bytes([value])
                if IS_ENCODING:
                    ENCODER.has_met(colour)
            if rank:
                for order in followers, recent:
                    if colour in order:
                        order.remove(colour)
                    order.insert(0, colour)
            pixels += (colour,)
            at += 1
            wait = wait and colour is w and wait - 1
            slots[ten] = slots[six] = slots[tiles] = colour
            near = mirrored(pixels)
            slots[numbers[near]] = slots[numbers[near[:6]]] = pixels[-3]

        head = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2I2B3x", width, height, 8, colour_type))
        samples = [colour[: colour_type + 1] for colour in pixels[-at:]]
        if HAS_PALETTES and colour_type == INDEXED:
            if count:
                palette = pixels[-at - count : -at]
            samples = [bytes([palette.index(colour)]) for colour in pixels[-at:]]
            head += chunk(b"PLTE" + b"".join([colour[:3] for colour in palette]))
            head += chunk(b"tRNS" + bytes([colour[3] and 255 for colour in palette]))
        if HAS_KEYS and extra:
            head += chunk(b"tRNS" + extra)
        start = bytes(*padding or [1]) if HAS_RAW else b"\0"
        rows = b"".join([start + b"".join(samples[row * width : row * width + width]) for row in range(height)])
        files[name] = head + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND")
        if HAS_RAW and padding:
            files[name] = extra + rows + start
    return files
