"""A sound effect, as the sliders of jsfxr."""

from typing import NamedTuple


class SfxrEffect(NamedTuple):
    """By their names in its JSON, less the `p_`."""

    sound_vol: float = 0.5
    base_freq: float = 0.3
    wave_type: float = 0
    env_attack: float = 0
    env_sustain: float = 0.3
    env_punch: float = 0
    env_decay: float = 0.4
    freq_limit: float = 0
    freq_ramp: float = 0
    freq_dramp: float = 0
    vib_strength: float = 0
    vib_speed: float = 0
    arp_mod: float = 0
    arp_speed: float = 0
    duty: float = 0
    duty_ramp: float = 0
    repeat_speed: float = 0
    pha_offset: float = 0
    pha_ramp: float = 0
    lpf_freq: float = 1
    lpf_ramp: float = 0
    lpf_resonance: float = 0
    hpf_freq: float = 0
    hpf_ramp: float = 0
