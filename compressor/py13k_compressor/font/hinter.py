"""The characters that a font must keep so that others render as before.

FreeType hints a font that has no instructions of its own by measuring a few letters of each script: their heights,
and the width of their stems. Without those, every other letter of the script moves by a pixel.
"""

import unicodedata
from collections.abc import Collection

from fontTools.unicodedata import script

LATIN = "THEZOCQSLU" + "fijkdbhuvxzoescnrpqgy" + "0123456789"
HAN = (
    "田囗他们你來們到和地对對就席我时時會来為能舰說说这這齊军同已愿既星是景民照现現理用置要軍那配里開雷露面顾"
    "个为人以個大有主些因它想意生當看着者自著裡过还进進過道還"
)
CJK = frozenset({"Hani", "Hira", "Kana", "Hang", "Bopo"})
SHARED = frozenset({"Latn", "Zyyy", "Zinh", "Zzzz"})
SHAPERS_OWN = " -\u2010\u25cc"  # HarfBuzz draws these for a rare space or hyphen, and under a stray accent
PUNCTUATION_SPACE = "\u2008"  # and takes this one's width from a full stop or a comma


def with_companions(wanted: Collection[str], present: Collection[str]) -> set[str]:
    """Of the font's characters. Any other script is small enough to keep whole."""
    forms = {*wanted, *unicodedata.normalize("NFD", " ".join(wanted))}
    is_plain = all(each.isascii() and each in present for each in wanted if is_drawn(each))
    scripts = set(map(script, forms)) - SHARED
    kept = forms.union(LATIN, " " if is_plain else SHAPERS_OWN + HAN)
    if PUNCTUATION_SPACE in wanted:
        kept.update(".,")
    if any(map(is_small_letter, wanted)):
        kept.update(filter(is_small_letter, present))
    if any(map(unicodedata.combining, wanted)):
        kept.update(each for each in present if forms.issuperset(unicodedata.normalize("NFD", each)))
    kept.update(each for each in present if scripts - CJK and script(each) in scripts - CJK)
    return kept.intersection(present)


def is_drawn(character: str) -> bool:
    """Icons are for private use, and `str.isprintable` denies those."""
    return character.isprintable() or unicodedata.category(character) == "Co"


def is_small_letter(character: str) -> bool:
    """Superscripts and subscripts are scripts of their own to FreeType."""
    return unicodedata.decomposition(character).startswith(("<super>", "<sub>"))
