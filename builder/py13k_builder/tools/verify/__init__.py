"""Plays that repeat: record one, and run a source and its zip through one side by side."""
