"""What the player and the build agree on."""

RATE = 44100
SHORTEST_ATTACK = 9  # samples
MASTER_VOLUME = 0.3
SLIDE_UNIT = 88.2  # samples in which a slide of 1 gains a hertz

SINE = 0
TRIANGLE = 1
SAW = 2
TANGENT = 3
NOISE = 4
SQUARE = 5
BUZZ = 6

TENTHS = 10  # a step's size is in tenths of a sample
ZERO = 48  # the character that stands for 0 in a column of notes
FULL_LEVEL = 100
FADE = 98  # samples at the end of a note
