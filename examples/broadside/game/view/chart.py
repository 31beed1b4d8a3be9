"""The chart: the land that has been surveyed, with the ports, the forts, the route and the ship on it."""

from pygame import Vector3
from pygame.math import clamp

from py13k import program
from py13k.overlay import Overlay

from ..landmarks import LANDMARKS, port_name
from ..regions import REGION, middle_of, square_of
from ..session import CHART_MIDDLE, CHART_SCALE, CHART_SIZE, Session
from .hud import MEDIUM, SMALL
from .textures import HEIGHTS, Heights, textured

INK, RED_INK, BLUE_INK = (0.15, 0.08, 0.04, 1), (0.7, 0.08, 0.05, 1), (0.05, 0.2, 0.6, 1)


class Chart:
    def __init__(self, overlay: Overlay) -> None:
        self.overlay, self.heights, self.inked = overlay, Heights(), 0
        self.paper = textured(program("shaders/screen.vert", "shaders/chart.frag"))

    def draw(self, session: Session) -> None:
        for land in session.charted[self.inked :]:
            self.heights.add(square_of(land.middle, REGION))
            self.inked += 1
        self.heights.texture.use(HEIGHTS)
        self.paper.quad(scale=CHART_SCALE)
        world = session.world
        for lane in world.route:
            self.mark("•", middle_of(lane), SMALL / 2, RED_INK)
        for land in session.charted:
            if land.has_port:
                self.mark("•", land.site, MEDIUM * 1.3, BLUE_INK)
            if land.has_fort:
                self.mark("x", land.site, SMALL, RED_INK)
        for number, (name, place) in enumerate(LANDMARKS):
            self.mark(name if world.voyage.found >> number & 1 else "?", place, MEDIUM * 0.8, INK)
        for port in session.pointed_ports():
            self.mark(port_name(port), port.site - (0, 0, 90), SMALL, INK)
        for barb in range(-5, 6):  # an arrowhead
            self.mark("•", world.player.pose.to_world(barb * 6, 0, abs(barb) * 14 - 40), SMALL, INK)
        self.overlay.write("Click a blue port to sail there", 0, 0.938, SMALL * 0.85, INK)

    def mark(self, words: str, place: Vector3, size: float, colour: tuple[float, ...]) -> None:
        """What lies beyond the chart is shown at its edge."""
        x, _, z = (clamp(each / CHART_SCALE, -CHART_SIZE, CHART_SIZE) for each in place - CHART_MIDDLE)
        self.overlay.write(words, x, -z, size, colour)
