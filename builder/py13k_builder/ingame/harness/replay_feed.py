"""The feed of a replay."""

from collections import deque
from typing import Any

from py13k_builder.ingame.harness.timeline import Action, Feed

Step = list[Any]
"""The number of a beat within its frame, the milliseconds that had passed, and then the player's actions."""

LONGEST_OVERSTAY = 1000  # milliseconds


class ReplayFeed:
    """A game that has changed since the recording makes other beats. It still gets all the input, frame by frame."""

    def __init__(self, frames: list[list[Step]], afterwards: Feed) -> None:
        self.frames, self.afterwards = deque(frames), afterwards
        self.steps = deque(self.frames.popleft())
        self.beats = self.overstay = 0
        self.is_over = False

    def beat(self, now: int, until: int, wants_input: bool) -> tuple[int, list[Action]]:
        actions: list[Action] = []
        while self.steps and self.steps[0][0] <= self.beats:
            _, passed, *done = self.steps.popleft()
            now += passed
            actions += done
        self.beats += 1
        if self.is_over:
            now, done = self.afterwards.beat(now, max(now, until), wants_input)
            return now, actions + done
        # The recorded game never waited without a step to show for it. This one wants input from a later frame.
        self.overstay += 0 if self.steps else max(until - now, 0)
        if self.overstay > LONGEST_OVERSTAY:
            self.turn()
        return max(now, until), actions

    def next_frame(self) -> None:
        self.overstay = 0
        self.turn()
        if self.is_over:
            self.afterwards.next_frame()

    def turn(self) -> None:
        self.is_over = not self.frames
        overdue = [[0, *step[1:]] for step in self.steps]
        self.steps = deque(overdue + (self.frames.popleft() if self.frames else []))
        self.beats = 0
