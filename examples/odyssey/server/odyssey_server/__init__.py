"""The shared world of Odyssey: a REST API over the game's own rules."""
