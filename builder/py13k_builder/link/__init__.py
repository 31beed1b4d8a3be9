"""Join a game's modules into one that behaves the same, or say which line makes that impossible."""
