"""The part of py13k that never goes into a zip: it finds the project, reads its settings and loads its assets."""
