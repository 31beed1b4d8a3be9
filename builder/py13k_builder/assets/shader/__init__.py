"""A game's shaders, and the Python that has to agree with them."""
