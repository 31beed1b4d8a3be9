"""Whole models: a mesh with its textures, normals, nodes and clips.

A model for `model()` is a mesh whose parts are each a material and a node, and then up to three passes over its
corners, in the order that their polygons were decoded: texture coordinates, joints with their weights, and smoothing
groups. `corners.py` reads all three alike. It offers, in turn:

1. The values at this vertex in the faces across either edge.
2. Those that came after the last corner's value at a congruent corner, or along an edge of this length. That finds
   mirrored and repeated parts, under any turn.
3. Others at this vertex, after this value, or at this height.
4. For a coordinate, where the corner would be if the face lay flat on the texture.

A value that is none of these is spelt out like a position. Triangles are joined into a polygon only where all that they
carry is one linear function of the plane.

Nodes are glTF's: a translation, a quaternion and a scale. The mesh is stored in the bind pose, so the decoder works out
the inverse bind matrices, and a different rest pose is a clip with no name. Skins that disagree about a joint get nodes
of their own inside it. A clip is a curve for each number that changes, which adds to the bind pose. Each curve has its
own keys and its own unit, both as coarse as its leverage on the vertices allows. The encoder then measures every vertex
at four times to a frame, and tightens all of them until the error holds.
"""
