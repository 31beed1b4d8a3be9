"""The player. `sound/features.py` cuts it down to what a game's sounds use."""
