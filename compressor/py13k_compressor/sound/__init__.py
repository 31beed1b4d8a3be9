"""Effects and songs: read, arrange, notate. The modules in `shipped` play them, in a game and in the build alike."""
