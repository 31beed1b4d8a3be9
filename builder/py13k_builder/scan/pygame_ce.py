"""Recognise what pygame-ce 2.5 has and pygame 2.6 lacks."""

from itertools import pairwise

# By the name that comes before each in a dotted path. Names that a game's own objects may well have are left out.
ADDITIONS = {
    "pygame": "Channel Clock Event FRect Font Joystick Sound Window geometry print_debug_info system typing window",
    "Color": "from_cmy from_hex from_hsla from_hsva from_i1i2i3 from_normalized",
    "display": "get_current_refresh_rate get_desktop_refresh_rates get_window_position is_vsync message_box "
    "set_window_position",
    "draw": "aacircle flood_fill",
    "image": "load_animation load_sized_svg",
    "key": "get_just_pressed get_just_released",
    "math": "invlerp remap smoothstep",
    "mixer": "get_driver get_soundfont set_soundfont",
    "mouse": "get_just_pressed get_just_released get_relative_mode set_relative_mode",
    "music": "get_metadata",
    "scrap": "get_text has_text put_text",
    "transform": "box_blur gaussian_blur hsl invert pixelate solid_overlay",
}
SURFACE_METHODS = ("fblits", "get_frect", "premul_alpha_ip")


def is_only_in_pygame_ce(path: str) -> bool:
    """`path` is as in `pygame.FRect`, `pg.FRect`, `key.get_just_pressed` or `screen.fblits`."""
    words = ["pygame" if word == "pg" else word for word in path.split(".")]
    pairs = pairwise(words)
    return words[-1] in SURFACE_METHODS or any(name in ADDITIONS.get(owner, "").split() for owner, name in pairs)
