"""The code that ships in a game that calls `model()`."""
