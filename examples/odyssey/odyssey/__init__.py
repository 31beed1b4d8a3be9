"""Odyssey: carry an oar inland, until someone asks what it is.

- `rules.py`: all the rules, with no pygame. The game runs it offline. Online the server does, and the game uses it only
  to draw the land and list the choices.
- The land: regions are made one by one in a square spiral. Two octaves of simplex noise give a height, which gives the
  biome, and its finer digits place cities and ruins. There is one seed, for which the story's places were chosen.
- Routes: A* over dry regions, four ways.
- Coasts: a dual grid: each cell lies between four regions, and each ground has five shapes, which are turned to fit.
  Fog is one more ground, and surf has three frames.
- Night: a light map with rings of lamplight, multiplied over the land.
- Art: `tiles.png` has 89 distinct tiles of 12 x 12 and `figures.png` seven of 24 x 24, in 15 colours. `font.png` is a
  strip of glyphs.
- Sound: five ZzFX effects, one for each tone of the log, and three MIDI tunes that cross-fade.
- The client: one thread talks to the server, and every answer is checked before a frame sees it.
- The server: FastAPI on one thread, so each request reads, decides and commits before the next begins. Only password
  hashing runs beside it.

A hero remembers the last 2,000 regions of their trail, and fog returns over older ones at the next start. Offline, the
world stops at ten million regions, about 1,500 from Ithaka each way.
"""
