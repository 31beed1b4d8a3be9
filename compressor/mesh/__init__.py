"""Models: read .obj, quantise, encode. `decode` is the part that ships."""
