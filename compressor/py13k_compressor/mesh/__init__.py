"""Models: read, simplify, put on a grid, walk, encode. `decode` and `stock` are the parts that ship."""
