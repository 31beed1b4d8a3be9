"""Rewrites that leave every pixel as it was. docs/shaders.md lists them."""
