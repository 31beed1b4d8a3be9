"""Map a packed game's traceback back to the source, by building again.

One packed line holds many statements, so a frame is a range of lines, unless something narrows it:

- Carets under a quoted line: the packer is `deflate` and the player has Python 3.13 or later, or the code is in a file
  on disk. The paste must keep its indentation.
- The next frame's name: that function was renamed, and is only ever called by its name.
- The name in the error: an attribute or a variable is missing.
- The instruction itself: the crash happens under `run ZIP`, or in a standalone program.

Where one packed line holds statements of several modules, each is listed, after `or`.

In Python's own messages for `AttributeError`, `NameError`, `UnboundLocalError` and `TypeError`, classes, functions,
attributes, parameters and variables get their names back. A short name that could stand for several stays short.

`trace` first unpacks the project's own zip, and looks for the build of today's source that has the same code. It tries
`--fast`, `--safe`, each packer, and the tuning file or none. It then checks that every frame exists in that build.

- The zip is today's; the traceback: fits it. The answer.
- The zip is today's, or is missing; the traceback: fits some other build of today's source. The answer, with a warning
  that names the flags. If builds disagree, each one's answer.
- The zip is out of date; the traceback: fits today's source, and the zip has the same text on those lines or cannot be
  where it came from. The answer, with a warning.
- The zip is out of date; the traceback: anything else. No answer, and exit code 1.
- The zip is of any version; the traceback: has a frame that no build has. No answer, and exit code 1.

With no answer, check out the version that the player has, and trace there. Tag each release, and commit its tuning
file. Comments and blank lines do not change the code, so after such edits the answer has today's line numbers. Input
with no packed traceback in it gives exit code 3.

- Methods that `dataclass` writes are also in `<string>`. Their frames stay as they are, but outside `run` one is taken
  for the game's own if that has a method of the same name on the same line.
- From an `lzma` or `mix` zip, Python 3.13 and later print a plainer traceback, which leaves out the members of an
  exception group.
- `run` traces only an error that ends the main thread, and not under `--record`.
"""
