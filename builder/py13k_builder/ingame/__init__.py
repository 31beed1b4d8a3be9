"""What runs inside a game's process when it plays from source. None of it goes into a zip."""
