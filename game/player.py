"""How the player's ship flies."""

from pygame import Vector3

from game.controls import Controls
from game.fleet import KESTREL
from game.ship import STEP, Ship
from py13k.pose import Pose

DRAG = 1.1  # the share of its speed that the ship loses in a second
GRIP = 4  # the same, for sideways drift, which would carry the ship out of the camera's view
REVERSE_THRUST = 0.5
ROLL_RATE = 130
STEERING_RESPONSE = 0.12  # the share of the gap to the wanted spin that closes in a step
BANK = 0.45  # degrees of lean for each degree a second of turn


class Player(Ship):
    """`heading` is the frame of flight, which the camera follows. The ship's own pose leans into turns."""

    def __init__(self, heading: Pose) -> None:
        super().__init__(KESTREL, heading)
        self.heading = heading
        self.spin = Vector3()  # degrees a second: nose up, nose right, roll right

    def fly(self, controls: Controls) -> None:
        x, y = controls.cursor
        wanted = Vector3(y * self.kind.turn_rate, x * self.kind.turn_rate, controls.roll * ROLL_RATE)
        self.spin = self.spin.lerp(wanted, STEERING_RESPONSE)
        pitch, yaw, roll = self.spin * STEP
        heading = self.heading
        heading = heading.turned(heading.right, pitch).turned(heading.up, -yaw).turned(heading.forward, roll)

        thrust = max(controls.thrust, -REVERSE_THRUST)
        self.velocity = self.velocity.lerp(heading.forward * thrust * self.kind.speed, DRAG * STEP)
        self.velocity = self.velocity.lerp(heading.forward * self.velocity.dot(heading.forward), GRIP * STEP)
        self.heading = heading.moved(self.velocity * STEP)
        self.move(self.heading.turned(heading.forward, self.spin.y * BANK))
