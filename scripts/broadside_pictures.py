"""Take the pictures of Broadside that the docs show. Each is a frame of play, from a place where a voyage was saved.

python -m scripts.broadside_pictures docs/pictures
"""

import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image
from pygame import Vector3

from examples.broadside.game.events import FIRED
from examples.broadside.game.fort import Fort
from examples.broadside.game.landmarks import KRAKEN, LANDMARKS
from examples.broadside.game.session import M, Session, W
from examples.broadside.game.space import NORTH, bearing
from examples.broadside.game.view.scene import Scene
from examples.broadside.game.voyage import Voyage
from py13k.window import open_window
from scripts.broadside_skipper import at_sea, take_the_helm

SIZE, SAVED_SIZE = (1280, 720), (960, 540)
FRAME = 1 / 30
SEASONED = 0, 180, 15, 0, 2, 1, 2, 0, 1  # harm, gold, kills, landmarks and upgrades


class Studio:
    def __init__(self) -> None:
        self.scene = Scene(open_window("Broadside", SIZE))

    def begin(self, x: float, z: float, heading: int, seed: int = 1) -> Session:
        random.seed(seed)
        self.session = at_sea(Voyage(int(x), int(z), heading, *SEASONED))
        return self.session

    def play(self, seconds: float, helm: Callable[[Session], object], until: Callable[[], object] = bool) -> None:
        """Only the effects follow it, which is quicker than drawing it."""
        for _ in range(int(seconds / FRAME)):
            helm(self.session)
            self.session.advance(FRAME)
            self.scene.effects.follow(self.session.world)
            is_over = until()
            self.session.world.events.clear()
            if is_over:
                break

    def look_past_the_ship(self, place: Vector3, aside: float, tilt: float, zoom: float) -> Image.Image:
        session = self.session
        back = bearing(place, session.world.player.pose.position)
        session.orbit, session.tilt, session.zoom = session.astern.zx.angle_to(back.zx) + aside, tilt, zoom
        return self.picture()

    def picture(self) -> Image.Image:
        for _ in range(50):  # the land is built a region to a frame
            self.scene.land.show(self.session.eye())
        self.scene.solids.queue.clear()
        self.scene.draw(self.session)
        return Image.frombytes("RGB", SIZE, self.scene.context.screen.read(SIZE), "raw", "RGB", 0, -1)


def sail_on(session: Session) -> None:
    session.held = {W}


def pictures(studio: Studio) -> Iterator[tuple[str, Image.Image]]:
    world = studio.begin(-100, -200, 0, seed=4).world
    ship = world.player

    def nearest() -> Vector3:
        return min((foe.pose.position for foe in world.targets_of(ship)), key=ship.distance_to)

    def is_moonward() -> bool:
        return bearing(ship.pose.position, nearest()).dot(NORTH) > 0.5

    studio.play(15, take_the_helm)
    studio.play(200, take_the_helm, lambda: len(ship.volley) == 1 and len(world.balls) > 6 and is_moonward())
    studio.play(0.15, take_the_helm)
    yield "battle", studio.look_past_the_ship(nearest(), 45, 9, 46)

    world = studio.begin(-490, 150, -95).world
    studio.play(9, sail_on, lambda: world.time > 3 and any(event[0] == FIRED for event in world.events))
    studio.play(0.15, sail_on)
    fort = min((body for body in world.bodies if isinstance(body, Fort)), key=lambda fort: fort.reach)
    yield "fort", studio.look_past_the_ship(fort.muzzle, -35, 6, 38)

    _, kraken = LANDMARKS[KRAKEN]
    studio.begin(kraken.x - 45, kraken.z + 130, 0)
    studio.play(4.5, sail_on)
    yield "kraken", studio.look_past_the_ship(kraken, 30, 3, 40)

    session = studio.begin(0, 0, 0)
    session.world.voyage.found = 1
    session.press(M)
    session.cursor = Vector3(900, 0, -1060)
    session.world.set_course(*session.pointed_ports())
    yield "chart", studio.picture()


def main(folder: Path) -> None:
    os.environ.update(SDL_VIDEODRIVER="offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, USERPROFILE=home)  # where the voyages are saved
        for name, picture in pictures(Studio()):
            picture.resize(SAVED_SIZE, Image.Resampling.LANCZOS).save(folder / f"broadside-{name}.webp", quality=85)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
