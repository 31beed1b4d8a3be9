"""Run a simulation in fixed steps, whatever the frame rate."""

LONGEST_FRAME = 0.25  # after a stall the game slows down, rather than freezing to catch up


class Timestep:
    """`blend` says how far the present lies from the last step but one to the last, from 0 to 1. Draw there."""

    def __init__(self, step: float) -> None:
        self.step = step
        self.blend = 0.0

    def advance(self, seconds: float) -> int:
        """How many steps to take, now that `seconds` more have passed."""
        steps, self.blend = divmod(self.blend + min(seconds, LONGEST_FRAME) / self.step, 1)
        return int(steps)
