"""Play dist/odyssey.zip to its ending, by keys and mouse in a real window, and keep pictures of it.

    python -m scripts.odyssey_pictures FOLDER

It plays on a server, where the scripted player can ask how its hero is, beside two other accounts.
"""

import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from scripts.odyssey_project import ZIP  # isort: skip
from odyssey.layout import HEIGHT, MAP, TILE, WIDTH
from odyssey.rules import CITY, DAY, NIGHT, SHARED_REGIONS, SIREN, THE_END, Hero, World
from scripts.desktop import Window, game_window, pixels_near
from scripts.odyssey_host import PASSWORD, Server, eventually, serving
from scripts.odyssey_player import Player

WHEEL_UP, WHEEL_DOWN = 4, 5
GOLD = 0xFC, 0xCC, 0x48
COMPANY = ("Circe", 2, 2, -2), ("Atalanta", 1, 5, 2)  # a name, a calling, and where to go
SETTLING = 1.3  # seconds, for the camera


class Sitting:
    def __init__(self, window: Window, server: Server, folder: Path) -> None:
        self.window, self.server, self.folder = window, server, folder
        self.scale = window.size()[0] // WIDTH
        self.world = World(SHARED_REGIONS)
        self.taken: set[str] = set()

    def enter(self, text: str) -> None:
        self.window.xdotool("type", text)
        self.window.xdotool("key", "Return")

    def snap(self, name: str, wheel: int = 0) -> None:
        """Only the first of each name is kept. With `wheel`, it is taken at the next zoom that way."""
        if name not in self.taken:
            self.taken.add(name)
            self.window.xdotool(
                "mousemove", WIDTH * self.scale - 1, 120 * self.scale, *["click", wheel] if wheel else []
            )
            time.sleep(SETTLING)
            picture = self.window.picture().resize((WIDTH * 2, HEIGHT * 2), Image.Resampling.NEAREST)
            picture.save(self.folder / f"odyssey-{name}.webp", lossless=True)
            if wheel:
                self.window.xdotool("click", WHEEL_UP + WHEEL_DOWN - wheel)

    def play(self) -> None:
        self.window.wait_for(lambda picture: len(pixels_near(picture, GOLD)), "the title")
        self.enter("Reader")
        self.enter(PASSWORD)
        company = [self.server.visitor(name) for name, *_ in COMPANY]
        me, player = self.server.visitor("Reader"), Player(self.world)
        time.sleep(SETTLING)
        self.snap("title")
        self.window.xdotool("key", "Return", "click", WHEEL_DOWN)
        eventually(lambda: me.get("/characters"), "a hero")
        for visitor, (name, calling, x, y) in zip(company, COMPANY, strict=True):
            number = visitor.get("/characters", {"name": name, "calling": calling})["id"]
            visitor.get(f"/characters/{number}/journey", {"x": x, "y": y})
            visitor.get("/view")
        time.sleep(SETTLING * 2)
        self.snap("coast", WHEEL_UP)
        while True:
            view = me.get("/view")
            hero, self.world.clock = Hero(**view["characters"][0]), view["clock"]
            self.world.at(abs(self.world.numbered(hero.place).place) // 1 + 30)
            if hero.chapter == THE_END:
                break
            self.admire(hero)
            self.act(hero, player.move(hero))
        time.sleep(6)
        self.snap("ending")
        print(f"The end, on day {self.world.clock // DAY + 1}, at level {hero.level}")

    def admire(self, hero: Hero) -> None:
        is_in_city = self.world.numbered(hero.place).site == CITY and not hero.route
        if hero.foe == SIREN + 1 and hero.foe_wounds:
            self.snap("cyclops")
        elif is_in_city and self.world.clock % DAY in NIGHT[15:-15]:
            self.snap("night", WHEEL_UP)
        elif (
            is_in_city and hero.chapter == 1 and self.world.clock % DAY not in range(NIGHT.start - 20, NIGHT.stop + 20)
        ):
            self.snap("map")

    def act(self, hero: Hero, move: str | complex | None) -> None:
        if isinstance(move, str):
            self.window.xdotool("key", [*self.world.choices(hero)].index(move) + 1)
        elif move is not None:
            time.sleep(SETTLING)
            way = (move - self.world.regions[hero.place].place) * TILE
            x, y = MAP.centerx + int(way.real), MAP.centery + int(way.imag)
            self.window.xdotool("mousemove", x * self.scale, y * self.scale, "click", 1)
        time.sleep(0.3)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home, "world.sqlite3")) as server,
        game_window([sys.executable, str(ZIP), server.url], HOME=home, SDL_AUDIODRIVER="dummy") as window,
    ):
        Sitting(window, server, Path(sys.argv[1])).play()


if __name__ == "__main__":
    main()
