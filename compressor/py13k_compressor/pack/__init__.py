"""Packers: compress a payload, and say what each of its bytes cost."""
