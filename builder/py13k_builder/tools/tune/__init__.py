"""Search for the model, names and order that pack a game smallest."""
