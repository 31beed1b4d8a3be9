"""What a game's sounds need of the player, and the player that is cut down to that."""

import ast
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from py13k_compressor.python.program import clone
from py13k_compressor.python.specialise import specialise
from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.fold import fold, reorder_parameters
from py13k_compressor.sound.score import Score, Tone
from py13k_compressor.sound.sfxr_effect import SfxrEffect
from py13k_compressor.sound.shipped import sfxr, units

SHIPPED = Path(units.__file__).parent
PACKAGE = units.__name__.rpartition(".")[0]
SHAPES = ("TRIANGLE", "SAW", "TANGENT", "NOISE", "SQUARE", "BUZZ")
SFXR_SHAPES = ("SAW", "SINE", "NOISE")
FLOATS = 3  # as a WAV file says it

Sound = Effect | SfxrEffect | Score


@dataclass(frozen=True)
class Signature:
    """What a synthesiser is called with.

    `parameters` are those that some effect changes, the commonest first, so that most effects can leave out the last.
    `constants` are the others. `absent_shapes` are the names of the waves that no effect has.
    """

    parameters: tuple[str, ...]
    constants: tuple[tuple[str, float], ...]
    absent_shapes: frozenset[str]

    def applied(self, tree: ast.Module) -> ast.Module:
        fold(tree, dict(self.constants), self.absent_shapes)
        reorder_parameters(next(node for node in tree.body if isinstance(node, ast.FunctionDef)), self.parameters)
        return tree


@dataclass(frozen=True)
class Features:
    """Each that is a bool is the switch of the same name in the player."""

    zzfx: Signature
    sfxr: Signature
    uses_numpy: bool
    has_zzfx: bool  # apart from songs
    has_sfxr: bool
    has_negative_repeat: bool
    has_tones: bool
    has_effects: bool  # as instruments
    has_tempos: bool
    has_ties: bool
    has_stereo: bool
    is_cached: bool

    @property
    def modules(self) -> tuple[str, ...]:
        return "units", "synth_numpy" if self.uses_numpy else "synth", *(["sfxr"] if self.has_sfxr else []), "sequencer"

    def specialised(self, module: str, tree: ast.Module) -> ast.Module:
        """`module` is the last word of its name."""
        switches = {name.upper(): value for name, value in vars(self).items() if isinstance(value, bool)}
        switches |= {f"HAS_{name.upper()}": name in self.zzfx.parameters for name in ("curve", "decay", "repeat")}
        switches["IS_STEADY"] = {"slide", "delta_slide", "jump"}.isdisjoint(self.zzfx.parameters)
        tree = specialise(clone(tree), switches)
        if module in ("synth", "synth_numpy", "sfxr"):
            return (self.sfxr if module == "sfxr" else self.zzfx).applied(tree)
        needed = {"is_stereo": self.has_stereo, "pan": self.has_stereo, "tie": self.has_ties, "decay": self.has_tones}
        constants = {name: 0 for name in needed if not needed[name]}
        if self.uses_numpy or not (self.has_tones or self.has_effects):
            constants["encoding"] = FLOATS
        return fold(tree, constants)


def needs(sounds: Iterable[Sound], *, uses_numpy: bool, is_cached: bool = False) -> Features:
    sounds = list(sounds)
    songs = [sound for sound in sounds if isinstance(sound, Score)]
    tracks = [track for song in songs for track in song.tracks]
    instruments = {track.instrument for track in tracks if isinstance(track.instrument, Effect)}
    effects = {sound for sound in sounds if isinstance(sound, Effect)}
    others = {sound for sound in sounds if isinstance(sound, SfxrEffect)}
    zzfx = effects | instruments
    shapes = {name for name in SHAPES if all(effect.shape != getattr(units, name) for effect in zzfx)}
    waves = {name for name in SFXR_SHAPES if all(effect.wave_type != getattr(sfxr, name) for effect in others)}
    return Features(
        signature(zzfx, Effect(lead=min((effect.lead for effect in zzfx), default=0)), shapes),
        signature(others, SfxrEffect(), waves),
        uses_numpy,
        has_zzfx=bool(effects),
        has_sfxr=bool(others),
        has_negative_repeat=any(effect.repeat < 0 for effect in zzfx),
        has_tones=any(isinstance(track.instrument, Tone) for track in tracks),
        has_effects=bool(instruments),
        has_tempos=any(len(song.tempos) > 1 for song in songs),
        has_ties=any(note.skip or note.is_tied for track in tracks for note in track.notes),
        has_stereo=any(song.channels > 1 for song in songs),
        is_cached=is_cached,
    )


def signature(effects: Collection[Effect | SfxrEffect], usual: Effect | SfxrEffect, absent: set[str]) -> Signature:
    """The volume and the frequency always come first, since a song changes them."""
    values = dict(list(usual._asdict().items())[2:])
    uses = {name: sum(getattr(effect, name) != value for effect in effects) for name, value in values.items()}
    varied = sorted((name for name in values if uses[name]), key=lambda name: -uses[name])
    constants = tuple((name, value) for name, value in values.items() if not uses[name])
    return Signature((*usual._fields[:2], *varied), constants, frozenset(absent))


def player(features: Features, *more: Path) -> dict[str, Any]:
    """The globals of the code that a game with these features ships, and of `more` modules that build on it."""
    scope: dict[str, Any] = {}
    for path in (*(SHIPPED / f"{name}.py" for name in features.modules), *more):
        exec(compiled(features, path), scope)
    return scope


@cache
def compiled(features: Features, path: Path) -> Any:
    tree = features.specialised(path.stem, parsed(path))
    body = [node for node in tree.body if not getattr(node, "module", "").startswith(PACKAGE)]
    return compile(ast.Module(body, []), str(path), "exec")


@cache
def parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())
