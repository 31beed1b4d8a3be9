"""Shaders: expand includes, preprocess, parse, rewrite, rename, print."""
