"""Read effects and songs. A file is known by its content, whatever its name ends in."""

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.read.limits import check_size
from py13k_compressor.text import decode_text

RECORDINGS = (b"RIFF", b"OggS", b"fLaC", b"ID3", b"FORM", b"\xff\xfb", b"\xff\xf3", b"\xff\xe3", b"RF64")


def is_midi(data: bytes, file: str) -> bool:
    return b"MThd\0\0\0" in data[:256] or file.lower().endswith((".mid", ".midi"))


def is_recording(data: bytes) -> bool:
    return data.startswith(RECORDINGS) and not is_midi(data, "")


def text_of(data: bytes, file: str) -> str:
    if is_recording(data):
        advice = "Load it with `pygame.mixer.Sound`, or find an effect like it with `py13k sound match`."
        raise InputError(Origin(file), "this is a recording, and not an effect or a song", advice)
    check_size(data, file)
    if not (text := decode_text(data, file)).strip():
        raise InputError(Origin(file), "the file is empty", "Paste the sound into it from its editor.")
    return text
