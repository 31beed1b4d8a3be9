"""Draw a dive. Drawing reads the rules and never changes them."""

from collections.abc import Iterable

import moderngl
import numpy as np
import pygame

from py13k import mesh, program
from py13k.text import glyph

from .dive import LOW_AIR, Dive
from .fish import COUNT, KINDS
from .mesher import VERTEX_BYTES
from .rays import length
from .seabed import SIGHT, TILE_POINTS, Tile
from .tiles import Tiles, squares

SPECK, BUBBLE, PEARL, PING, LETTERS, GAUGE = range(6)  # as in shaders/kinds.glsl
ZOOM, LAMPS, BACKDROP_SQUARES = 1.4, 4, 80 * 30  # as in shaders/frame.glsl and backdrop.vert
FRAME_ROWS = 5 + LAMPS
SPECKS, BUBBLES = 600, 140
SHADOW_REACH, SUNLIT_HEIGHT = 14, 19  # how far above a fish to look for rock, and where that starts not to matter
HALF_AIR = 0.5
FISH_MARGIN = 2  # a fish this far outside the view may still show
DIMMEST, BEHIND_WORDS = 0.2, 0.55  # how bright the sea is at the last breath, and in a pause or between dives


def in_sight(things: dict[Tile, np.ndarray], eye: np.ndarray) -> np.ndarray:
    """Their places, the nearest first."""
    places = np.array([*things.values()]).reshape(-1, 3)
    far = length(places - eye)
    return places[far.argsort()[: (far < SIGHT).sum()]]


class View:
    def __init__(self, context: moderngl.Context) -> None:
        context.gc_mode = "auto"  # a dropped tile's buffers go with it
        self.context = context
        self.tiles = Tiles(context)
        self.frame = context.buffer(reserve=FRAME_ROWS * 16)
        self.scales = program("shaders/fish.vert", "shaders/fish.frag")
        self.water = program("shaders/backdrop.vert", "shaders/backdrop.frag")
        self.glow = program("shaders/glow.vert", "shaders/glow.frag")
        corners = squares(context, BACKDROP_SQUARES)
        self.backdrop = self.water.vertices(corners, "2f", "corner")
        self.sprites = self.glow.vertices(corners, "2f", "corner")
        self.swimmers = context.buffer(reserve=COUNT * VERTEX_BYTES)
        body = context.buffer(mesh("models/fish.obj")[0].triangles.tobytes())
        self.fish = self.scales.vertices(
            body, "3f", "body", instances=(self.swimmers, "3f 3f 3f/i", "spot", "slope", "shade")
        )

    def draw(self, dive: Dive) -> None:
        eye, axes = dive.diver.place, dive.diver.axes()
        self.tiles.follow(dive.seabed, eye)
        width, height = pygame.display.get_window_size()
        aspect, pearls = width / height, in_sight(dive.seabed.pearls, eye)
        wakeful = min(DIMMEST + dive.air / LOW_AIR, 1) if dive.air and not dive.paused else BEHIND_WORDS
        # Each row of the block takes the room of four numbers, and a lamp that is not needed is put far away.
        rows = np.vstack([(dive.time, aspect, wakeful), eye, axes.T, pearls, [eye - SIGHT * 9] * LAMPS])
        self.frame.write(rows[:FRAME_ROWS].take([0, 1, 2, 2], 1).astype("f4"))
        self.frame.bind_to_uniform_block()
        # The normals of the four sides of the view, which face into it.
        sides = np.array([(ZOOM, 0, aspect), (-ZOOM, 0, aspect), (0, ZOOM, 1), (0, -ZOOM, 1)]) @ axes

        self.context.viewport = 0, 0, width, height
        self.context.clear()
        self.context.enable_only(moderngl.DEPTH_TEST)
        self.draw_fish(dive, sides)
        self.tiles.draw(eye, sides)
        self.backdrop.render()  # last, so that it is shaded only where nothing else is
        self.draw_glows(dive.air, pearls, in_sight(dive.seabed.vents, eye))

    def draw_glows(self, air: float, pearls: np.ndarray, vents: np.ndarray) -> None:
        self.context.enable(moderngl.BLEND)
        self.context.fbo.depth_mask = False
        for pearl in pearls[::-1]:
            self.sprite(PEARL, *pearl, 0)
        for vent in vents:
            self.sprite(BUBBLE, *vent, 0, count=BUBBLES)
        self.sprite(SPECK, 0, 0, 0, 0, count=SPECKS)
        self.context.fbo.depth_mask = True

        # A ring shows through the rock, at the nearest pearl, or at the nearest vent when it is time to look for one.
        self.context.disable(moderngl.DEPTH_TEST)
        goals = vents if air < HALF_AIR else pearls
        if air and len(goals):
            self.sprite(PING, *goals[0], air < HALF_AIR)

    def draw_fish(self, dive: Dive, sides: np.ndarray) -> None:
        fish = dive.fish
        away = fish.places - dive.diver.place
        seen = (length(away) < SIGHT) & ((sides @ away.T).min(0) > -FISH_MARGIN)
        rows = np.column_stack([fish.places, fish.headings, KINDS, fish.swum])[seen]
        # The rock overhead shades a fish. One that is near the lid would take that for rock, and is lit in any case.
        overhead = dive.seabed.near(TILE_POINTS[0, 2:SHADOW_REACH:2, 0], rows[:, :3].astype(int))
        sky = np.maximum(np.clip(0.4 - overhead * 4, 0, 1).mean(0) ** 2, (rows[:, 1] - SUNLIT_HEIGHT) / 4)
        self.swimmers.write(np.column_stack([rows, sky.clip(0, 1)]).astype("f4"))
        self.fish.render(instances=len(rows))

    def sprite(self, kind: int, *place: float, count: int = 1) -> None:
        self.glow.set(kind=kind, place=place)
        self.sprites.render(vertices=count * 6)

    def write(self, pieces: Iterable[str], y: float, size: float) -> None:
        """Centred. `y` and `size` are in half-heights of the window, from its middle.

        Each piece becomes a texture for good, so a number is given digit by digit.
        """
        textures = [glyph(piece) for piece in pieces]
        x = -sum(texture.width / texture.height for texture in textures) * size
        for texture in textures:
            half_width = texture.width / texture.height * size
            texture.use()
            self.sprite(LETTERS, x + half_width, y, size, half_width)
            x += half_width * 2
