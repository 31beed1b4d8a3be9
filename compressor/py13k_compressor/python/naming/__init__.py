"""Choices that change only how well a program compresses: its names, and the order of its definitions.

Locals are `a`, `b`, `c` in order of first mention. For `mix`, globals and attributes count up from `Aa` as they appear,
and only the commonest get one letter. Measured on five games, giving out all the single letters is 0.9% worse, giving
each local the same letter in every function 0.2 to 0.6% worse, and aliasing every import 0.3% worse. python-minifier
only prints: its own rewrites add and remove statements, which would lose their origins.
"""
