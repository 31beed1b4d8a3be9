"""Follow imports from the entry, to find the modules and assets that make up a game."""
