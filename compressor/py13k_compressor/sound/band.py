"""The game's own effects, as instruments for MIDI."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.instruments import drum_for, tone_for
from py13k_compressor.sound.performance import Played
from py13k_compressor.sound.score import MIDDLE_C, Instrument

MIDDLE_C_HERTZ = 261.6


@dataclass(frozen=True)
class Band:
    """Channels and programs are counted from 1, as editors show them."""

    channels: Mapping[int, Effect] = field(default_factory=dict)
    programs: Mapping[int, Effect] = field(default_factory=dict)
    drums: Mapping[int, Effect] = field(default_factory=dict)

    def voice(self, note: Played) -> tuple[Instrument, int]:
        """An instrument, and the pitch to play it at. An effect is tuned to the key, unless it is a drum."""
        if note.is_drum:
            own = self.drums.get(note.pitch) or self.channels.get(note.channel)
            return (own, MIDDLE_C) if own else drum_for(note.pitch)
        if own := self.channels.get(note.channel) or self.programs.get(note.program):
            return own._replace(frequency=MIDDLE_C_HERTZ), note.pitch
        return tone_for(note.program), note.pitch
