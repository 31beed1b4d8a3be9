"""Read a deflate stream (RFC 1951) for what each unpacked byte costs, as gzthermal does."""

STORED, FIXED = 0, 1
END_OF_BLOCK = 256
LONGEST_CODE = 15
CODE_LENGTH_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
FIXED_LITERAL_LENGTHS = [8] * 144 + [9] * 112 + [7] * 24 + [8] * 8
FIXED_DISTANCE_LENGTHS = [5] * 32

Code = dict[tuple[int, int], int]
"""A Huffman code: the symbol for each (length, bits)."""


class Bits:
    def __init__(self, stream: bytes) -> None:
        self.stream = stream
        self.at = 0

    def number(self, count: int) -> int:
        window = int.from_bytes(self.stream[self.at // 8 : self.at // 8 + 4], "little") >> self.at % 8
        self.at += count
        return window & (1 << count) - 1

    def symbol(self, code: Code) -> int:
        bits, window = 0, self.number(LONGEST_CODE)
        for length in range(1, LONGEST_CODE + 1):
            bits, window = bits << 1 | window & 1, window >> 1
            if (length, bits) in code:
                self.at -= LONGEST_CODE - length
                return code[length, bits]
        raise ValueError("not a deflate stream")


def bits_per_byte(stream: bytes) -> list[float]:
    """A match's bits are shared among the bytes that it copies, and a block's tables among all of the block."""
    bits = Bits(stream)
    costs: list[float] = []
    is_last = False
    while not is_last:
        start = bits.at
        is_last, kind = bool(bits.number(1)), bits.number(2)
        if kind == STORED:
            block = stored_block(bits)
        elif kind == FIXED:
            block = coded_block(bits, huffman(FIXED_LITERAL_LENGTHS), huffman(FIXED_DISTANCE_LENGTHS))
        else:
            block = coded_block(bits, *read_codes(bits))
        overhead = bits.at - start - sum(block)
        costs += [cost + overhead / len(block) for cost in block]
    return costs


def stored_block(bits: Bits) -> list[float]:
    bits.at += -bits.at % 8
    length = bits.number(16)
    bits.at += 16 + 8 * length
    return [8.0] * length


def coded_block(bits: Bits, literals: Code, distances: Code) -> list[float]:
    costs: list[float] = []
    while True:
        start = bits.at
        symbol = bits.symbol(literals)
        if symbol == END_OF_BLOCK:
            return costs
        length = 1
        if symbol > END_OF_BLOCK:
            length = match_length(symbol - END_OF_BLOCK - 1, bits)
            bits.number(max(bits.symbol(distances) // 2 - 1, 0))
        costs += [(bits.at - start) / length] * length


def match_length(index: int, bits: Bits) -> int:
    if index == 28:
        return 258
    if index < 8:
        return 3 + index
    extra = index // 4 - 1
    return 3 + (4 + index % 4 << extra) + bits.number(extra)


def read_codes(bits: Bits) -> tuple[Code, Code]:
    literal_count, distance_count, length_count = bits.number(5) + 257, bits.number(5) + 1, bits.number(4) + 4
    given = {symbol: bits.number(3) for symbol in CODE_LENGTH_ORDER[:length_count]}
    length_code = huffman([given.get(symbol, 0) for symbol in range(19)])
    lengths: list[int] = []
    while len(lengths) < literal_count + distance_count:
        match bits.symbol(length_code):
            case 16:
                lengths += [lengths[-1]] * (3 + bits.number(2))
            case 17:
                lengths += [0] * (3 + bits.number(3))
            case 18:
                lengths += [0] * (11 + bits.number(7))
            case length:
                lengths.append(length)
    return huffman(lengths[:literal_count]), huffman(lengths[literal_count:])


def huffman(lengths: list[int]) -> Code:
    code, bits, previous = {}, 0, 0
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths) if length):
        bits <<= length - previous
        code[length, bits] = symbol
        bits, previous = bits + 1, length
    return code
