"""Reef: an endless dive. Gather the pearls that glow in the caves, and breathe at the vents.

The rules, which know nothing of the window:

    cubes     the case table of marching cubes
    seabed    the rock's densities, made and dropped around the diver, with its pearls and vents
    rays      how far a ray gets before it meets the rock
    fish      the boids
    diver     swimming
    dive      air, pearls, and one step of all the above

`mesher`, `tiles`, `view` and `hud` draw them, `sounds` plays them, and `__main__` runs the loop.

- Rock: a density is a profile by height, with a hollow storey for the caves, plus four octaves of simplex noise. The
  slowest also colours it. The noise is taken at every third point, and blended.
- Chunks: nine, of 48 x 36 x 48 cells, surround the diver. A chunk is 16 tiles, and a frame makes one tile's densities
  and meshes one tile, the nearest first. Densities are made a chunk ahead, into one ring of memory.
- Pearls: one may lie on the floor of any roofed tile. Once the rock round it is known, a breadth-first search of at
  most 48 steps looks for roomy water all the way up. Only then does the pearl appear, and one place in ten fails. A
  frame that makes no tile does one search.
- Case table: it is worked out at the start, by walking round the surface's rim on the cube's faces. An ambiguous face
  is always cut the same way, so there are no holes.
- Meshing: a geometry shader marches the cubes, and transform feedback keeps the triangles. It reads the same densities
  and table as the fish do.
- Occlusion: a second pass casts 32 rays from each distinct vertex, and one towards the sun.
- Fog and shafts: exponential fog takes the red, squared-exponential fog adds the water's colour, and linear fog closes
  at 44 cells. Shafts are summed along the line of sight. All is done by vertex, so the backdrop is a grid.
- Caustics: the distance to the nearest point of three skewed lattices, sliced by time. The same function makes the
  rock's polyps.
- Rays: Amanatides-Woo traversal finds the cells, and Möller-Trumbore tests their triangles, for all rays at once.
- Fish: 720 boids of six species, young and old. Sums over neighbours are matrix products. Each fish moves only along
  the ray that it has just cast, and stops short of the rock. In each step up to eight that are blocked search a
  Fibonacci spiral of 32 rays. Those of a dropped chunk are spawned in the new one.
- Sound: a swell of noise, slow notes, bubbles, a heartbeat and chimes, from the kit's `tone`.
"""
