"""`run --watch`: keep a game in step with its source."""
