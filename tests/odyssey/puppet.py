"""Runs a packed game one frame at a time: `python puppet.py PICTURE ZIP ADDRESS`.

After each frame it writes the picture, prints a line, and reads the events for the next frame.
"""

import json
import runpy
import sys
from pathlib import Path

import pygame

picture = Path(sys.argv[1])


def flip():
    picture.write_bytes(pygame.image.tobytes(pygame.display.get_surface(), "RGB"))
    print(flush=True)
    for kind, fields in json.loads(sys.stdin.readline()):
        pygame.event.post(pygame.event.Event(kind, fields))
        if "pos" in fields:
            pygame.mouse.get_pos = lambda place=fields["pos"]: place


pygame.display.flip = flip
del sys.argv[:2]
runpy.run_path(sys.argv[0], run_name="__main__")
