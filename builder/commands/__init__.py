"""The commands: each reads its flags, calls the stage that does the work, and prints the result."""
