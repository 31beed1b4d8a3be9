"""Fonts: keep only some glyphs, which then render as they did."""
