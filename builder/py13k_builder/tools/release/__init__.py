"""`py13k release`: all that a game's page needs."""
