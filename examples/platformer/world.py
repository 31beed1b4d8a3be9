"""The rules. They know nothing of the window, so you can test them without one.

Distances are in pixels, with y downwards, and times are in steps.
"""

from level import COIN, DOOR, HERO, LANTERN, LAST_SOLID, LIT_LANTERN, MUSHROOM, SLIME, SPIKES, TILE, Thing

STEP_MILLISECONDS = 16
RUN_SPEED, GRIP = 2, 0.2  # the top speed, and the share of the way to it that each step goes
JUMP_SPEED, MUSHROOM_SPEED, FASTEST_FALL = 4.6, 8.5, 6
GRAVITY, HELD_GRAVITY = 0.4, 0.2  # the hero rises further while jump is held
COYOTE_TIME = 6  # a jump still works this long after running off an edge
JUMP_BUFFER = 6  # and when it is pressed this long before landing
HURT_TIME = 40
RETURN_HEIGHT = FASTEST_FALL + 1  # the hero drops back in, and so stomps any slime that is waiting there
SLIME_SPEED = 0.4
LEFT, MIDDLE, RIGHT, HEAD, FEET = 4, 8, 12, 4, 15.9  # within the hero's tile
REACH, HARM_REACH = 12, 6  # how near the hero comes to touch a thing, and from above to be hurt by it
COIN_POINTS, STOMP_POINTS = 10, 20
PAR_SECONDS = 100  # each second under this is a point

# The events that a step can report.
JUMPED, COLLECTED, STOMPED, BOUNCED, LIT, HURT, WON = 0, 1, 2, 3, 4, 5, 6


class World:
    """One go at a level. The level needs a hero, and ends where its ground does."""

    def __init__(self, things: list[Thing]) -> None:
        self.things = things
        self.ground = {(thing.x, thing.y) for thing in things if thing.tile <= LAST_SOLID}
        self.right = max(x for x, y in self.ground)
        self.bottom = max(y for x, y in self.ground)
        self.hero = next(thing for thing in things if thing.tile == HERO)
        self.checkpoint = self.hero.x, self.hero.y
        self.steps = self.score = self.coyote_time = self.jump_held = self.hurt_time = 0
        self.is_won = False
        self.events: list[int] = []

    def seconds(self) -> int:
        return self.steps * STEP_MILLISECONDS // 1000

    def is_solid(self, x: float, y: float) -> bool:
        return (x - x % TILE, y - y % TILE) in self.ground

    def is_hero_blocked(self) -> bool:
        return any(self.is_solid(self.hero.x + x, self.hero.y + y) for x in (LEFT, RIGHT) for y in (HEAD, FEET))

    def step(self, steer: int, jump: bool) -> list[int]:
        """`steer` is -1 for left, 0, or 1 for right. Gives what happened."""
        hero = self.hero
        self.events = []
        self.steps += 1
        self.jump_held = self.jump_held + 1 if jump else 0
        hero.dy = min(hero.dy + (HELD_GRAVITY if jump and hero.dy < 0 else GRAVITY), FASTEST_FALL)
        if self.hurt_time:
            self.hurt_time -= 1
            hero.y += hero.dy
            if not self.hurt_time:
                hero.x, hero.y = self.checkpoint
                hero.y -= RETURN_HEIGHT
        else:
            self.run(steer)
            self.fall()
        for thing in self.things[:]:
            if thing.tile == SLIME:
                self.patrol(thing)
            if abs(thing.x - hero.x) < REACH and abs(thing.y - hero.y) < REACH and not self.hurt_time:
                self.touch(thing)
        return self.events

    def run(self, steer: int) -> None:
        hero = self.hero
        hero.facing = steer or hero.facing
        hero.dx += (steer * RUN_SPEED - hero.dx) * GRIP
        hero.x += hero.dx
        if self.is_hero_blocked() or not 0 <= hero.x <= self.right:
            hero.x -= hero.dx
            hero.dx = 0

    def fall(self) -> None:
        hero = self.hero
        self.coyote_time -= 1
        hero.y += hero.dy
        if self.is_hero_blocked():
            if hero.dy > 0:
                self.coyote_time = COYOTE_TIME
                hero.y -= hero.y % TILE  # flush with the ground
            else:
                hero.y -= hero.dy
            hero.dy = 0
        if self.coyote_time > 0 and 0 < self.jump_held <= JUMP_BUFFER:
            self.launch(JUMP_SPEED, JUMPED)
        if hero.y > self.bottom:
            self.hurt()

    def launch(self, speed: float, event: int) -> None:
        self.hero.dy = -speed
        self.coyote_time = 0
        self.events.append(event)

    def hurt(self) -> None:
        """The hero tumbles through everything, and then is back at the last lantern."""
        self.hurt_time = HURT_TIME
        self.launch(JUMP_SPEED, HURT)

    def patrol(self, slime: Thing) -> None:
        """It turns at a wall or an edge."""
        slime.x += slime.facing * SLIME_SPEED
        nose = slime.x + MIDDLE + slime.facing * MIDDLE
        if self.is_solid(nose, slime.y) or not self.is_solid(nose, slime.y + TILE):
            slime.facing = -slime.facing

    def touch(self, thing: Thing) -> None:
        if thing.tile == COIN:
            self.things.remove(thing)
            self.score += COIN_POINTS
            self.events.append(COLLECTED)
        elif thing.tile == SLIME and self.hero.dy > 0:
            self.things.remove(thing)
            self.score += STOMP_POINTS
            self.launch(JUMP_SPEED, STOMPED)
        elif thing.tile in (SLIME, SPIKES) and thing.y - self.hero.y < HARM_REACH:
            self.hurt()
        elif thing.tile == MUSHROOM and self.hero.dy >= 0:
            self.launch(MUSHROOM_SPEED, BOUNCED)
        elif thing.tile == LANTERN:
            thing.tile = LIT_LANTERN
            self.checkpoint = thing.x, thing.y
            self.events.append(LIT)
        elif thing.tile == DOOR and not self.is_won:
            self.is_won = True
            self.score += max(0, PAR_SECONDS - self.seconds())
            self.events.append(WON)
