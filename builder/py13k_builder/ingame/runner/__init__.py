"""The program in a standalone archive, which plays a zip for someone who has no Python.

It is two processes. The game's own does what `python game.zip` does. Beside it waits the attendant, which shows the
splash and any message, and so is still there to do that when a driver has taken the game's process down.

The game has a process to itself because unpacking holds Python's lock for seconds. On Windows, a program that the game
starts inherits PyInstaller's DLL folder.
"""
