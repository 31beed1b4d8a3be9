"""Effects and songs: read, arrange, notate. The modules in `shipped` play them, in a game and in the build alike.

Sounds become one global each, which holds an effect's parameters or a song's notes. The player is `sound/shipped/` and
`py13k/_player.py`. `sound/features.py` sets its switches, and folds away each parameter that no effect changes. That
never changes a sample, so from source each sound can have a player of its own. The plain and numpy players do differ in
their last bits, so the source scans the game to choose as the build does. Both work at 44,100 Hz and hand pygame a WAV,
which SDL converts for any mixer.

Default instruments are loops of 16 cycles, because synthesising every note of a tune takes Python a quarter of a
minute. Notes have no codec of their own: a dedicated context model and back-references were both measured, and neither
beat `mix` by the cost of its decoder.

ZzFX's samples are those of its release 1.3.2 at the master volume of 0.3, to within 16-bit rounding. Its noise is
another noise of the same spectrum. `randomness` is ignored, since a `Sound` is the same at every play.

jsfxr's sliders are rounded to three decimals, and its pitch to four. Its `sample_rate` and `sample_size` are ignored:
the effect is always at full quality. It takes about half of its own length to synthesise, which is several times longer
than ZzFX.

ZzFXM's tracker has an older ZzFX, whose noise shape, modulation and attack differ, and a song is played as that plays
it. A song with a filter in any instrument cannot be the tracker's, and is played on today's ZzFX. One that would clip
is played quieter, with a warning.
"""
