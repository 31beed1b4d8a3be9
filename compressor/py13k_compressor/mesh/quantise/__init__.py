"""Quantise a model, as convex polygons and the symmetries among them. Nothing is lost after this stage."""

BITS = range(4, 17)
