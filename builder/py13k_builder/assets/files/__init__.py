"""The files that travel with a game."""
