"""The game's side of `run --watch`."""
