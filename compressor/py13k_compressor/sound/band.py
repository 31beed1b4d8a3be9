"""The game's own effects, as instruments for MIDI."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.instruments import drum_for, tone_for
from py13k_compressor.sound.score import MIDDLE_C, Instrument

DRUM_CHANNEL = 10
MIDDLE_C_HERTZ = 261.6


@dataclass(frozen=True)
class Band:
    """Channels and programs are counted from 1, as editors show them."""

    channels: Mapping[int, Effect] = field(default_factory=dict)
    programs: Mapping[int, Effect] = field(default_factory=dict)
    drums: Mapping[int, Effect] = field(default_factory=dict)

    def voice(self, channel: int, program: int, key: int) -> tuple[Instrument, int]:
        """An instrument, and the pitch to play it at. An effect is tuned to the key, unless it is a drum."""
        if channel == DRUM_CHANNEL:
            own = self.drums.get(key) or self.channels.get(channel)
            return (own, MIDDLE_C) if own else drum_for(key)
        if own := self.channels.get(channel) or self.programs.get(program):
            return own._replace(frequency=MIDDLE_C_HERTZ), key
        return tone_for(program), key
