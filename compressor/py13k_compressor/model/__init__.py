"""Whole models: a mesh with its textures, normals, nodes and clips."""
