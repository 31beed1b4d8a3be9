"""Models: read, simplify, quantise, traverse, encode. `decode` and `runtime` are the parts that ship.

Why it is this way, as measured on the benchmark's models:

- Flat regions are cut anew, by Delaunay flips: exporters triangulate mirrored halves differently. Without it the files
  are 8% larger.
- Points that repeat share one cell: rounded alone, copies would differ. They keep their nearest cells where sharing
  would make a thin piece vanish.
- Convex polygons only: concave ones save about 1%, and would need ear clipping in the decoder.
- Corners inside flat regions stay: removing them saves 3%, but a flag or a sea needs them.
- Yes-or-no questions: a softmax over all values of a coordinate is a few percent smaller, but over twice as slow.
- A smooth model's gates are sorted by angle: in the stack's order, bones are about 9% larger, and by valence about 6%.
- Its network has a hidden layer: with a linear one, bones are 4 to 6% larger.
- Octal digits in the game's text: the packer wastes 3% on them, and 7% on hexadecimal.
"""
