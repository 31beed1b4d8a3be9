"""Map a packed game's traceback back to the source, by building again."""
