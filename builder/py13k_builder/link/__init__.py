"""Join a game's modules into one that behaves the same, or say which line makes that impossible.

It puts each module's statements where Python would first run them, and calls each global `module:name`, which no source
can clash with. `from a import x` copies a value, so it becomes an assignment, unless `x` is set only once; then the two
are one variable. If a module cannot be hoisted, neither can anything that it imports. Imports therefore go one way, and
to the hoisted code an unhoisted module is just another library. Some reasons show in one module (`fallback.py`), and
others only in the linked program (`escapes.py`), which is then linked again. A reason counts only in live code.
`dead_code.py` starts by assuming that no global is reached by name, and each reason that it then finds to be live
brings its module's globals to life.

A module first imported in a function or a branch runs there, once, and under a lock if the game uses threads. Files
that nothing imports are not read.
"""
