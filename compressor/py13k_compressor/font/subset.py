"""Subset a TrueType or OpenType font with fontTools, keeping all that FreeType and HarfBuzz use."""

import io
import logging
import re
import struct
from collections.abc import Collection
from typing import Any

from fontTools import subset
from fontTools.otlLib import builder
from fontTools.ttLib import TTFont

from py13k_compressor.font.hinter import with_companions

SIGNATURES = b"\0\1\0\0", b"true", b"OTTO", b"wOFF"
UNREAD = [
    "BASE",
    "BDF ",
    "DSIG",
    "FFTM",
    "JSTF",
    "LTSH",
    "MATH",
    "PCLT",
    "PfEd",
    "VDMX",
    "gasp",
    "meta",
    "prop",
    "webf",
]
# These change how text is drawn, and fontTools cannot subset them, or not with the same result.
BEYOND_US = {"morx", "mort", "kerx", "trak", "Silf", "fvar", "bdat", "bloc", "SVG ", "sbix"}
FAMILY_AND_STYLE = [1, 2, 16, 17, 21, 22]
COPYRIGHT, LICENCE = [0], [13, 14]
WAIVES_NOTICE = re.compile(r"(Creative Commons Zero|CC0)[^;]{0,30}|\S+creativecommons\.org/\w+/zero/\S*")
MAC_ROMAN = 1, 0, 0  # a platform, an encoding of one byte for each character, and a language
DIRECTORY_START, ENTRY_SIZE = 12, 16

logging.getLogger("fontTools").addHandler(logging.NullHandler())


def open_font(content: bytes) -> Any:
    """None if it is damaged, or of a kind that is left as it is."""
    try:
        font = TTFont(io.BytesIO(content), recalcBBoxes=False, recalcTimestamp=False)
        return (
            font
            if content.startswith(SIGNATURES) and font.getBestCmap() and BEYOND_US.isdisjoint(font.keys())
            else None
        )
    except Exception:  # fontTools raises many kinds
        return None


def characters_in(content: bytes) -> frozenset[str]:
    return frozenset(map(chr, font.getBestCmap())) if (font := open_font(content)) else frozenset()


def subset_font(
    content: bytes, wanted: Collection[str] | None, *, keeps_names: bool, keeps_notice: bool = True
) -> bytes | None:
    """With None it keeps every character, and loses only its metadata."""
    try:
        font, substitutes = subset_once(content, wanted)
        # A ligature is hinted by the script of its own character, so it must keep that.
        if wanted is not None and substitutes:
            font, _ = subset_once(content, {*wanted, *substitutes})
        if keeps_notice and has_notice_only_as_woff(font):
            return None
        prune_names(font, keeps_names, keeps_notice)
        font["head"].created = font["head"].modified = 0
        font.flavor = None
        font.save(file := io.BytesIO())
    except Exception:  # fontTools raises many kinds
        return None
    return without_checksums(file.getvalue())


def subset_once(content: bytes, wanted: Collection[str] | None) -> tuple[Any, set[str]]:
    """Also gives the characters that it has dropped, though their glyphs stay as substitutes for others."""
    font = open_font(content)
    anchor_positioning(font)
    glyphs = {chr(code): glyph for code, glyph in font.getBestCmap().items()}
    options = subset.Options(
        legacy_kern=True,
        notdef_outline=True,
        name_IDs=FAMILY_AND_STYLE + COPYRIGHT + LICENCE,
        name_legacy=True,
        name_languages=["*"],
        drop_tables=[tag.strip() for tag in UNREAD],
    )
    kept, subsetter = set(glyphs) if wanted is None else with_companions(wanted, glyphs), subset.Subsetter(options)
    selectors = [code for table in font["cmap"].tables for code in getattr(table, "uvsDict", ())]  # of variant forms
    subsetter.populate(
        text="".join(kept), unicodes=[code for code in selectors if wanted is None or chr(code) in wanted]
    )
    subsetter.subset(font)
    added = subsetter.glyphs_gsubed - {glyphs[each] for each in kept}
    return font, {character for character, glyph in glyphs.items() if glyph in added}


def has_notice_only_as_woff(font: Any) -> bool:
    """WOFF has XML metadata of its own, for which a plain font has no place."""
    metadata = getattr(font.flavorData, "metaData", None) or b""
    named = {each.nameID for each in font["name"].names} if "name" in font else set()
    notices = (b"<copyright", COPYRIGHT), (b"<license", LICENCE)
    return any(tag in metadata and named.isdisjoint(numbers) for tag, numbers in notices)


def prune_names(font: Any, keeps_names: bool, keeps_notice: bool) -> None:
    """Most licences want their notice in every copy. Each of its texts stays once, however many platforms had it."""
    if "name" not in font:
        return
    table = font["name"]
    texts = {(each.nameID, each.toUnicode("replace").strip()): each for each in table.names}
    terms = [text for number, text in texts if text and number in LICENCE]
    is_waived = bool(terms) and all(map(WAIVES_NOTICE.fullmatch, terms))
    table.names = [each for each in table.names if keeps_names and each.nameID in FAMILY_AND_STYLE]
    for (number, text), record in texts.items():
        if keeps_notice and not is_waived and text and number in COPYRIGHT + LICENCE:
            if text.isascii() and not table.getName(number, *MAC_ROMAN):
                table.setName(text, number, *MAC_ROMAN)
            else:
                table.names.append(record)
    if not table.names:
        del font["name"]


def anchor_positioning(font: Any) -> None:
    """Give kerning a rule that does nothing. If it were pruned, HarfBuzz would turn to the older `kern` table."""
    table = font["GPOS"].table if "GPOS" in font else None
    if table and table.FeatureList and table.LookupList:
        rule = builder.buildSinglePosSubtable(
            {font.getGlyphName(0): builder.buildValue({"XAdvance": 0})}, font.getReverseGlyphMap()
        )
        table.LookupList.Lookup.append(builder.buildLookup([rule]))
        table.LookupList.LookupCount += 1
        for record in table.FeatureList.FeatureRecord:
            if record.FeatureTag in ("kern", "mark"):
                record.Feature.LookupListIndex = [*record.Feature.LookupListIndex, len(table.LookupList.Lookup) - 1]
                record.Feature.LookupCount += 1


def without_checksums(content: bytes) -> bytes:
    """FreeType does not read them, and they do not compress."""
    font = bytearray(content)
    for entry in range(int.from_bytes(font[4:6])):
        tag, _, offset, _ = struct.unpack_from(">4s3I", font, at := DIRECTORY_START + ENTRY_SIZE * entry)
        font[at + 4 : at + 8] = bytes(4)
        if tag == b"head":
            font[offset + 8 : offset + 12] = bytes(4)
    return bytes(font)
