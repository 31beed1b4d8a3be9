"""An effect or a song, as the report shows it."""

from py13k_builder.assets.audio_preview import AudioPreview, audio_preview
from py13k_compressor.sound.features import Sound
from py13k_compressor.sound.recording import Recording
from py13k_compressor.sound.render import render
from py13k_compressor.sound.score import Score


def preview_of(file: str, sound: Sound, cost: int) -> AudioPreview:
    about = f"{sound.note_count:,} notes" if isinstance(sound, Score) else "Effect"
    return audio_preview(file, Recording(render(sound).clip(-1, 1)), cost, about)
