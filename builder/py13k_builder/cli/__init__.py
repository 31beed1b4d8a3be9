"""Flags in, words out: each command reads its flags, calls the tool that does the work, and prints the result."""
