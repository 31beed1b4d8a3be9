"""Models: read, simplify, quantise, traverse, encode. `decode` and `runtime` are the parts that ship."""
