"""`run --watch`: keep a game in step with its source.

A swapped program keeps its vertex arrays, its uniforms' values and its blocks' bindings. That includes a value which
was set once at launch, even if the old shader did not use it. A name whose declaration a save removes is ignored until
the next restart. If a save changes several programs, all swap or none does.

A program that drew into a texture in just one frame, as Aether's nebula does at launch, paints it again. py13k first
repeats those draws with the old shader, and goes on only if that gives the very same pixels. If it does not, or the
texture was read back, copied or given mipmaps, or another such program may have used it, the game restarts instead.

A spare process waits with Python, pygame, moderngl, numpy and the models already loaded. At a save it becomes the new
game, while the old one is paused. Once the new one has drawn three frames, the old one gets a `QUIT` event, and 1.5 s
to end, or 20 s more once it starts to write a file. If it saves something that the new one has already loaded, or that
did not exist, the new one is started again, so that it carries on from that save.

After a broken edit the error is shown, the running game is kept, and the next save tries again. Each fault is found as
early as it can be:

- Bad settings, a syntax error, a bad model or a missing include: before the new game starts, also in what it would load
  only later.
- A shader that the driver refuses, or a uniform whose new type does not fit the game's value: before anything is
  swapped.
- An error on import, or in the first frames: when the new game fails.
- A game that draws nothing: after 10 s the old one plays on, until the new one draws.

After a later crash there is no game to keep, and the next save starts one.
"""
