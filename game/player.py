"""How the player's ship flies and fights."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Vector3

from game.aim import cursor_aim
from game.arsenal import PLAYER_WEAPONS
from game.camera import Camera
from game.events import BOOSTED, REARMED
from game.fleet import KESTREL
from game.laser import first_hit, ships_near
from game.ship import Ship
from game.space import STEP, unit

if TYPE_CHECKING:
    from game.controls import Controls
    from game.ship import Arena
    from py13k.pose import Pose

DRAG = 1.1  # the share of its speed that the ship loses in a second
GRIP = 4  # the same, for sideways drift, which would carry the ship out of the camera's view
REVERSE_THRUST, BOOST_THRUST = 0.5, 3
BOOST_SECONDS, BOOST_RECOVERY = 3, 0.15  # the second is the share that comes back in a second
ROLL_RATE = 130
STEERING_RESPONSE = 0.12  # the share of the gap to the wanted spin that closes in a step
BANK = 0.45  # degrees of lean for each degree a second of turn
FULL_SHIELD, SHIELD_DELAY, SHIELD_RECOVERY = 16, 3, 3
REPAIR_RANGE, REPAIR_RATE = 110, 1  # the range is from the middle of the base
HARMLESS_SPEED = 25
STILL_IN_WARP = 60  # a ship that is faster than this passes through: nobody could dodge it
BOUNCE, CRASH_DAMAGE = 0.5, 0.06  # the second is for each unit of speed


class Player(Ship):
    """`heading` is the frame of flight, which the camera follows. The ship's own pose leans into turns."""

    def __init__(self, heading: Pose) -> None:
        super().__init__(KESTREL, heading)
        self.heading = heading
        self.spin = Vector3()  # degrees a second: nose up, nose right, roll right
        self.shield = FULL_SHIELD
        self.boost: float = 1
        self.boosting = False

    def act(self, world: Arena) -> None:
        controls = world.controls
        if self.weapon is not PLAYER_WEAPONS[controls.weapon]:
            self.weapon = PLAYER_WEAPONS[controls.weapon]
            world.report(REARMED, self)
        if controls.firing and self.since_shot > self.weapon.reload:
            world.fire(self, cursor_aim(world, Camera(world.eye, controls.aspect).ray(controls.cursor)), world.target)

        # An empty boost must recover a little before it lights again, or it would stutter.
        boosting = controls.boosting and self.boost > (0 if self.boosting else 0.3)
        if boosting > self.boosting:
            world.report(BOOSTED, self)
        self.boosting = boosting
        self.boost = min(self.boost + (-1 / BOOST_SECONDS if boosting else BOOST_RECOVERY) * STEP, 1)
        if self.since_hit > SHIELD_DELAY:
            self.shield = min(self.shield + SHIELD_RECOVERY * STEP, FULL_SHIELD)
        if self.position.distance_to(world.base.position) < REPAIR_RANGE:
            self.repair(REPAIR_RATE * STEP)

        nose = self.position + self.velocity * STEP + unit(self.velocity) * self.radius
        crash = first_hit(ships_near(world.ships, self.position, 0, self), self.position, nose)
        if crash and crash[0].velocity.length() < STILL_IN_WARP:
            ship, point = crash
            closing = self.velocity - ship.velocity
            if closing.length() > HARMLESS_SPEED:
                world.hurt(self, point, closing.length() * CRASH_DAMAGE)
            # It leaves faster than that ship is coming, or it would be run over.
            self.velocity = ship.velocity * 2 - closing * BOUNCE
        self.fly(controls)

    def fly(self, controls: Controls) -> None:
        x, y = controls.cursor
        wanted = Vector3(y * self.kind.turn_rate, x * self.kind.turn_rate, controls.roll * ROLL_RATE)
        self.spin = self.spin.lerp(wanted, STEERING_RESPONSE)
        pitch, yaw, roll = self.spin * STEP
        heading = self.heading
        heading = heading.turned(heading.right, pitch).turned(heading.up, -yaw).turned(heading.forward, roll)

        thrust = BOOST_THRUST if self.boosting else max(controls.thrust, -REVERSE_THRUST)
        self.velocity = self.velocity.lerp(heading.forward * thrust * self.kind.speed, DRAG * STEP)
        self.velocity = self.velocity.lerp(heading.forward * self.velocity.dot(heading.forward), GRIP * STEP)
        self.heading = heading.moved(self.velocity * STEP)
        self.move(self.heading.turned(heading.forward, self.spin.y * BANK))
