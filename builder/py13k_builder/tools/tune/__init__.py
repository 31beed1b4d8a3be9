"""Search for the model, names and order that pack a game smallest.

It prints the program once, with a mark for each name, so a candidate is a `str.translate` and a score. It climbs by
small random steps, and favours the kinds of step that have lately paid.
"""
