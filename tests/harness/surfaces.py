"""What a game can learn of an image. As a script, it prints the pairs of files in a folder that load differently."""

import sys
from pathlib import Path

import pygame


def facts(surface):
    """Also what becomes of it, which depends on more than pygame will say."""
    known = [surface.get_size(), surface.get_bitsize(), surface.get_masks(), surface.get_flags(), surface.get_alpha()]
    known += [surface.get_colorkey(), surface.get_bitsize() == 8 and surface.get_palette()]
    width = surface.get_width() * surface.get_bytesize()
    raw = surface.get_buffer().raw
    known += [raw[at : at + width] for at in range(0, len(raw), surface.get_pitch())]
    screen = pygame.Surface((40, 40))
    screen.fill("teal")
    screen.blit(surface, (1, 1))
    screen.blit(pygame.transform.rotate(surface, 30), (9, 9))
    return [*known, pygame.image.tobytes(screen, "RGB")]


def seen(path, sight):
    surface = pygame.image.load(path)
    content = path.read_bytes()
    if content.startswith(b"BM") and surface.get_bitsize() == 8:  # beyond the file's colours lies unset memory
        for index in range(int.from_bytes(content[46:50], "little") or 256, len(surface.get_palette())):
            surface.set_palette_at(index, (0, 0, 0))
    if sight == "SURFACE":
        return facts(surface)
    converted = [facts(surface.convert()), surface.get_alpha()] if sight == "CONVERTED" else []
    return facts(surface.convert_alpha()), converted


def differing(folder):
    """Each original is `SIGHT/NAME/original.*`, and lies among its other forms."""
    pygame.display.init()
    if not pygame.display.get_surface():
        pygame.display.set_mode((8, 8))
    for original in sorted(Path(folder).glob("*/*/original.*")):
        sight = original.parents[1].name
        for form in sorted(set(original.parent.iterdir()) - {original}):
            if seen(form, sight) != seen(original, sight):
                yield form.relative_to(folder).as_posix()


if __name__ == "__main__":
    print(*differing(sys.argv[1]), sep="\n", end="")
