"""Code that ships, and runs before the game. Each module has one function; the build sets its constants."""
