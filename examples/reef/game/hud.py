"""The words on the screen, and the gauge of air. Heights and sizes are in half-heights of the window."""

from .dive import LOW_AIR, Dive
from .view import GAUGE, View

SMALL, LARGE = 0.04, 0.17


def draw_hud(view: View, dive: Dive) -> None:
    score = ["Pearls  ", *f"{dive.pearls:d}"]
    if dive.air and not dive.paused:
        view.write(score, 0.88, SMALL * (1.3 + dive.gleam))
        view.write(["Find a column of bubbles" if dive.air < LOW_AIR else "Air"], -0.81, SMALL)
        view.sprite(GAUGE, 0, -0.88, 0.012, dive.air)
        return
    if dive.dives:
        view.write(["PAUSED" if dive.paused else "OUT OF AIR"], 0.35, LARGE)
        view.write(score, 0.1, SMALL * 1.3)
    else:
        view.write(["R E E F"], 0.35, LARGE)
        view.write(["Find pearls in the caves, and air at the vents"], 0.1, SMALL * 1.3)
    if dive.best:
        view.write(["Best  ", *f"{dive.best:d}"], -0.05, SMALL * 1.3)
    view.write(["Enter to dive, W to swim, the cursor to steer"], -0.81, SMALL)
    view.write(["P to pause, F for fullscreen"], -0.9, SMALL)
