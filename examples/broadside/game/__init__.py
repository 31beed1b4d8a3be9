"""Broadside, a pirate voyage. Everything outside `view` and `speakers` is rules, and needs no window.

- Waves: two octaves of value noise with an integer hash, so that Python and the GPU agree to 5 mm.
- Ocean: rings round the ship, ever wider, with no vertex buffer. Normals come from two more samples, and shallows and
  surf from a texture of the land's height.
- Shadows: one map, which follows the ship by whole texels so that nothing crawls. It is read a little off the surface,
  in place of a bias in depth that would part a shadow from its mast.
- Gunnery: pitch and yaw for a fixed muzzle speed, refined six times to lead the mark. A fort always aims to hit, and a
  miss is the same shot with less powder.
- World: one region of 192 metres is made in each frame, in a spiral. Its highest point picks the biome: palm isles get
  ports, and crags get forts.
- Routes: A* on squares of 24 metres that are deep all over, within 16 squares of the box of the two ends.
- The Kraken: a cone is added to the land's height, so whatever keeps ships, foes and the camera off a shore keeps them
  off it.
- Lettering: the game's own italic, with no font file. A letter is a few strokes on a grid, rounded by Chaikin's corner
  cutting and inked with a slanted nib, which makes the thicks and thins.

Haze, lamps and the place in the shadow map are worked out for each vertex, because a software renderer pays dearly for
each uniform that a pixel reads. For the same reason there is no anti-aliasing.
"""
