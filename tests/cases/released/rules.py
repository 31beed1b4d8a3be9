"""The rules. They know nothing of the window, so you can test them without one.

The glider stays at z = 0, and the world slides towards it from -Z.
"""

import math
import random

SIGHT, BEHIND = 200, 9  # how far the world reaches each way
ROW = 2  # the distance from one spire to the next
GEM_EVERY = 16
FIRST_SPEED, SPEED_GAIN = 30, 0.01  # the gain is for each unit flown
STEERING, GRIP = 0.6, 6  # the sideways speed as a share of the forward one, and how quickly it is reached
WIDEST, LANE, REACH = 30, 2, 1.5  # half-widths: of the sea, of the way between the spires, and of a gem's catch
HEAD_START = 600  # the way is wide at first, and closes in
LOOK_AHEAD = 9
SPIRE, GEM = 1, 2  # parts of the model


def lane(distance: float) -> float:
    """The middle of a winding way that no spire blocks. The gems lie on it."""
    return math.sin(distance / 50) * math.sin(distance / 170) * 16


class Thing:
    """A spire or a gem. `burst` counts the seconds since a gem was caught, and is 0 until then."""

    def __init__(self, part: int, x: float, z: float, size: float) -> None:
        self.part = part
        self.x = x
        self.z = z
        self.size = size
        self.burst = 0.0


class Flight:
    """One go, from the start to a crash. `burst` counts the seconds since that."""

    def __init__(self) -> None:
        self.things: list[Thing] = []
        self.x = self.drift = self.distance = self.burst = 0.0
        self.laid = self.score = self.streak = 0

    def advance(self, seconds: float, steer: float) -> bool:
        """`steer` is from -1 for left to 1 for right. Gives whether the glider hit anything."""
        step = (FIRST_SPEED + self.distance * SPEED_GAIN) * seconds
        if self.burst:
            self.burst += seconds
            step = 0
        self.distance += step
        self.drift += (steer - self.drift) * GRIP * seconds
        self.x = max(-WIDEST, min(WIDEST, self.x + self.drift * STEERING * step))
        self.lay_ahead()

        for thing in self.things:
            thing.z += step
            if thing.burst:
                thing.burst += seconds
        hits = [self.meet(thing, step, seconds) for thing in self.things if step]
        self.things = [thing for thing in self.things if thing.z < BEHIND]
        return any(hits)

    def meet(self, thing: Thing, step: float, seconds: float) -> bool:
        """It looks along the whole of the last step, so that nothing slips by in a long frame."""
        gap = math.hypot(thing.x - self.x, max(0, -thing.z, thing.z - step))
        if thing.part == SPIRE and gap < thing.size:
            self.burst = seconds
            return True
        if thing.part == GEM and 0 <= thing.z < step:
            self.streak = self.streak + 1 if gap < REACH else 0
            self.score += self.streak
            if self.streak:
                thing.burst = seconds
                return True
        return False

    def lay_ahead(self) -> None:
        """Spires are larger further from the lane, which makes a valley of it."""
        while self.laid < self.distance + SIGHT:
            self.laid += ROW
            x, z = lane(self.laid), self.distance - self.laid
            aside = random.uniform(-1, 1) ** 3 * 120
            size = 1 + abs(aside) * random.uniform(0, 0.15)
            if abs(aside) > LANE + size + HEAD_START / self.laid:
                self.things.append(Thing(SPIRE, x + aside, z, size))
            if self.laid % GEM_EVERY == 0:
                self.things.append(Thing(GEM, x, z, 0.4))

    def autopilot(self) -> float:
        """How to steer to follow the gems, as the glider does behind the title."""
        return (lane(self.distance + LOOK_AHEAD) - self.x) / (LOOK_AHEAD * STEERING)
