"""Shaders: expand includes, check the syntax, strip."""
